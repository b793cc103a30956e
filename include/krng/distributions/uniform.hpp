/// @file
/// Uniform real numbers in `float` and `double`. uniform_complex.hpp and uniform_half.hpp add the
/// complex and 16-bit types, and uniform_int.hpp has the integers. docs/specification.md defines
/// the values to the bit.
#ifndef KRNG_DISTRIBUTIONS_UNIFORM_HPP
#define KRNG_DISTRIBUTIONS_UNIFORM_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/plain.hpp>

namespace krng {

/// The uniform distribution on `[a, b)`. It never gives `b`, unless `a` and `b` are equal.
///
/// @requires `T` is `float` or `double`. `a` and `b` are finite, and `a <= b`.
/// @cost One word a value. The word gives a fraction `f` in [0, 1), which is a multiple of 2^-24 in
/// `float` and of 2^-53 in `double`. The value is `a + f (b - a)`, by one fused multiply-add, and
/// is kept below `b`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double x = krng::Uniform<double>(-1.0, 1.0)(gen);
/// assert(x >= -1 && x < 1);
/// ```
template <class T = double, class = void>
class Uniform : public detail::Mapped<Uniform<T>, detail::UniformMap<T>> {
  static_assert(detail::is_real<T>,
                "krng::Uniform<T>: T must be float, double, half_t, bhalf_t or Kokkos::complex; "
                "integers come from krng::UniformInt");
  using Map = detail::UniformMap<T>;
  using Base = detail::Mapped<Uniform, Map>;

 public:
  using impl_parameters = detail::MapParameters<Uniform, T, detail::UniformMap>;

  /// Uses the interval [0, 1).
  KOKKOS_FORCEINLINE_FUNCTION Uniform() : Base({0, 1, step(), detail::Ieee<T>::below_one, true}) {}

  /// Takes the ends of the interval `[a, b)`.
  KOKKOS_FORCEINLINE_FUNCTION Uniform(T a, T b) : Base(prepare(a, b)), b_(b) {}

  KRNG_TAKES_EXACT(Uniform)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T a() const { return this->formula().a; }
  [[nodiscard]] KOKKOS_FUNCTION T b() const { return b_; }

  /// Returns the value below which the distribution has the probability `p`. The result is below
  /// `b` unless `p` is 1 or the interval is a single point.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    using X = detail::Real<double>;
    const auto& map = this->formula();
    if (p.is_one()) return b_;
    const X width = X(b_) - map.a;
    const bool fits = detail::is_finite(width.value());
    const T x = detail::stretch<T>(fits ? p.value() : p.value() * 2,
                                   (fits ? width : X(map.width)).value(), map.a);
    return detail::Real<T>(x) > map.top ? map.top : x;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static T step() {
    return detail::power_of_two<T, -detail::precision<T>>();
  }

  KOKKOS_FORCEINLINE_FUNCTION static Map prepare(T a, T b) {
    using X = detail::Real<T>;
    detail::require(detail::is_finite(a), "krng::Uniform: a must be finite", a);
    detail::require(detail::is_finite(b), "krng::Uniform: b must be finite", b);
    detail::require(a <= b, "krng::Uniform: b must not be less than a", b);
    // Adding zero turns -0 into 0. The map's min then never compares the two zeros, where the
    // choice could differ between targets.
    const T top = (X(a == b ? a : detail::next_below(b)) + 0).value();
    const T width = (X(b) - a).value();
    if (detail::is_finite(width)) return {a, width, step(), top, a == 0 && b == 1};
    return {a, (X(b) * 0.5 - X(a) * 0.5).value(), 2 * step(), top, false};
  }

  T b_ = 1;
};
KRNG_DEDUCES_FROM_EXACT(Uniform)

/// The uniform distribution on the open interval (0, 1). Use it where 0 would do harm, as in a
/// logarithm or a divisor.
///
/// A value is an odd multiple of 2^-24 in `float`, and of 2^-53 in `double`.
///
/// @requires `T` is `float` or `double`.
/// @cost One word a value.
/// @fails A draw never fails.
///
/// ```cpp
/// const Kokkos::View<double*> u("u", 1000);
/// krng::fill(u, krng::UniformOpen<double>());
/// ```
template <class T = double>
class UniformOpen : public detail::Mapped<UniformOpen<T>, detail::UniformOpenMap<T>> {
  static_assert(detail::is_real<T>, "krng::UniformOpen<T>: T must be float or double");
  using Base = detail::Mapped<UniformOpen, detail::UniformOpenMap<T>>;

 public:
  /// Takes no parameters.
  KOKKOS_FORCEINLINE_FUNCTION UniformOpen() : Base({}) {}

  /// Returns `p` as a `T`. Only `p = 1` gives 1, even where rounding to `T` would.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    return Uniform<T>().quantile(p);
  }
};

/// Draws one uniform value in [0, 1). It is short for `Uniform<T>()(engine)`.
///
/// @requires `T` is a type that Uniform accepts.
/// @cost One word, or two for a complex type.
/// @fails Never.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const float x = krng::uniform<float>(gen);
/// assert(x >= 0 && x < 1);
/// ```
template <class T = double, class Engine>
KOKKOS_FORCEINLINE_FUNCTION T uniform(Engine&& engine) {
  return Uniform<T>{}(engine);
}

/// Draws one uniform value in (0, 1). It is short for `UniformOpen<T>()(engine)`.
///
/// @requires `T` is `float` or `double`.
/// @cost One word.
/// @fails Never.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double path = -krng::math::log(krng::uniform_open<double>(gen));
/// assert(path > 0 && Kokkos::isfinite(path));
/// ```
template <class T = double, class Engine>
KOKKOS_FORCEINLINE_FUNCTION T uniform_open(Engine&& engine) {
  return UniformOpen<T>{}(engine);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
