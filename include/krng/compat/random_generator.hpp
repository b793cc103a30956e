/// @file
/// `RandomGenerator`, the generator that the drop-in pool hands out.
#ifndef KRNG_COMPAT_RANDOM_GENERATOR_HPP
#define KRNG_COMPAT_RANDOM_GENERATOR_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/detail/audit.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/compat/detail/slots.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <krng/engines/xoshiro256pp.hpp>
#include <krng/math/detail/real.hpp>

namespace krng::compat {

template <class DeviceType>
class RandomPool;

/// Stands in for Kokkos' generators, such as `Kokkos::Random_XorShift64`, with the same draws and
/// krng's numbers. You get one from a `RandomPool`, or make one from a seed. It is also an engine
/// of 64-bit words, from which krng's distributions can draw.
///
/// A range never includes its end. For `frand` and `drand`, as in Kokkos, the end may be below the
/// start, and a NaN or an infinity among the arguments goes through to the result. If their start
/// equals their end, that is the result.
///
/// A generator can be copied and assigned. A copy of one from `get_state(i)` shares the position of
/// state `i`, so it does not repeat the original's numbers. A copy of any other generator does.
///
/// @requires An integer range ends above its start. A generator from `get_state(i)` must not
/// outlive its pool.
/// @cost A draw takes one 64-bit word, or two for a normal. An integer range sometimes rejects a
/// word and takes another. `RandomPool`'s entry defines the words.
/// @fails An integer range that is empty or reversed throws `std::invalid_argument` on the host,
/// and ends the program with a message inside a kernel.
///
/// ```cpp
/// krng::compat::RandomGenerator<> gen(42);
/// const int die = gen.rand(1, 7);
/// assert(1 <= die && die <= 6);
/// assert(gen.drand() > 0);
/// assert(krng::Poisson<int>{4.0}(gen) >= 0);
/// ```
template <class DeviceType = Kokkos::DefaultExecutionSpace>
class RandomGenerator {
 public:
  /// The `DeviceType` of the pool that the generator belongs to.
  using device_type = DeviceType;
  using result_type = std::uint64_t;

  /// The largest value of `urand()`.
  static constexpr std::uint32_t MAX_URAND = UINT32_MAX;
  /// The largest value of `urand64()`.
  static constexpr std::uint64_t MAX_URAND64 = UINT64_MAX;
  /// The largest value of `rand()`.
  static constexpr std::int32_t MAX_RAND = INT32_MAX;
  /// The largest value of `rand64()`.
  static constexpr std::int64_t MAX_RAND64 = INT64_MAX;

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return MAX_URAND64; }

  /// Makes a generator outside any pool, with the words of `Xoshiro256pp(state)`. As in Kokkos,
  /// `state_idx` changes no number. It only says which of a pool's states is reseeded if you pass
  /// this generator to `free_state`.
  template <class Seed, detail::IfSeed<Seed> = 0>
  KOKKOS_FUNCTION RandomGenerator(Seed state, detail::IndexParameter state_idx = 0)
      : engine_(state), state_idx_(state_idx), is_outside_pool_(true) {}

  /// Returns the next 64-bit word.
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() {
    const result_type word = indexed_ ? cursor_.next() : engine_();
    KRNG_AUDIT_DRAW(word, 0, 0)  // 64 random bits name themselves
    return word;
  }

  /// Returns an integer from 0 to `MAX_URAND`, both included.
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t urand() {
    return detail::next_word<std::uint32_t>(*this);
  }
  /// Returns an integer in `[0, range)`.
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t urand(std::uint32_t range) { return urand(0, range); }
  /// Returns an integer in `[start, end)`.
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t urand(std::uint32_t start, std::uint32_t end) {
    return integer(start, end);
  }

  /// Returns an integer from 0 to `MAX_URAND64`, both included.
  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t urand64() { return (*this)(); }
  /// Returns an integer in `[0, range)`.
  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t urand64(std::uint64_t range) {
    return urand64(0, range);
  }
  /// Returns an integer in `[start, end)`.
  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t urand64(std::uint64_t start, std::uint64_t end) {
    return integer(start, end);
  }

  /// Returns an integer from 0 to `MAX_RAND`, both included.
  KOKKOS_FORCEINLINE_FUNCTION int rand() { return static_cast<int>(urand() / 2); }
  /// Returns an integer in `[0, range)`.
  KOKKOS_FORCEINLINE_FUNCTION int rand(int range) { return rand(0, range); }
  /// Returns an integer in `[start, end)`.
  KOKKOS_FORCEINLINE_FUNCTION int rand(int start, int end) { return integer(start, end); }

  /// Returns an integer from 0 to `MAX_RAND64`, both included.
  KOKKOS_FORCEINLINE_FUNCTION std::int64_t rand64() {
    return static_cast<std::int64_t>(urand64() / 2);
  }
  /// Returns an integer in `[0, range)`.
  KOKKOS_FORCEINLINE_FUNCTION std::int64_t rand64(std::int64_t range) { return rand64(0, range); }
  /// Returns an integer in `[start, end)`.
  KOKKOS_FORCEINLINE_FUNCTION std::int64_t rand64(std::int64_t start, std::int64_t end) {
    return integer(start, end);
  }

  /// Returns a uniform `float` in `(0, 1)`. It is never 0, so its logarithm is finite.
  KOKKOS_FORCEINLINE_FUNCTION float frand() { return uniform_open<float>(*this); }
  /// Returns a uniform `float` between 0 and `range`.
  KOKKOS_FORCEINLINE_FUNCTION float frand(float range) { return frand(0, range); }
  /// Returns a uniform `float` between `start` and `end`.
  KOKKOS_FORCEINLINE_FUNCTION float frand(float start, float end) {
    return stretch(frand(), start, end);
  }

  /// Returns a uniform `double` in `(0, 1)`. It is never 0, so its logarithm is finite.
  KOKKOS_FORCEINLINE_FUNCTION double drand() { return uniform_open<double>(*this); }
  /// Returns a uniform `double` between 0 and `range`.
  KOKKOS_FORCEINLINE_FUNCTION double drand(double range) { return drand(0, range); }
  /// Returns a uniform `double` between `start` and `end`.
  KOKKOS_FORCEINLINE_FUNCTION double drand(double start, double end) {
    return stretch(drand(), start, end);
  }

  /// Returns a normal value with mean 0 and standard deviation 1.
  KOKKOS_FORCEINLINE_FUNCTION double normal() { return krng::normal<double>(*this); }
  /// Returns a normal value with that mean and standard deviation. As in Kokkos, `std_dev` may be
  /// negative, and a NaN or an infinity among the arguments goes through to the result.
  KOKKOS_FORCEINLINE_FUNCTION double normal(double mean, double std_dev = 1.0) {
    const detail::MapSampler<detail::NormalMap<double>> unchecked{
        {mean, abs(detail::Real<double>(std_dev)).value()}};
    return unchecked.block<1>(*this)[0];
  }

  /// Whether two generators stand at the same place in the same stream.
  friend KOKKOS_FUNCTION bool operator==(const RandomGenerator& a, const RandomGenerator& b) {
    return a.indexed_ == b.indexed_ &&
           (a.indexed_ ? a.cursor_.has_same_future(b.cursor_) : a.engine_ == b.engine_);
  }
  friend KOKKOS_FUNCTION bool operator!=(const RandomGenerator& a, const RandomGenerator& b) {
    return !(a == b);
  }

 private:
  friend class RandomPool<DeviceType>;
  using Cursor = detail::CursorFor<typename DeviceType::device_type>;

  KOKKOS_FORCEINLINE_FUNCTION explicit RandomGenerator(const Xoshiro256pp& engine)
      : engine_(engine) {}
  KOKKOS_FORCEINLINE_FUNCTION explicit RandomGenerator(const Cursor& cursor)
      : cursor_(cursor), indexed_(true) {}

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T integer(T start, T end) {
    detail::require(start < end,
                    "krng::compat::RandomGenerator: an integer range must end above its start",
                    end);
    return UniformInt<T>(start, end - 1)(*this);
  }

  /// Returns start + u (end - start), or the nearest value short of the end if that rounds to the
  /// end. As in Kokkos, the end may be below the start, and a NaN or an infinity goes through to
  /// the result.
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static T stretch(T u, T start, T end) {
    using X = detail::Real<T>;
    X fraction = u;
    X width = X(end) - start;
    if (!detail::is_finite(width.value())) {
      if (!detail::is_finite(start) || !detail::is_finite(end)) return (width + start).value();
      fraction *= 2;
      width = X(end) * 0.5 - X(start) * 0.5;
    }
    const X value = fma(fraction, width, start);
    if (value != end || start == end) return value.value();
    return start < end ? detail::next_below(end) : (-X(detail::next_below(-end))).value();
  }

  // A generator from get_state(i) draws from cursor_, and any other from engine_. Once a kernel is
  // inlined, the compiler knows which and drops the other.
  Xoshiro256pp engine_;
  Cursor cursor_;
  bool indexed_ = false;
  std::uint64_t state_idx_ = 0;
  bool is_outside_pool_ = false;
};

}  // namespace krng::compat

#include <krng/base/detail/restore_min_max.hpp>
#endif
