/// @file
/// The number type `Exact<T>`, whose arithmetic gives the same bits on every backend.
#ifndef KRNG_MATH_EXACT_HPP
#define KRNG_MATH_EXACT_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <iosfwd>
#include <krng/base/detail/basics.hpp>
#include <krng/math/detail/real.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <krng/math/functions.hpp>
#include <limits>
#include <type_traits>

namespace krng {

/// A `float` or a `double` on which every arithmetic operation is one IEEE rounding to nearest.
///
/// No backend and no compiler flag can fuse, reorder or approximate these operations, so a formula
/// gives the same bits everywhere. The type works on the host and in kernels. It has the size of
/// `T` and is trivially copyable, so you can store it in a View or a particle.
///
/// Plain numbers convert to it implicitly, so `2 * x + 0.5` is two exact operations if `x` is an
/// `Exact`. There is no implicit conversion back; call `value()`, or use a cast. A plain number is
/// rounded to `T` first, so with an `Exact<float>` even a `double` literal counts as a `float`.
/// Where a formula needs the range or the precision that such a literal would give it in plain
/// code, convert first, as in `Exact<double>(q) * 6.674e-11`. `std::numeric_limits` gives the
/// limits of `T`, and `<<` prints it. An `Exact` can be a `constexpr` constant, the parameter of a
/// distribution, or an element of the Views given to `compare`.
///
/// Every function of `krng::math` also takes and returns an `Exact<T>`. Call it without a
/// namespace, as in `exp(-x)` or `pow(x, 2)`. `<krng/math/functions.hpp>` lists the functions with
/// their error bounds, and they give the same bits for an `Exact<T>` as for a plain `T`.
///
/// The operators, the comparisons, the conversions and `fma` use the processor's own instructions,
/// which leaves two exceptions. In a program that flushes subnormal numbers to zero, as one does
/// that is linked with `-ffast-math`, or that has floats on a GPU under `--use_fast_math`, they
/// read and write those numbers as zero. Under `-ffast-math`, a comparison with a NaN may give
/// either answer.
///
/// @requires `T` is `float` or `double`. To combine an `Exact<float>` with an `Exact<double>`,
/// convert one of them explicitly.
/// @cost The compiler cannot merge or simplify the operations, and on a CPU it does not vectorise a
/// loop of them.
/// @fails Never. An overflow or an invalid operation gives an infinity or a NaN, as it does for
/// `T`.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Exact<double> u = krng::uniform_open<double>(gen);
/// const krng::Exact<double> path = -log(u) / 2.5;  // the same bits on every backend
/// const double plain = path.value();
/// assert(plain > 0);
/// ```
template <class T>
class Exact {
  static_assert(detail::is_real<T>, "krng::Exact<T>: T must be float or double");

 public:
  /// The plain type.
  using value_type = T;

  /// As with a plain `T`, `Exact<T> x;` is uninitialised and `Exact<T>{}` is zero.
  Exact() = default;

  /// Converts any plain number, rounding it to `T`.
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION constexpr Exact(Number x)  // NOLINT(google-explicit-constructor)
      : value_(static_cast<T>(x)) {}

  /// Converts from `Exact<float>` to `Exact<double>`, or back with one rounding.
  template <class Other>
  KOKKOS_FORCEINLINE_FUNCTION explicit Exact(Exact<Other> x) : Exact(x.get().value()) {}

  /// Returns the plain number. Processors differ in the bits of a NaN, so every NaN is returned as
  /// the same one: positive, quiet and with no payload.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION constexpr T value() const {
#if defined(__clang__) || __GNUC__ >= 9
    return __builtin_is_constant_evaluated() ? value_ : detail::canonical(get().value());
#else
    return __builtin_constant_p(value_) && value_ == value_ ? value_
                                                            : detail::canonical(get().value());
#endif
  }

  /// Casts `value()` to any plain type, as in `static_cast<int>(x)`.
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION constexpr explicit operator Number() const {
    return static_cast<Number>(value());
  }

  /// Prints `value()`.
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      Exact x) {
    return out << x.value();
  }

  /// The operators `+`, `-`, `*` and `/` each round once. One operand may be a plain number.
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator+(Exact a, Exact b) { return a.get() + b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator-(Exact a, Exact b) { return a.get() - b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator*(Exact a, Exact b) { return a.get() * b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator/(Exact a, Exact b) { return a.get() / b.get(); }
  /// Flips the sign, of a zero too.
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator-(Exact a) {
    return flip_sign(a.get(), detail::Ieee<T>::sign_mask);
  }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator+(Exact a) { return a; }

  /// `a += b` is `a = a + b`, and likewise for `-=`, `*=` and `/=`.
  KOKKOS_FORCEINLINE_FUNCTION Exact& operator+=(Exact b) { return *this = *this + b; }
  KOKKOS_FORCEINLINE_FUNCTION Exact& operator-=(Exact b) { return *this = *this - b; }
  KOKKOS_FORCEINLINE_FUNCTION Exact& operator*=(Exact b) { return *this = *this * b; }
  KOKKOS_FORCEINLINE_FUNCTION Exact& operator/=(Exact b) { return *this = *this / b; }

  /// The six comparisons are those of `T`. One operand may be a plain number.
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator==(Exact a, Exact b) {
    return a.get() == b.get();
  }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator!=(Exact a, Exact b) {
    return a.get() != b.get();
  }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator<(Exact a, Exact b) { return a.get() < b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator<=(Exact a, Exact b) {
    return a.get() <= b.get();
  }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator>(Exact a, Exact b) { return a.get() > b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator>=(Exact a, Exact b) {
    return a.get() >= b.get();
  }

  /// Returns `a * b + c` with one rounding.
  friend KOKKOS_FORCEINLINE_FUNCTION Exact fma(Exact a, Exact b, Exact c) {
    return fma(a.get(), b.get(), c.get());
  }

#define KRNG_OF_ONE(name) \
  friend KOKKOS_FORCEINLINE_FUNCTION Exact name(Exact x) { return math::name(x.value_); }
#define KRNG_OF_TWO(name)                                           \
  friend KOKKOS_FORCEINLINE_FUNCTION Exact name(Exact a, Exact b) { \
    return math::name(a.value_, b.value_);                          \
  }
  KRNG_FOR_EACH_FUNCTION(KRNG_OF_ONE, KRNG_OF_TWO)
#undef KRNG_OF_ONE
#undef KRNG_OF_TWO

  friend KOKKOS_FORCEINLINE_FUNCTION Exact fabs(Exact x) { return abs(x); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact fmin(Exact a, Exact b) { return min(a, b); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact fmax(Exact a, Exact b) { return max(a, b); }
  friend KOKKOS_FORCEINLINE_FUNCTION bool isnan(Exact x) { return math::isnan(x.value_); }
  friend KOKKOS_FORCEINLINE_FUNCTION bool isinf(Exact x) { return math::isinf(x.value_); }
  friend KOKKOS_FORCEINLINE_FUNCTION bool isfinite(Exact x) { return math::isfinite(x.value_); }

  /// Returns `sin(x)` and `cos(x)` as the members `sin` and `cos`.
  friend KOKKOS_FORCEINLINE_FUNCTION math::SinCos<Exact> sincos(Exact x) {
    const auto [sine, cosine] = math::sincos(x.value_);
    return {sine, cosine};
  }
  /// Stores `sin(x)` in `*sine` and `cos(x)` in `*cosine`.
  friend KOKKOS_FORCEINLINE_FUNCTION void sincos(Exact x, Exact* sine, Exact* cosine) {
    math::sincos(x.value_, &sine->value_, &cosine->value_);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T impl_value() const { return get().value(); }

 private:
  template <class Other>
  friend class Exact;

  KOKKOS_FORCEINLINE_FUNCTION Exact(detail::Real<T> x)  // NOLINT(google-explicit-constructor)
      : value_(x.value()) {}
  /// Hides the value from the optimiser, which a constexpr constructor cannot do.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::Real<T> get() const { return value_; }

  T value_;
};

}  // namespace krng

/// The limits of an `Exact<T>` are those of `T`. They work in kernels too.
template <class T>
// NOLINTNEXTLINE(cert-dcl58-cpp): the standard allows this specialisation
class std::numeric_limits<krng::Exact<T>> : public std::numeric_limits<T> {
#define KRNG_LIMIT(name)                                       \
 private:                                                      \
  static constexpr T name##_ = std::numeric_limits<T>::name(); \
                                                               \
 public:                                                       \
  KOKKOS_FUNCTION static constexpr krng::Exact<T> name() noexcept { return name##_; }
  KRNG_LIMIT(min)
  KRNG_LIMIT(max)
  KRNG_LIMIT(lowest)
  KRNG_LIMIT(epsilon)
  KRNG_LIMIT(round_error)
  KRNG_LIMIT(infinity)
  KRNG_LIMIT(quiet_NaN)
  KRNG_LIMIT(signaling_NaN)
  KRNG_LIMIT(denorm_min)
#undef KRNG_LIMIT
};

#include <krng/base/detail/restore_min_max.hpp>
#endif
