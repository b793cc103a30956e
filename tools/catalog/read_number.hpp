// Numbers as people write them, such as 9e15 or 100.0 for an integer.
#ifndef KRNG_TOOLS_CATALOG_READ_NUMBER_HPP
#define KRNG_TOOLS_CATALOG_READ_NUMBER_HPP

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <krng/base/detail/real_text.hpp>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>

namespace krng::catalog {

/// Rewrites a whole number such as "1.5e3" as plain digits, and gives "" for any other text. It
/// works on the text, since a double would round a large number.
inline std::string plain_digits(std::string_view text) {
  std::string sign = text.substr(0, 1) == "-" ? "-" : "";
  text.remove_prefix(sign.size());
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  int exponent = 0;
  if (e < text.size()) {
    const char* const end = text.data() + text.size();
    const char* const start = text.data() + e + (text.substr(e + 1, 1) == "+" ? 2 : 1);
    const auto [stop, error] = std::from_chars(start, end, exponent);
    if (error != std::errc() || stop != end) return {};
  }
  std::string digits(text.substr(0, e));
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) return {};
  const std::size_t last = digits.find_last_not_of('0');
  if (last == std::string::npos) return "0";
  const std::int64_t length = static_cast<std::int64_t>(point) + exponent;
  if (length <= static_cast<std::int64_t>(last)) return {};
  // Twenty more zeros are too many for any integer type, so there is no need to write the rest.
  digits.resize(std::min<std::uint64_t>(length, last + 21), '0');
  return sign + digits;
}

/// Reads a whole text as an integer in decimal digits.
template <class T>
std::errc read_digits(std::string_view text, T& value) {
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return stop == text.data() + text.size() ? error : std::errc::invalid_argument;
}

/// Reads a whole text as a T. It may start with a plus, and an integer may be written as a real.
template <class T>
std::errc read_number(std::string_view text, T& value) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  if constexpr (std::is_integral_v<T>) {
    if (read_digits(text, value) == std::errc()) return {};  // which is many times faster
    return read_digits(plain_digits(text), value);
  } else {
    // strtod would also take a leading blank, a second plus, and hexadecimal.
    if (text.empty() || text[0] <= '+' || text.find_first_of("xX") != std::string_view::npos) {
      return std::errc::invalid_argument;
    }
    const std::string terminated(text);
    char* stop = nullptr;
    errno = 0;
    value = detail::read_real<T>(terminated.c_str(), &stop);
    if (stop != terminated.c_str() + text.size()) return std::errc::invalid_argument;
    // A subnormal result sets ERANGE too.
    const T size = std::abs(value);
    const bool is_lost = errno == ERANGE && (size > 1 || detail::have_same_bits(size, T{0}));
    return is_lost ? std::errc::result_out_of_range : std::errc();
  }
}

}  // namespace krng::catalog

#endif
