// Reals as text, by way of the C library. GCC has std::to_chars and std::from_chars for reals only
// from version 11, and libc++ has the second only from version 20.
#ifndef KRNG_BASE_DETAIL_REAL_TEXT_HPP
#define KRNG_BASE_DETAIL_REAL_TEXT_HPP

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <string>
#include <type_traits>

namespace krng::detail {

/// Reads a float or a double as std::strtod does.
template <class T>
T read_real(const char* text, char** end = nullptr) {
  if constexpr (std::is_same_v<T, float>) {
    return std::strtof(text, end);
  } else {
    return std::strtod(text, end);
  }
}

/// Unlike ==, this tells a subnormal number from zero in a program that -ffast-math has linked.
template <class T>
bool have_same_bits(T a, T b) {
  std::uint64_t bits[2] = {};
  std::memcpy(&bits[0], &a, sizeof(T));
  std::memcpy(&bits[1], &b, sizeof(T));
  return bits[0] == bits[1];
}

/// Returns x with as many digits as it takes to read it back.
template <class T>
std::string real_text(T x) {
  using Limits = std::numeric_limits<T>;
  char text[32];
  for (int digits = Limits::digits10;; ++digits) {
    static_cast<void>(std::snprintf(text, sizeof(text), "%.*g", digits, double{x}));
    if (digits == Limits::max_digits10 || have_same_bits(read_real<T>(text), x)) return text;
  }
}

}  // namespace krng::detail

#endif
