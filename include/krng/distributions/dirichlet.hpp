/// @file
/// The Dirichlet distribution: random shares that add up to 1.
#ifndef KRNG_DISTRIBUTIONS_DIRICHLET_HPP
#define KRNG_DISTRIBUTIONS_DIRICHLET_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstddef>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/gamma_shares.hpp>

namespace krng {
namespace detail {

/// Checks the parameters of a Dirichlet distribution, and returns the largest.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION Real<T> largest_alpha(const T* alpha, std::size_t length) {
  Real<T> largest = 0;
  for (std::size_t i = 0; i < length; ++i) {
    require(is_gamma_shape(alpha[i]), "krng::Dirichlet: each alpha must be from 0 to 1e29",
            alpha[i]);
    largest = max(largest, alpha[i]);
  }
  require(largest >= Ieee<T>::smallest_normal,
          "krng::Dirichlet: alpha must not be all 0 or subnormal", largest.value());
  return largest;
}

}  // namespace detail

/// The Dirichlet distribution, which gives a `Kokkos::Array` of `N` shares that add up to 1, apart
/// from rounding. The density is proportional to `x[0]^(alpha[0] - 1) ... x[N-1]^(alpha[N-1] - 1)`.
///
/// An alpha of 0 gives a share of 0. A share that is too small to be a normal floating-point number
/// is 0 too.
///
/// @requires `T` is `float` or `double`. `N` is at least 1. Each alpha is from 0 to 1e29, and they
/// are not all 0 or subnormal.
/// @cost It draws `N` gamma values by rejection and divides them by their sum. If any alpha is
/// below 1, it then takes `N` more words.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Dirichlet<double, 3> mixture({1.0, 2.0, 0.0});
/// const Kokkos::Array<double, 3> shares = mixture(gen);
/// assert(shares[0] + shares[1] > 0.999 && shares[2] == 0);
/// ```
template <class T, std::size_t N>
class Dirichlet {
  static_assert(detail::is_real<T>, "krng::Dirichlet<T, N>: T must be float or double");
  static_assert(N >= 1, "krng::Dirichlet<T, N>: N must be at least 1");

 public:
  using result_type = Kokkos::Array<T, N>;

  /// Takes one concentration parameter for each share.
  KOKKOS_FUNCTION explicit Dirichlet(const Kokkos::Array<T, N>& alpha) {
    shares_ = {alpha, detail::largest_alpha(alpha.data(), N)};
  }

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION const Kokkos::Array<T, N>& alpha() const {
    return shares_.shapes();
  }

  /// Draws one array of shares from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION result_type operator()(Engine&& engine) const {
    return shares_(engine);
  }

  [[nodiscard]] KOKKOS_FUNCTION auto impl_sampler() const { return shares_.sampler(); }

 private:
  detail::GammaShares<T, N> shares_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
