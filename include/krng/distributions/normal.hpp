/// @file
/// The normal distribution for `float` and `double`. normal_complex.hpp and normal_half.hpp add the
/// complex and 16-bit types.
#ifndef KRNG_DISTRIBUTIONS_NORMAL_HPP
#define KRNG_DISTRIBUTIONS_NORMAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/distributions/detail/normal_quantile.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {
namespace detail {

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void check_normal(T mean, T sigma) {
  require(is_finite(mean), "krng::Normal: mean must be finite", mean);
  require(is_non_negative(sigma), "krng::Normal: sigma must be finite and not negative", sigma);
  require(stays_finite<T>(mean, sigma, normal_reach<T>),
          "krng::Normal: sigma is so large that a value could overflow", sigma);
}

/// The map of a complex normal, whose two parts share the variance sigma^2 equally.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION NormalPairMap<T> complex_normal_map(T real, T imaginary, T sigma) {
  check_normal(real, sigma);
  check_normal(imaginary, sigma);
  return {real, imaginary, (Real<T>(sigma) * 0x1.6a09e667f3bcdp-1).value()};
}

}  // namespace detail

/// The normal, or Gaussian, distribution with a given mean and standard deviation `sigma`.
///
/// Values lie within about 6.76 sigma of the mean in `float`, and 9.49 sigma in `double`.
/// docs/specification.md defines them to the bit. The method is from G. Box and M. Muller, Annals
/// of Mathematical Statistics 29(2), 1958.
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
  using impl_parameters = detail::MapParameters<Normal, T, detail::NormalMap>;

  /// Uses mean 0 and sigma 1.
  KOKKOS_FORCEINLINE_FUNCTION Normal() : Base({0, 1}) {}

  /// Takes the mean, and uses sigma 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit Normal(T mean) : Normal(mean, 1) {}

  /// Takes the mean and the standard deviation.
  KOKKOS_FORCEINLINE_FUNCTION Normal(T mean, T sigma) : Base({mean, sigma}) {
    detail::check_normal(mean, sigma);
  }

  KRNG_TAKES_EXACT(Normal)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T mean() const { return this->formula().mean; }
  [[nodiscard]] KOKKOS_FUNCTION T sigma() const { return this->formula().sigma; }

  /// Returns the value below which the distribution has the probability `p`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(detail::Probability p) const {
    if (p.is_end()) return detail::unbounded_end(p, sigma(), mean());
    return detail::stretch<T>(detail::normal_quantile(p), sigma(), mean());
  }
};
KRNG_DEDUCES_FROM_EXACT(Normal)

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
