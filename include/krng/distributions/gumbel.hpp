#ifndef KRNG_DISTRIBUTIONS_GUMBEL_HPP
#define KRNG_DISTRIBUTIONS_GUMBEL_HPP

#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/math/detail/log.hpp>
#include <krng/math/detail/log_uniform.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {
namespace detail {

template <class T>
struct GumbelMap {
  using value_type = T;
  static constexpr int words = 1;
  static constexpr const char* name = "Gumbel";

  template <class Lanes>
  KOKKOS_FORCEINLINE_FUNCTION Exact<T, Lanes> apply(typename Exact<T, Lanes>::Bits w) const {
    return fma(-log(-log_uniform<T, Lanes>(w)), scale, location);
  }

  T location;
  T scale;
};

}  // namespace detail

/// P(value <= x) = exp(-exp(-(x - location) / scale)), by inversion of one word. It is the
/// standard library's extreme_value_distribution.
///
/// It reaches 22.8 scales in float and 45.0 in double.
template <class T = double>
class Gumbel : public detail::Mapped<Gumbel<T>, detail::GumbelMap<T>> {
  static_assert(detail::is_real<T>, "krng::Gumbel<T>: T must be float or double");
  using Map = detail::GumbelMap<T>;
  using Base = detail::Mapped<Gumbel, Map>;

 public:
  KOKKOS_FORCEINLINE_FUNCTION Gumbel() : Gumbel(0) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit Gumbel(T location) : Gumbel(location, 1) {}

  KOKKOS_FORCEINLINE_FUNCTION Gumbel(T location, T scale) : Base({location, scale}) {
    detail::require(detail::is_finite(location), "krng::Gumbel: location must be finite", location);
    detail::require(detail::is_non_negative(scale),
                    "krng::Gumbel: scale must be finite and not negative", scale);
    detail::require(detail::stays_finite<T>(location, scale, detail::exponential_reach<T>),
                    "krng::Gumbel: scale is so large that a value could overflow", scale);
  }
};

}  // namespace krng

#endif
