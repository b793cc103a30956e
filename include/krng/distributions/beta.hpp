#ifndef KRNG_DISTRIBUTIONS_BETA_HPP
#define KRNG_DISTRIBUTIONS_BETA_HPP

#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_shares.hpp>

namespace krng {

/// The density x^(a - 1) (1 - x)^(b - 1) on [0, 1], normalised: the share of one of two gamma
/// values. Tiny shapes put nearly every value at an end; a = 0 gives 0, and b = 0 gives 1.
template <class T = double>
class Beta {
  static_assert(detail::is_real<T>, "krng::Beta<T>: T must be float or double");
  using X = detail::Exact<T>;

 public:
  using result_type = T;
  using lanes_distribution = Beta;

  KOKKOS_FORCEINLINE_FUNCTION Beta() : Beta(1, 1) {}

  KOKKOS_FORCEINLINE_FUNCTION Beta(T a, T b) {
    detail::require(detail::is_gamma_shape(a), "krng::Beta: a must be from 0 to 1e29", a);
    detail::require(detail::is_gamma_shape(b), "krng::Beta: b must be from 0 to 1e29", b);
    const X largest = max(X(a), b);
    detail::require(largest >= detail::Ieee<T>::smallest_normal,
                    "krng::Beta: a and b must not both be 0 or subnormal", largest.value());
    shares_ = {{{a, b}}, largest};
  }

  template <class Engine>
  KRNG_SAMPLER_FUNCTION T operator()(Engine&& engine) const {
    return shares_(engine)[0];
  }

  [[nodiscard]] KOKKOS_FUNCTION auto impl_sampler() const { return shares_.sampler(); }

 private:
  detail::GammaShares<T, 2> shares_;
};

}  // namespace krng

#endif
