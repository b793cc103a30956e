/// @file
/// A helper for code that takes its uniform values from a library whose interval is `(0, 1]`.
#ifndef KRNG_MATH_TO_HALF_OPEN_HPP
#define KRNG_MATH_TO_HALF_OPEN_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/bits.hpp>
#include <krng/base/detail/require.hpp>

namespace krng {

/// Maps a uniform value in `(0, 1]`, such as that of `curand_uniform`, to `[0, 1)`.
///
/// It turns 1 into 0 and leaves the other values as they are. The obvious `1 - u` does not work,
/// because it rounds to 1 when `u` is small.
///
/// @requires `T` is `float` or `double`, and `u` is from 0 to 1.
/// @cost It makes one integer comparison for a value below 1.
/// @fails It throws `std::invalid_argument` if `u` is negative, above 1 or a NaN. Inside a kernel,
/// that ends the program with the message.
///
/// ```cpp
/// assert(krng::to_half_open(1.0) == 0.0);
/// assert(krng::to_half_open(1e-30F) == 1e-30F);
/// ```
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

#include <krng/base/detail/restore_min_max.hpp>
#endif
