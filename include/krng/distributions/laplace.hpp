/// @file
/// The Laplace, or double exponential, distribution.
#ifndef KRNG_DISTRIBUTIONS_LAPLACE_HPP
#define KRNG_DISTRIBUTIONS_LAPLACE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {
namespace detail {

template <class T, class ParameterLanes = OneLane>
struct LaplaceMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    const auto tail = abs(unit_two_tails<T, Lanes>(w));
    return fma(flip_sign(fast_log(tail + tail), w), scale, mean);
  }

  InEach<T, ParameterLanes> mean;
  InEach<T, ParameterLanes> scale;
};

}  // namespace detail

/// The Laplace distribution, whose density is `exp(-|x - mean| / scale) / (2 scale)`.
///
/// Values lie within about 22.18 scales of the mean in `float`, and 44.36 in `double`.
///
/// @requires `T` is `float` or `double`. The mean is finite. The scale is finite, not negative, and
/// small enough that no value can overflow.
/// @cost One word a value, by inversion.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// const Kokkos::View<double*> noise("noise", 1000);
/// krng::fill(noise, krng::Laplace<double>(0.0, 0.1));  // mean and scale
/// ```
template <class T = double>
class Laplace : public detail::Mapped<Laplace<T>, detail::LaplaceMap<T>> {
  static_assert(detail::is_real<T>, "krng::Laplace<T>: T must be float or double");
  using Map = detail::LaplaceMap<T>;
  using Base = detail::Mapped<Laplace, Map>;

 public:
  using impl_parameters = detail::MapParameters<Laplace, T, detail::LaplaceMap>;

  /// Uses mean 0 and scale 1.
  KOKKOS_FORCEINLINE_FUNCTION Laplace() : Laplace(0) {}

  /// Takes the mean, and uses scale 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Laplace(T mean) : Laplace(mean, 1) {}

  /// Takes the mean and the scale. The standard deviation is `sqrt(2)` scales.
  KOKKOS_FORCEINLINE_FUNCTION Laplace(T mean, T scale) : Base({mean, scale}) {
    detail::require(detail::is_finite(mean), "krng::Laplace: mean must be finite", mean);
    detail::require(detail::is_non_negative(scale),
                    "krng::Laplace: scale must be finite and not negative", scale);
    detail::require(detail::stays_finite<T>(mean, scale, detail::exponential_reach<T>),
                    "krng::Laplace: scale is so large that a value could overflow", scale);
  }

  KRNG_TAKES_EXACT(Laplace)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T mean() const { return this->formula().mean; }
  [[nodiscard]] KOKKOS_FUNCTION T scale() const { return this->formula().scale; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    if (p.is_end()) return detail::unbounded_end(p, scale(), mean());
    return detail::stretch<T>(p.outwards(-detail::close_log(p.tail() * 2)), scale(), mean());
  }
};
KRNG_DEDUCES_FROM_EXACT(Laplace)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
