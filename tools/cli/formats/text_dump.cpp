#include "text_dump.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

namespace krng::cli {
namespace {

bool is_float16(ElementType type) { return type.kind == 'f' && type.size == 2; }

float widen_float16(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<float>(bits & 1023);
  float size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 != 0 ? -size : size;
}

class TextReader : public ArrayReader {
 public:
  TextReader(Lines lines, const ArrayHeader& header)
      : ArrayReader(header, false), lines_(std::move(lines)) {}

  void read(std::uint64_t first, std::size_t count, unsigned char* out) override {
    const std::size_t parts = header().type.format().parts;
    with_scalar(header().type, [&](auto value) {
      for (std::size_t i = 0; i < count * parts; ++i) {
        const std::string_view word = next_word(first + i / parts);
        const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
        if (error != std::errc() || stop != word.data() + word.size()) {
          lines_.fail("expected numbers of type " + header().type.name());
        }
        std::memcpy(out + i * sizeof(value), &value, sizeof(value));
      }
    });
  }

  void finish() override {
    bool has_ended = false;
    while (rest_.empty() && lines_.next()) {
      has_ended = has_ended || lines_.line() == text_dump_end;
      if (!lines_.starts_with("#")) rest_ = lines_.line();
    }
    if (!rest_.empty()) lines_.fail("more values than " + tuple_text(header().shape) + " holds");
    if (!has_ended) lines_.input().fail("is truncated: its last line, '# end', is missing");
  }

 private:
  std::string_view next_word(std::uint64_t done) {
    while (rest_.empty()) {
      if (!lines_.next()) {
        lines_.input().fail("is truncated: it has " + std::to_string(done) + " of " +
                            std::to_string(header().count()) + " values");
      }
      if (!lines_.starts_with("#")) rest_ = lines_.line();
    }
    return take_word(rest_);
  }

  Lines lines_;
  std::string_view rest_;  // of the line
};

}  // namespace

std::string text_dump_prologue(const ArrayHeader& header, std::string_view remark) {
  return std::string(text_dump_magic) + " 1 " + header.type.name() + ' ' +
         tuple_text(header.shape) + ' ' + printable(remark, 1000) + '\n';
}

std::string text_dump_rows(ElementType type, const unsigned char* elements, std::size_t rows,
                           std::size_t columns) {
  const std::size_t scalars = columns * type.format().parts;
  std::string text;
  with_scalar(type, [&](auto value) {
    std::array<char, 32> digits{};
    for (std::size_t i = 0; i < rows * scalars; ++i) {
      std::memcpy(&value, elements + i * sizeof(value), sizeof(value));
      text.append(digits.data(), std::to_chars(digits.data(), &digits.back(), value).ptr);
      text += (i + 1) % scalars == 0 ? '\n' : ' ';
    }
  });
  return text;
}

std::string element_text(ElementType type, const unsigned char* element) {
  if (is_float16(type)) {
    const float wide = widen_float16(detail::load_scalar(element, 2));
    return element_text({'f', 4}, reinterpret_cast<const unsigned char*>(&wide));
  }
  std::string text = text_dump_rows(type, element, 1, 1);
  text.pop_back();
  return text;
}

std::unique_ptr<ArrayReader> read_text_dump(Lines lines) {
  std::string_view rest = std::string_view(lines.line()).substr(text_dump_magic.size());
  if (!take_word(rest).empty()) lines.fail("expected '# krng dump 1'");
  lines.expect_version(take_word(rest));
  const std::optional<ElementType> type = type_named(take_word(rest));
  const std::optional<Shape> shape = take_tuple(rest);
  if (!type || !shape || is_float16(*type)) {
    lines.fail("expected a type and a shape, such as 'float64 (10,)'");
  }
  const ArrayHeader header{*type, *shape};
  if (!header.is_possible()) lines.fail("the shape is too large");
  return std::make_unique<TextReader>(std::move(lines), header);
}

}  // namespace krng::cli
