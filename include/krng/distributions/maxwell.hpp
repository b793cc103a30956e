/// @file
/// The Maxwell distribution of speeds.
#ifndef KRNG_DISTRIBUTIONS_MAXWELL_HPP
#define KRNG_DISTRIBUTIONS_MAXWELL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {

/// The Maxwell distribution: the length of a vector whose three components are normal, with mean 0
/// and standard deviation `sigma`.
///
/// For the speed of a particle in a gas, `sigma` is `sqrt(k temperature / mass)`, where `k` is
/// Boltzmann's constant. The largest value is about 9.57 sigma in `float`, and 13.42 sigma in
/// `double`.
///
/// @requires `T` is `float` or `double`. `sigma` is finite, not negative, and small enough that no
/// value can overflow.
/// @cost Three words a value. Two give one normal component `z`, and the third gives the sum of the
/// other two squares, so the value is `sigma sqrt(z^2 - 2 log(u))`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Maxwell<double> speed(298.0);  // nitrogen at 300 K, in m/s
/// assert(speed(gen) > 0);
/// ```
template <class T = double>
class Maxwell {
  static_assert(detail::is_real<T>, "krng::Maxwell<T>: T must be float or double");

 public:
  using result_type = T;

  /// Uses `sigma = 1`.
  KOKKOS_FORCEINLINE_FUNCTION Maxwell() : Maxwell(1) {}

  /// Takes the standard deviation of one component.
  KOKKOS_FORCEINLINE_FUNCTION explicit Maxwell(T sigma) : sigma_(sigma) {
    detail::require(detail::is_non_negative(sigma),
                    "krng::Maxwell: sigma must be finite and not negative", sigma);
    detail::require(detail::stays_finite<T>(0, sigma, 1.5 * detail::normal_reach<T>),
                    "krng::Maxwell: sigma is so large that a value could overflow", sigma);
  }

  KRNG_TAKES_EXACT(Maxwell)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION T sigma() const { return sigma_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    const Y z = detail::standard_normal<T>(engine);
    const auto word = detail::next_word<detail::BitsOf<T>>(engine);
    const Y others = detail::log_uniform<T, Lanes>(word) * -2;
    return (sqrt_in_range(fma(z, z, others)) * sigma_).value();
  }

 private:
  T sigma_;
};
KRNG_DEDUCES_FROM_EXACT(Maxwell)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
