// Checks of parameters, in release builds too.
#ifndef KRNG_BASE_DETAIL_REQUIRE_HPP
#define KRNG_BASE_DETAIL_REQUIRE_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/bits.hpp>
#include <type_traits>

namespace krng::detail {

// Each of these throws std::invalid_argument. A real is passed as its bits, since -ffast-math would
// let the compiler assume that it is finite.
[[noreturn, gnu::cold]] void throw_invalid(const char* message);
[[noreturn, gnu::cold]] void throw_invalid_float(const char* message, std::uint32_t bits);
[[noreturn, gnu::cold]] void throw_invalid_double(const char* message, std::uint64_t bits);
[[noreturn, gnu::cold]] void throw_invalid_signed(const char* message, std::int64_t value);
[[noreturn, gnu::cold]] void throw_invalid_unsigned(const char* message, std::uint64_t value);

/// Says whether the calling thread will catch those errors before they leave its kernel. Unless it
/// will, an error in a kernel is printed, and may end the program at once.
void set_catches_errors(bool catches);

template <class T>
[[noreturn, gnu::always_inline]] inline void throw_invalid(const char* message, T value) {
  if constexpr (std::is_same_v<T, float>) {
    throw_invalid_float(message, untrusted_bits(value));
  } else if constexpr (std::is_same_v<T, double>) {
    throw_invalid_double(message, untrusted_bits(value));
  } else if constexpr (std::is_signed_v<T>) {
    throw_invalid_signed(message, value);
  } else {
    throw_invalid_unsigned(message, value);
  }
}

/// Unless `ok`, throws std::invalid_argument("<message>; got <value>") on the host and aborts with
/// the message on a device. The message names the class and the parameter.
template <class... Value>
KOKKOS_FORCEINLINE_FUNCTION void require(bool ok, const char* message,
                                         [[maybe_unused]] Value... value) {
  if (ok) return;
  KOKKOS_IF_ON_HOST((throw_invalid(message, value...);))
  KOKKOS_IF_ON_DEVICE((Target::abort(message);))
}

}  // namespace krng::detail

#endif
