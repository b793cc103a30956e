#ifndef KRNG_DISTRIBUTIONS_MAXWELL_HPP
#define KRNG_DISTRIBUTIONS_MAXWELL_HPP

#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/math/detail/log_uniform.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {

/// The length of a vector of three normal components of standard deviation sigma: the speed of a
/// particle of mass m at temperature T, with sigma = sqrt(k T / m).
///
/// Two words give one component, and a third the sum of the others' squares.
template <class T = double>
class Maxwell {
  static_assert(detail::is_real<T>, "krng::Maxwell<T>: T must be float or double");

 public:
  using result_type = T;
  using lanes_distribution = Maxwell;
  using value_type = T;
  static constexpr const char* impl_name = "Maxwell";

  KOKKOS_FORCEINLINE_FUNCTION Maxwell() : Maxwell(1) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit Maxwell(T sigma) : sigma_(sigma) {
    detail::require(detail::is_non_negative(sigma),
                    "krng::Maxwell: sigma must be finite and not negative", sigma);
    detail::require(detail::stays_finite<T>(0, sigma, 1.5 * detail::normal_reach<T>),
                    "krng::Maxwell: sigma is so large that a value could overflow", sigma);
  }

  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Exact<T, Lanes>;
    const Y z = detail::standard_normal<T>(engine);
    const auto word = detail::next_word<detail::BitsOf<T>>(engine);
    const Y others = detail::log_uniform<T, Lanes>(word) * -2;
    return (sqrt_in_range(fma(z, z, others)) * sigma_).value();
  }

  [[nodiscard]] KOKKOS_FUNCTION const Maxwell& impl_sampler() const { return *this; }

 private:
  T sigma_;
};

}  // namespace krng

#endif
