/// @file
/// The chi-squared distribution.
#ifndef KRNG_DISTRIBUTIONS_CHI_SQUARED_HPP
#define KRNG_DISTRIBUTIONS_CHI_SQUARED_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/math/detail/plain.hpp>

namespace krng {
namespace detail {

template <class T>
struct ChiSquaredParameters : GammaParameters<T> {
  KOKKOS_FORCEINLINE_FUNCTION static Kokkos::Array<T, 2> reals(T n = 1) { return {{check(n), 2}}; }
  /// Returns the gamma's shape.
  KOKKOS_FORCEINLINE_FUNCTION static T check(T n = 1) {
    require(is_gamma_shape(n), "krng::ChiSquared: n must be from 0 to 1e29", n);
    return (Real<T>(n) * 0.5).value();
  }
};

}  // namespace detail

/// The chi-squared distribution: the sum of the squares of `n` standard normal values.
///
/// `n` need not be a whole number. The values are those of `Gamma<T>(n / 2, 2)`.
///
/// @requires `T` is `float` or `double`. `n` is from 0 to 1e29.
/// @cost One gamma value, which is drawn by rejection.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::ChiSquared<double> statistic(5.0);  // degrees of freedom
/// assert(statistic(gen) >= 0);
/// ```
template <class T = double>
class ChiSquared {
  static_assert(detail::is_real<T>, "krng::ChiSquared<T>: T must be float or double");

 public:
  using result_type = T;
  using impl_parameters = detail::ChiSquaredParameters<T>;

  /// Uses one degree of freedom.
  KOKKOS_FORCEINLINE_FUNCTION ChiSquared() : ChiSquared(1) {}

  /// Takes the number of degrees of freedom.
  KOKKOS_FORCEINLINE_FUNCTION explicit ChiSquared(T n)
      : gamma_(impl_parameters::check(n), 2), n_(n) {}

  KRNG_TAKES_EXACT(ChiSquared)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION T n() const { return n_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Engine&& engine) const {
    return gamma_(engine);
  }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return gamma_.impl_sampler(); }

 private:
  Gamma<T> gamma_;
  T n_;
};
KRNG_DEDUCES_FROM_EXACT(ChiSquared)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
