#ifndef KRNG_MATH_TO_HALF_OPEN_HPP
#define KRNG_MATH_TO_HALF_OPEN_HPP

#include <Kokkos_Macros.hpp>
#include <krng/base/detail/bits.hpp>
#include <krng/base/detail/require.hpp>

namespace krng {

/// Takes a uniform value in (0, 1], such as curand_uniform's, to [0, 1): 1 becomes 0 and the others
/// stay as they are. 1 - u would not do, since it rounds to 1 for small u.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T to_half_open(T u) {
  static_assert(detail::is_real<T>, "krng::to_half_open: the value must be a float or a double");
  const auto bits = detail::untrusted_bits(u);
  constexpr auto one = detail::power_of_two_bits<T, 0>;
  if (bits < one) return u;
  detail::require(bits == one || bits == detail::Ieee<T>::sign_mask,
                  "krng::to_half_open: u must be between 0 and 1", u);
  return 0;
}

}  // namespace krng

#endif
