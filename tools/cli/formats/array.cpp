#include "array.hpp"

#include <functional>
#include <numeric>

namespace krng::cli {

std::string ElementType::name() const {
  if (kind == 'b' && size == 1) return "bool";
  const char* const family = kind == 'f'   ? "float"
                             : kind == 'c' ? "complex"
                             : kind == 'i' ? "int"
                             : kind == 'u' ? "uint"
                                           : "other";
  return family + std::to_string(8 * size);
}

detail::ElementFormat ElementType::format() const {
  const std::size_t parts = kind == 'c' ? 2 : 1;
  const std::size_t scalar_size = size / parts;
  const int precision = scalar_size == 8 ? 53 : scalar_size == 4 ? 24 : 11;
  return {scalar_size, kind == 'i', kind == 'f' || kind == 'c' ? precision : 0, parts};
}

std::optional<ElementType> type_named(std::string_view name) {
  constexpr ElementType types[] = {{'b', 1}, {'i', 1}, {'i', 2}, {'i', 4}, {'i', 8},
                                   {'u', 1}, {'u', 2}, {'u', 4}, {'u', 8}, {'f', 2},
                                   {'f', 4}, {'f', 8}, {'c', 8}, {'c', 16}};
  for (const ElementType& type : types) {
    if (type.name() == name) return type;
  }
  return std::nullopt;
}

std::uint64_t product(const Shape& extents) {
  return std::accumulate(extents.begin(), extents.end(), std::uint64_t{1}, std::multiplies<>());
}

std::string tuple_text(const Shape& shape) {
  std::string text = "(";
  for (const std::uint64_t extent : shape) {
    text += (text.size() > 1 ? ", " : "") + std::to_string(extent);
  }
  return text + (shape.size() == 1 ? ",)" : ")");
}

std::optional<Shape> leading_tuple(std::string_view text) {
  if (!starts_with(text, "(") || text.find(')') == std::string_view::npos) return std::nullopt;
  Shape shape;
  for (std::string_view items = trimmed(take_until(text, ')').substr(1)); !items.empty();) {
    // Python 2 wrote an L after a long integer.
    const auto extent = to_unsigned(trimmed(take_until(items, ','), " L"));
    if (!extent) return std::nullopt;
    shape.push_back(*extent);
  }
  return shape;
}

bool ArrayHeader::is_possible() const {
  std::uint64_t room = (std::uint64_t{1} << 62) / type.size;
  for (const std::uint64_t extent : shape) room /= std::max<std::uint64_t>(extent, 1);
  return room > 0 && shape.size() <= 64;
}

}  // namespace krng::cli
