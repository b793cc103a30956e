// What .npy files, text dumps and tables have in common: a type, a shape and a way to read them.
#ifndef KRNG_TOOLS_CLI_FORMATS_ARRAY_HPP
#define KRNG_TOOLS_CLI_FORMATS_ARRAY_HPP

#include <krng/algorithms/comparison.hpp>
#include <utility>
#include <vector>

#include "text.hpp"

namespace krng::cli {

/// The type of an array's elements: NumPy's kind ('f', 'i', 'u', 'b' or 'c') and a size in bytes.
struct ElementType {
  char kind;
  std::size_t size;

  /// NumPy's name, such as "float64".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] detail::ElementFormat format() const;
};

/// The type of that name, if it is one that can be compared.
std::optional<ElementType> type_named(std::string_view name);

/// Calls visit(T{}) with the C++ type of the scalars. There is none for float16.
template <class Visitor>
void with_scalar(ElementType type, const Visitor& visit) {
  const detail::ElementFormat format = type.format();
  const std::size_t size = format.scalar_size;
  if (format.precision > 0) return size == 4 ? visit(float{}) : visit(double{});
  if (size == 1) return format.is_signed ? visit(std::int8_t{}) : visit(std::uint8_t{});
  if (size == 2) return format.is_signed ? visit(std::int16_t{}) : visit(std::uint16_t{});
  if (size == 4) return format.is_signed ? visit(std::int32_t{}) : visit(std::uint32_t{});
  return format.is_signed ? visit(std::int64_t{}) : visit(std::uint64_t{});
}

using Shape = std::vector<std::uint64_t>;

/// The number of elements in an array of that shape.
std::uint64_t product(const Shape& extents);

/// The shape as Python writes a tuple: "()", "(3,)", "(3, 4)".
std::string tuple_text(const Shape& shape);

/// The tuple that the text starts with, if there is one.
std::optional<Shape> leading_tuple(std::string_view text);

struct ArrayHeader {
  ElementType type;
  Shape shape;
  bool fortran_order = false;

  [[nodiscard]] std::uint64_t count() const { return product(shape); }
  /// The type and the shape, such as "float64 (3, 4)".
  [[nodiscard]] std::string text() const { return type.name() + ' ' + tuple_text(shape); }
  /// Whether the size in bytes is below 2^62, and the rank one that NumPy allows.
  [[nodiscard]] bool is_possible() const;
};

struct ArrayReader {
  ArrayReader(ArrayHeader array, bool seeks) : header(std::move(array)), can_seek(seeks) {}
  virtual ~ArrayReader() = default;

  /// Reads elements by their position in the file, in the machine's byte order.
  virtual void read(std::uint64_t first, std::size_t count, unsigned char* out) = 0;
  /// Checks that the file ends as it should. Call it after reading the last element.
  virtual void finish() = 0;

  const ArrayHeader header;
  const bool can_seek;  // if not, each read must start where the last one ended
  std::string remark;   // words for the report on how the file is read
};

}  // namespace krng::cli

#endif
