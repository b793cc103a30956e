/// @file
/// The normal distribution for `float` and `double`. normal_complex.hpp and normal_half.hpp add the
/// complex and 16-bit types.
#ifndef KRNG_DISTRIBUTIONS_NORMAL_HPP
#define KRNG_DISTRIBUTIONS_NORMAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/normal_quantile.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {

/// The normal, or Gaussian, distribution with a given mean and standard deviation `sigma`.
///
/// Values lie within about 6.76 sigma of the mean in `float`, and 9.49 sigma in `double`.
/// docs/streams.md defines them to the bit. The method is from G. Box and M. Muller, Annals of
/// Mathematical Statistics 29(2), 1958.
///
/// @requires `T` is `float` or `double`. The mean is finite. `sigma` is finite, not negative, and
/// small enough that no value can overflow.
/// @cost Two words give two values, with no rejection. A single call drops the second value, while
/// `draw` and `fill` keep it, so prefer those when you need several.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// const krng::Normal<double> height(170.0, 8.0);  // mean and sigma
/// const Kokkos::View<double*> heights("heights", 1000);
/// krng::fill(heights, height);
/// assert(height.quantile(0.5) == 170.0);
/// ```
template <class T = double>
class Normal : public detail::Mapped<Normal<T>, detail::NormalMap<T>> {
  static_assert(detail::is_real<T>,
                "krng::Normal<T>: T must be float, double, half_t, bhalf_t or Kokkos::complex");
  using Base = detail::Mapped<Normal<T>, detail::NormalMap<T>>;

 public:
  /// Uses mean 0 and sigma 1.
  KOKKOS_FORCEINLINE_FUNCTION Normal() : Base({0, 1}) {}

  /// Takes the mean, and uses sigma 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Normal(T mean) : Normal(mean, 1) {}

  /// Takes the mean and the standard deviation.
  KOKKOS_FORCEINLINE_FUNCTION Normal(T mean, T sigma) : Base({mean, sigma}) {
    impl_check(mean, sigma);
  }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    const auto& map = this->impl_sampler().map;
    if (p.is_end()) return detail::unbounded_end(p, map.sigma, map.mean);
    return detail::stretch<T>(detail::normal_quantile(p), map.sigma, map.mean);
  }

  // These let per_element give each SIMD lane its own parameters.
  KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<T, 2> impl_parameters(T mean = 0, T sigma = 1) {
    return {{mean, sigma}};
  }
  template <class Engine, class X>
  KOKKOS_FORCEINLINE_FUNCTION static auto impl_in_lanes(Engine& /*engine*/, X mean, X sigma) {
    using Map = detail::NormalMap<T, typename X::lanes_type>;
    return detail::MapSampler<Map>{{mean.value(), sigma.value()}};
  }
  KOKKOS_FORCEINLINE_FUNCTION static void impl_check(T mean = 0, T sigma = 1) {
    detail::require(detail::is_finite(mean), "krng::Normal: mean must be finite", mean);
    detail::require(detail::is_non_negative(sigma),
                    "krng::Normal: sigma must be finite and not negative", sigma);
    detail::require(detail::stays_finite<T>(mean, sigma, detail::normal_reach<T>),
                    "krng::Normal: sigma is so large that a value could overflow", sigma);
  }
};

/// Draws one normal value of mean 0 and standard deviation 1. It is short for
/// `Normal<T>()(engine)`.
///
/// @requires `T` is a type that Normal accepts.
/// @cost Two words.
/// @fails Never.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const float kick = 0.1F * krng::normal<float>(gen);
/// assert(kick > -1 && kick < 1);
/// ```
template <class T = double, class Engine>
KOKKOS_FORCEINLINE_FUNCTION T normal(Engine&& engine) {
  return Normal<T>{}(engine);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
