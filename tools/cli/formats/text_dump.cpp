#include "text_dump.hpp"

#include <cstring>
#include <krng/base/detail/real_text.hpp>
#include <type_traits>

#include "delimited.hpp"

namespace krng::cli {

std::string text_dump_prologue(const ArrayHeader& header, std::string_view remark) {
  return std::string(text_dump_magic) + " 1 " + header.text() + ' ' + printable(remark, 1000) +
         '\n';
}

std::string text_dump_rows(ElementType type, const unsigned char* elements, std::size_t rows,
                           std::size_t columns) {
  const std::size_t scalars = columns * type.format().parts;
  std::string text;
  with_scalar(type, [&](auto value) {
    for (std::size_t i = 0; i < rows * scalars; ++i) {
      std::memcpy(&value, elements + i * sizeof(value), sizeof(value));
      if constexpr (std::is_integral_v<decltype(value)>) {
        text += std::to_string(value);
      } else {
        text += detail::real_text(value);
      }
      text += (i + 1) % scalars == 0 ? '\n' : ' ';
    }
  });
  return text;
}

std::shared_ptr<ArrayReader> read_text_dump(const Lines& lines) {
  std::string_view rest = lines.after_version(text_dump_magic);
  const std::optional<ElementType> type = type_named(take_until(rest, ' '));
  const std::optional<Shape> shape = leading_tuple(rest);
  if (!type || !shape || type->name() == "float16") {
    lines.fail("expected a type and a shape, such as 'float64 (10,)'");
  }
  const ArrayHeader header{*type, *shape};
  if (!header.is_possible()) lines.fail("the shape is too large");
  return read_delimited(lines, header, ' ', text_dump_end);
}

}  // namespace krng::cli
