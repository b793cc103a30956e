/// @file
/// The triangular distribution.
#ifndef KRNG_DISTRIBUTIONS_TRIANGULAR_HPP
#define KRNG_DISTRIBUTIONS_TRIANGULAR_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/underflow.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
struct TriangularMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    using X = Real<T, Lanes>;
    const auto [u, one_minus_u] = unit_and_rest<T, Lanes>(w);
    const auto rises = u < below_mode;
    const X root = sqrt_in_range(select(rises, u, one_minus_u));
    const X x = fma(root, select(rises, X(rise), fall), select(rises, X(lo), hi));
    return max(min(x, hi), lo);
  }

  InEach<T, ParameterLanes> lo;
  InEach<T, ParameterLanes> hi;
  InEach<T, ParameterLanes> below_mode;  // P(value < mode)
  InEach<T, ParameterLanes> rise;        // (hi - lo) sqrt(P(value < mode))
  InEach<T, ParameterLanes> fall;        // -(hi - lo) sqrt(P(value > mode))
};

}  // namespace detail

/// The triangular distribution on `[lo, hi]`, whose density rises in a straight line from `lo` to
/// the mode and falls in a straight line from there to `hi`.
///
/// @requires `T` is `float` or `double`. `lo <= mode <= hi`, and all three and `hi - lo` are
/// finite.
/// @cost One word a value, by inversion.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double days = krng::Triangular<double>(2.0, 3.0, 7.0)(gen);  // lo, mode and hi
/// assert(days >= 2 && days <= 7);
/// ```
template <class T = double>
class Triangular : public detail::Mapped<Triangular<T>, detail::TriangularMap<T>> {
  static_assert(detail::is_real<T>, "krng::Triangular<T>: T must be float or double");
  using Map = detail::TriangularMap<T>;
  using Base = detail::Mapped<Triangular, Map>;

 public:
  using impl_parameters = detail::MapParameters<Triangular, T, detail::TriangularMap>;

  /// Uses `lo = 0`, `mode = 0.5` and `hi = 1`.
  KOKKOS_FORCEINLINE_FUNCTION Triangular() : Triangular(0, 0.5, 1) {}

  /// Takes the least value, the most likely value and the greatest value.
  KOKKOS_FORCEINLINE_FUNCTION Triangular(T lo, T mode, T hi)
      : Base(prepare(lo, mode, hi)), mode_(mode) {}

  KRNG_TAKES_EXACT(Triangular)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T lo() const { return this->formula().lo; }
  [[nodiscard]] KOKKOS_FUNCTION T mode() const { return mode_; }
  [[nodiscard]] KOKKOS_FUNCTION T hi() const { return this->formula().hi; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KRNG_SAMPLER_FUNCTION T quantile(detail::Probability p) const {
    using X = detail::Real<double>;
    const X near = p.is_upper() ? hi() : lo();
    const X far = p.is_upper() ? lo() : hi();
    const X width = far - near;
    if (width == 0) return lo();
    // `share` is the distance from the nearer end, as a fraction of the width. It is multiplied by
    // 2^64 so that it cannot underflow. Past the mode it is written in a form where nothing
    // cancels.
    const X t = p.tail();
    const X before = detail::flush((mode_ - near) / width);
    const X after = detail::flush((far - mode_) / width);
    // A `before` that underflows still counts beside a tiny t.
    const X lifted_before = t < 0x1p-960 && before == 0
                                ? detail::flush((mode_ - near) * 0x1p64 / width)
                                : before * 0x1p64;
    const X share = t < before
                        ? sqrt(t) * 0x1p64 * sqrt(before)
                        : fma(after, t * 0x1p64, lifted_before) / (1 + sqrt(after * (1 - t)));
    return detail::stretch_scaled<T>({share, -64}, width.value(), near.value());
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Map prepare(T lo, T mode, T hi) {
    using X = detail::Real<T>;
    detail::require(detail::is_finite(lo), "krng::Triangular: lo must be finite", lo);
    detail::require(detail::is_finite(hi) && X(lo) <= hi,
                    "krng::Triangular: hi must be finite and not less than lo", hi);
    detail::require(detail::is_finite(mode) && X(lo) <= mode && X(mode) <= hi,
                    "krng::Triangular: mode must be from lo to hi", mode);
    const X width = X(hi) - lo;
    detail::require(detail::is_finite(width.value()), "krng::Triangular: hi - lo must be finite",
                    hi);
    const X divisor = width > 0 ? width : X(1);
    const X below = flush((X(mode) - lo) / divisor);
    const X above = flush((X(hi) - mode) / divisor);
    // Adding zero turns -0 into 0. The map's min and max then never compare the two zeros, where
    // the choice could differ between targets.
    return {(X(lo) + 0).value(), (X(hi) + 0).value(), below.value(), (width * sqrt(below)).value(),
            (-width * sqrt(above)).value()};
  }

  T mode_;
};
KRNG_DEDUCES_FROM_EXACT(Triangular)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
