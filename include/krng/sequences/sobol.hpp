/// @file
/// Sobol, the quasi-random sequence, either plain or scrambled.
#ifndef KRNG_SEQUENCES_SOBOL_HPP
#define KRNG_SEQUENCES_SOBOL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/distributions/detail/integer_parameter.hpp>
#include <krng/distributions/detail/table_transfer.hpp>
#include <krng/sequences/detail/sobol_digits.hpp>
#include <krng/sequences/detail/sobol_table.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <type_traits>
#include <vector>

namespace krng {

/// Sobol's sequence of 2^64 points in the unit cube, with Joe and Kuo's direction numbers.
///
/// Make it on the host, and capture it in kernels to call `point`. To write many points to a View,
/// use `krng::fill(view, sobol)` from `<krng/sequences.hpp>`.
///
/// Without a Source or a Streams you get the plain sequence, which is SciPy's and cuRAND's. Its
/// coordinates are in `[0, 1)`, and it starts at the origin, where a normal quantile is minus
/// infinity. With a Source or a Streams you get a scrambled sequence. Each of its points is
/// uniformly random, no real coordinate is 0 or 1, and the points together are as even as the plain
/// ones. docs/sampling.md says how many points to take.
///
/// @requires `dimensions` is a whole number from 1 to 21201. `Device` is an execution space, a
/// memory space or a `Kokkos::Device`, and code that calls `point` must be able to read its memory.
/// @cost The constructor computes a table of 528 bytes a dimension on the host, copies it to the
/// memory of `Device`, and fences `exec`. Copies of a Sobol share the table. `point` takes time in
/// proportion to the number of bits of `i`, whereas `fill` takes a constant time for each value.
/// @fails The constructor throws `std::invalid_argument` for a bad number of dimensions, and then
/// takes no step. `point` throws it on the host, or aborts a kernel on a GPU, if there is no
/// dimension `d`. It also throws if the host calls it and cannot read the table; use
/// `Sobol<Kokkos::HostSpace>` there.
///
/// ```cpp
/// const krng::Sobol<> sobol(2, krng::Source(42));  // scrambled, in 2 dimensions
/// double sum = 0;
/// Kokkos::parallel_reduce(
///     1024, KOKKOS_LAMBDA(int i, double& s) { s += sobol.point(i, 0) * sobol.point(i, 1); }, sum);
/// assert(sum / 1024 > 0.249 && sum / 1024 < 0.251);  // the integral of x y is 1/4
/// ```
///
/// **Definition.** Each dimension has the 64-bit direction numbers v_0 to v_63, from Joe and Kuo's
/// set `new-joe-kuo-6.21201`. NOTICE has their licence, which must go with any copy of the library.
/// In that dimension, point i has the word y, which is the exclusive or of the v_k for which bit k
/// of i ^ (i >> 1) is set.
///
/// To scramble dimension d, let a, b, c and e be the first four words of generator(22, d), as
/// docs/specification.md defines it. All arithmetic is modulo 2^32, and reverse(w) is w with its 32
/// bits in the opposite order.
///
/// ```text
/// x = reverse(the high half of y)
/// x = x ^ (x * 0x3D20ADEA)
/// x = (x + a) * (b | 1)
/// x = x ^ (x * 0x05526C56)
/// x = x ^ (x * 0x53A22864)
/// the high half of y = reverse(x)
/// the low half of y  = the low half of y ^ (x * (e | 1) + c)
/// ```
///
/// This is Vegdahl's hash for Owen's scrambling ("Building a better LK hash", 2021), with an addend
/// and a multiplier that are independent. That gives the first 32 digits of any two points exactly
/// the joint distribution that Owen's scrambling gives them.
///
/// The coordinate's word w is y for a 64-bit type, and the high half of y for a 32-bit type. A real
/// coordinate is unit(w) if the sequence is plain, and open(w) if it is scrambled.
///
/// The plain values equal those of SciPy's `qmc.Sobol(scramble=False)`. In a `LayoutLeft` View, the
/// plain words equal those of `curandGenerate` and `curandGenerateLongLong` in all of cuRAND's
/// 20000 dimensions; the reals differ, because cuRAND moves its own into (0, 1]. SciPy's linear
/// scrambling has the same variance as this one. In one dimension most of SciPy's comes from rare
/// large errors, so its typical error is smaller there.
template <class Device = Kokkos::DefaultExecutionSpace>
class Sobol {
  using Dimensions = detail::IntegerParameter<int>;
  template <class T>
  using IfExecutionSpace = std::enable_if_t<Kokkos::is_execution_space_v<T>, int>;

 public:
  /// The execution space that a constructor uses if it is given none.
  using execution_space = typename Device::execution_space;
  /// The memory space that holds the table.
  using memory_space = typename Device::memory_space;
  /// The largest number of dimensions, which is 21201.
  static constexpr int max_dimensions = detail::SobolTable::most_dimensions;

  /// Makes a sequence with no dimensions, to be assigned later. Drawing from it is an error. A
  /// Sobol that was moved from is in the same state.
  Sobol() = default;

  /// Makes the plain sequence. It copies the table on `exec` and waits for the copy, so the table
  /// is then ready on every instance.
  template <class ExecutionSpace, IfExecutionSpace<ExecutionSpace> = 0>
  Sobol(const ExecutionSpace& exec, Dimensions dimensions) {
    keep(exec, words_for(dimensions));
  }

  /// Makes a scrambled sequence, and copies its table on `exec`. `from` is a Streams, or a Source,
  /// of which it takes one step.
  template <class ExecutionSpace, IfExecutionSpace<ExecutionSpace> = 0>
  Sobol(const ExecutionSpace& exec, Dimensions dimensions, const detail::StepArgument& from)
      : is_scrambled_(true) {
    std::vector<std::uint64_t> words = words_for(dimensions);
    from.with_step([&](const Streams& streams) {
      detail::draw_sobol_keys(words, streams);
      keep(exec, words);
    });
  }

  /// Makes the plain sequence, using the default instance of `execution_space`.
  explicit Sobol(Dimensions dimensions) : Sobol(execution_space(), dimensions) {}
  /// Makes a scrambled sequence from a Source or a Streams, using the default instance of
  /// `execution_space`.
  Sobol(Dimensions dimensions, const detail::StepArgument& from)
      : Sobol(execution_space(), dimensions, from) {}

  /// Returns the number of coordinates of each point.
  [[nodiscard]] KOKKOS_FUNCTION int dimensions() const { return *dimensions_; }
  /// Returns whether the sequence was made from a Source or a Streams.
  [[nodiscard]] KOKKOS_FUNCTION bool is_scrambled() const { return is_scrambled_; }

  /// Returns coordinate `d` of point `i`, where both count from 0. `T` is `float` or `double`. It
  /// may also be `std::uint32_t` or `std::uint64_t`, which gives the coordinate's first 32 or 64
  /// binary digits.
  template <class T = double>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T point(detail::IndexParameter i,
                                                    std::int64_t d) const {
    static_assert(detail::is_sobol_coordinate<T>,
                  "krng::Sobol: a coordinate is a float, a double, a uint32_t or a uint64_t");
    KOKKOS_IF_ON_HOST(
        (detail::require(
             host_can_read,
             "krng::Sobol: the table is in device memory; use Sobol<Kokkos::HostSpace>");))
    const detail::SobolTable table = impl_table();
    detail::require(d >= 0 && d < dimensions(), "krng::Sobol: no such dimension", d);
    return detail::sobol_point<T>(table, i, static_cast<int>(d));
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::SobolTable impl_table() const {
    detail::require(dimensions() != 0,
                    "krng::Sobol: it was never given dimensions, or was moved from");
    return {words_.data(), dimensions(), is_scrambled_};
  }

 private:
  static std::vector<std::uint64_t> words_for(Dimensions dimensions) {
    return detail::make_sobol_words(
        dimensions.checked("krng::Sobol: dimensions must be a whole number from 1 to 21201"));
  }

  template <class ExecutionSpace>
  void keep(const ExecutionSpace& exec, const std::vector<std::uint64_t>& words) {
    const detail::Region region("krng::Sobol");
    words_ = detail::to_view<memory_space>(exec, "krng::Sobol::table", words);
    dimensions_ = static_cast<int>(words.size() / detail::SobolTable::rows);
  }

  static constexpr bool host_can_read =
      Kokkos::SpaceAccessibility<Kokkos::DefaultHostExecutionSpace, memory_space>::accessible;

  Kokkos::View<const std::uint64_t*, memory_space> words_;
  detail::EmptiedByMove<int> dimensions_;
  bool is_scrambled_ = false;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
