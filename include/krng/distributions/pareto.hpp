/// @file
/// The Pareto distribution, a power law.
#ifndef KRNG_DISTRIBUTIONS_PARETO_HPP
#define KRNG_DISTRIBUTIONS_PARETO_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/power_quantile.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/underflow.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
struct ParetoMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    return scaled_exp<Real<T, Lanes>>(scale,
                                      fast_log(unit_tail<T, Lanes>(w)) * minus_inverse_shape);
  }

  InEach<T, ParameterLanes> minus_inverse_shape;
  InEach<T, ParameterLanes> scale;
};

}  // namespace detail

/// The Pareto distribution, with `P(value > x) = (scale / x)^shape` for `x >= scale`.
///
/// The largest value is `2^(33 / shape)` times the scale in `float`, and `2^(65 / shape)` times in
/// `double`.
///
/// @requires `T` is `float` or `double`. The shape is finite and positive, and the scale is finite
/// and not negative. The largest value must not overflow: at scale 1, that needs a shape of at
/// least 0.26 in `float` and 0.064 in `double`.
/// @cost One word a value, by inversion: `scale exp(-log(u) / shape)`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Pareto<double> mass(1.35, 0.5);  // shape and scale
/// assert(mass(gen) >= 0.5);
/// ```
template <class T = double>
class Pareto : public detail::Mapped<Pareto<T>, detail::ParetoMap<T>> {
  static_assert(detail::is_real<T>, "krng::Pareto<T>: T must be float or double");
  using Map = detail::ParetoMap<T>;
  using Base = detail::Mapped<Pareto, Map>;

 public:
  using impl_parameters = detail::MapParameters<Pareto, T, detail::ParetoMap>;

  /// Uses shape 1 and scale 1.
  KOKKOS_FORCEINLINE_FUNCTION Pareto() : Pareto(1) {}

  /// Takes the shape, and uses scale 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Pareto(T shape) : Pareto(shape, 1) {}

  /// Takes the shape, which is the exponent of the tail, and the scale, which is the least value.
  KOKKOS_FORCEINLINE_FUNCTION Pareto(T shape, T scale)
      : Base(prepare(shape, scale)), shape_(shape) {}

  KRNG_TAKES_EXACT(Pareto)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T shape() const { return shape_; }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return this->formula().scale; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    if (p.is_one()) return detail::unbounded_end(p, scale());
    return detail::scaled_root(scale(), 1 - p.value(), -shape_);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Map prepare(T shape, T scale) {
    using X = detail::Real<T>;
    detail::require(detail::is_positive(shape), "krng::Pareto: shape must be finite and positive",
                    shape);
    detail::require(detail::is_non_negative(scale),
                    "krng::Pareto: scale must be finite and not negative", scale);
    const X inverse = 1 / max(X(shape), 0x1p-100);
    detail::require(detail::scaled_exp_is_finite<T>(scale, inverse * detail::exponential_reach<T>),
                    "krng::Pareto: shape is so small, for this scale, that a value could overflow",
                    shape);
    return {(-inverse).value(), scale};
  }

  T shape_;
};
KRNG_DEDUCES_FROM_EXACT(Pareto)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
