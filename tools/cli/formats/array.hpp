// What .npy files, text dumps and tables have in common: a type, a shape and a way to read them.
#ifndef KRNG_TOOLS_CLI_FORMATS_ARRAY_HPP
#define KRNG_TOOLS_CLI_FORMATS_ARRAY_HPP

#include <cstddef>
#include <cstdint>
#include <krng/algorithms/comparison.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

/// Removes such a tuple from the front of the text and returns it, or nothing if there is none.
std::optional<Shape> take_tuple(std::string_view& text);

struct ArrayHeader {
  ElementType type;
  Shape shape;
  bool fortran_order = false;

  [[nodiscard]] std::uint64_t count() const { return product(shape); }
  /// Whether the size in bytes is below 2^62, and the rank one that NumPy allows.
  [[nodiscard]] bool is_possible() const;
};

class ArrayReader {
 public:
  ArrayReader(ArrayHeader header, bool can_seek)
      : header_(std::move(header)), can_seek_(can_seek) {}
  virtual ~ArrayReader() = default;

  [[nodiscard]] const ArrayHeader& header() const { return header_; }
  /// Whether reads may come in any order. If not, each must start where the last one ended.
  [[nodiscard]] bool can_seek() const { return can_seek_; }

  /// Reads elements by their position in the file, in the machine's byte order.
  virtual void read(std::uint64_t first, std::size_t count, unsigned char* out) = 0;
  /// Checks that the file ends as it should. Call it after reading the last element.
  virtual void finish() = 0;

 private:
  ArrayHeader header_;
  bool can_seek_;
};

}  // namespace krng::cli

#endif
