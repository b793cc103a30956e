/// @file
/// A weighted choice among classes, from a table.
#ifndef KRNG_DISTRIBUTIONS_DISCRETE_HPP
#define KRNG_DISTRIBUTIONS_DISCRETE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <initializer_list>
#include <krng/base/detail/emptied_by_move.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/distributions/detail/bounds.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/distributions/detail/leading_word.hpp>
#include <krng/distributions/detail/table_transfer.hpp>
#include <type_traits>

namespace krng {

/// A weighted choice, which gives the class `i` with probability `weights[i] / sum`.
///
/// Make it on the host, and capture it in kernels or pass it to `fill`. Its table is in the memory
/// of `Device`, and copies share that table. Probabilities are rounded to multiples of 2^-96, and a
/// class of weight 0 is never drawn. `fill` accepts any element type that can hold the last class
/// whose probability is not 0.
///
/// @requires `Int` is an integer type of 8 to 64 bits that can hold the number of the last class.
/// There are from 1 to 2^31 weights, which are finite, not negative and not all 0.
/// @cost The constructor builds Walker's alias table (1977) on the host, by Vose's method (1991),
/// in linear time. The table takes 12 bytes a class, with the number of classes rounded up to a
/// power of two, and 8 more for each weight. A draw takes constant time and one 32-bit word, and
/// rarely 64 more bits to settle a tie.
/// @fails The constructor throws `std::invalid_argument` for bad weights. It is an error to draw
/// without a table, or from code that cannot access the table's memory.
///
/// ```cpp
/// const krng::Discrete<int> channel{0.7, 0.2, 0.1};
/// const Kokkos::View<int*> chosen("chosen", 1000);
/// krng::fill(chosen, channel);  // each element is 0, 1 or 2
/// ```
template <class Int = int, class Device = Kokkos::DefaultExecutionSpace>
class Discrete : public detail::Converted<Discrete<Int, Device>, Int, 4> {
  static_assert(std::is_integral_v<Int> && !std::is_same_v<Int, bool> && sizeof(Int) <= 8,
                "krng::Discrete<Int>: Int must be an integer type of 8 to 64 bits");

 public:
  /// The execution space that a constructor uses if it is given no instance.
  using execution_space = typename Device::execution_space;
  /// The memory space that holds the table.
  using memory_space = typename Device::memory_space;

  /// Makes an object with no table, to be assigned later. An object that was moved from is in the
  /// same state.
  Discrete() = default;

  /// Builds the table from `weights`, which is a View of rank 1 in any memory space, a vector, an
  /// array or a braced list. It fences `exec`, so the table is then ready for kernels on any
  /// instance.
  template <class ExecutionSpace, class Weights = std::initializer_list<double>,
            std::enable_if_t<Kokkos::is_execution_space_v<ExecutionSpace>, int> = 0>
  Discrete(const ExecutionSpace& exec, const Weights& weights) {
    const detail::Region region("krng::Discrete");
    impl_assign(exec, detail::make_alias_table(detail::to_host_vector<double>(exec, weights)));
  }

  /// Builds the table from a View or a container of weights, and fences the default instance of
  /// `execution_space`.
  template <class Weights, std::enable_if_t<!std::is_base_of_v<Discrete, Weights>, int> = 0>
  explicit Discrete(const Weights& weights) : Discrete(execution_space(), weights) {}

  /// Builds the table from a braced list of weights, and fences the default instance of
  /// `execution_space`.
  Discrete(std::initializer_list<double> weights) : Discrete(execution_space(), weights) {}

  /// Returns the weights, which are in `memory_space`.
  [[nodiscard]] KOKKOS_FUNCTION const Kokkos::View<const double*, memory_space>& weights() const {
    return weights_;
  }

  /// Returns the value that the first weight belongs to. It is 0 unless `tabulate` made the table.
  [[nodiscard]] KOKKOS_FUNCTION Int first() const { return first_; }

  template <class ExecutionSpace>
  void impl_assign(const ExecutionSpace& exec, const detail::AliasTable& table) {
    detail::require(table.first + table.classes - 1 <= detail::largest_count<Int>,
                    "krng::Discrete: there are more weights than Int has values", table.classes);
    entries_ = detail::to_view<memory_space>(exec, "krng::Discrete::entries", table.entries);
    fine_ = detail::to_view<memory_space>(exec, "krng::Discrete::fine", table.fine);
    weights_ = detail::to_view<memory_space>(exec, "krng::Discrete::weights", table.weights);
    shift_ = table.shift;
    first_ = static_cast<Int>(table.first);
    last_ = static_cast<Int>(table.first + table.last_drawn);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::RuleSampler<detail::AliasRule> impl_sampler()
      const {
    require_table();
    KOKKOS_IF_ON_HOST(
        (detail::require(host_can_read, "krng: the distribution's table is in device memory");))
    return {{entries_.data(), fine_.data(), *shift_}};
  }

  [[nodiscard]] KOKKOS_FUNCTION detail::Bounds<Int> impl_bounds() const { return {first_, last_}; }

  template <class ExecutionSpace>
  void impl_check_table() const {
    require_table();
    detail::require(
        Kokkos::SpaceAccessibility<ExecutionSpace, memory_space>::accessible,
        "krng: the execution space cannot access the memory of the distribution's table");
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Int impl_result(std::uint32_t chosen) const {
    return static_cast<Int>(first_ + static_cast<Int>(chosen));
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION void require_table() const {
    detail::require(
        *shift_ != 0,
        "krng: drawing from a distribution that was never given a table, or was moved from");
  }

  static constexpr bool host_can_read =
      Kokkos::SpaceAccessibility<Kokkos::DefaultHostExecutionSpace, memory_space>::accessible;

  Kokkos::View<const std::uint32_t*, memory_space> entries_;
  Kokkos::View<const std::uint64_t*, memory_space> fine_;
  Kokkos::View<const double*, memory_space> weights_;
  detail::EmptiedByMove<int> shift_;  // 0 without a table
  Int first_ = 0;
  Int last_ = 0;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
