/// @file
/// The beta distribution.
#ifndef KRNG_DISTRIBUTIONS_BETA_HPP
#define KRNG_DISTRIBUTIONS_BETA_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_shares.hpp>
#include <krng/math/detail/plain.hpp>

namespace krng {

/// The beta distribution on [0, 1], whose density is proportional to `x^(a - 1) (1 - x)^(b - 1)`.
///
/// Tiny shapes put nearly every value at 0 or 1. `a = 0` always gives 0, and `b = 0` always
/// gives 1.
///
/// @requires `T` is `float` or `double`. `a` and `b` are from 0 to 1e29, and are not both 0 or
/// subnormal.
/// @cost It draws two gamma values by rejection and returns the first one's share of their sum, as
/// a Dirichlet of two shares does. If a shape is below 1, it takes two more words.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double fraction = krng::Beta<double>(2.0, 5.0)(gen);
/// assert(fraction >= 0 && fraction <= 1);
/// ```
template <class T = double>
class Beta {
  static_assert(detail::is_real<T>, "krng::Beta<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Uses `a = b = 1`, which is the uniform distribution.
  KOKKOS_FORCEINLINE_FUNCTION Beta() : Beta(1, 1) {}

  /// Takes the two shapes.
  KOKKOS_FORCEINLINE_FUNCTION Beta(T a, T b) {
    detail::require(detail::is_gamma_shape(a), "krng::Beta: a must be from 0 to 1e29", a);
    detail::require(detail::is_gamma_shape(b), "krng::Beta: b must be from 0 to 1e29", b);
    const X largest = max(X(a), b);
    detail::require(largest >= detail::Ieee<T>::smallest_normal,
                    "krng::Beta: a and b must not both be 0 or subnormal", largest.value());
    shares_ = {{{a, b}}, largest};
  }

  KRNG_TAKES_EXACT(Beta)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T a() const { return shares_.shapes()[0]; }
  [[nodiscard]] KOKKOS_FUNCTION T b() const { return shares_.shapes()[1]; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION T operator()(Engine&& engine) const {
    return shares_(engine)[0];
  }

  [[nodiscard]] KOKKOS_FUNCTION auto impl_sampler() const { return shares_.sampler(); }

 private:
  detail::GammaShares<T, 2> shares_;
};
KRNG_DEDUCES_FROM_EXACT(Beta)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
