// A label as it stands in a trace or a message: one line of plain text, whatever its bytes are.
#ifndef KRNG_BASE_DETAIL_QUOTED_HPP
#define KRNG_BASE_DETAIL_QUOTED_HPP

#include <cstddef>
#include <string>
#include <string_view>

namespace krng::detail {

/// The length of the UTF-8 letter or symbol that the text starts with, or 0. It leaves out the
/// blocks that hold controls, odd spaces and marks of direction.
inline std::size_t visible_sequence(std::string_view text) {
  const auto is = [&](std::size_t k, int least, int most) {
    return k < text.size() && static_cast<unsigned char>(text[k]) >= least &&
           static_cast<unsigned char>(text[k]) <= most;
  };
  if (is(0, 0xC3, 0xDF) && is(1, 0x80, 0xBF)) return 2;
  return is(0, 0xE1, 0xEC) && is(1, is(0, 0xE2, 0xE2) ? 0x82 : 0x80, 0xBF) && is(2, 0x80, 0xBF) ? 3
                                                                                                : 0;
}

/// Puts the label in double quotes. A quote, a backslash, a second space in a row and any byte that
/// is not visible become \xNN.
inline std::string quoted_label(std::string_view label) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "\"";
  while (!label.empty()) {
    const unsigned char c = label[0];
    std::size_t length = visible_sequence(label);
    if (c > ' ' ? c <= '~' && c != '"' && c != '\\' : c == ' ' && text.back() != ' ') length = 1;
    text += length > 0 ? std::string(label.substr(0, length))
                       : std::string{'\\', 'x', digits[c / 16], digits[c % 16]};
    label.remove_prefix(length > 0 ? length : 1);
  }
  return text + '"';
}

}  // namespace krng::detail

#endif
