// What the two formats of a dump have in common.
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

#include "input.hpp"

namespace krng::cli {

/// The kind is NumPy's: 'f', 'i', 'u', 'b' or 'c'.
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

/// As Python writes a tuple: "()", "(3,)", "(3, 4)".
std::string tuple_text(const Shape& shape);

/// Removes such a tuple from the front of the text.
std::optional<Shape> take_tuple(std::string_view& text);

struct ArrayHeader {
  ElementType type;
  Shape shape;
  bool fortran_order = false;

  [[nodiscard]] std::uint64_t count() const;
  /// Whether the size in bytes is below 2^62, and the rank one that NumPy allows.
  [[nodiscard]] bool is_possible() const;
};

class ArrayReader {
 public:
  ArrayReader(ArrayHeader header, bool can_seek)
      : header_(std::move(header)), can_seek_(can_seek) {}
  virtual ~ArrayReader() = default;

  [[nodiscard]] const ArrayHeader& header() const { return header_; }
  /// If not, each read must start where the last one ended.
  [[nodiscard]] bool can_seek() const { return can_seek_; }

  /// Reads elements by their position in the file, in the machine's byte order.
  virtual void read(std::uint64_t first, std::size_t count, unsigned char* out) = 0;
  /// After the last element: checks that the file ends as it should.
  virtual void finish() = 0;

 private:
  ArrayHeader header_;
  bool can_seek_;
};

}  // namespace krng::cli

#endif
