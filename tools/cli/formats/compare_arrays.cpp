#include "compare_arrays.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "input.hpp"
#include "text_dump.hpp"

namespace krng::cli {
namespace {

using Bytes = std::vector<unsigned char>;

Shape reversed(const Shape& shape) { return {shape.rbegin(), shape.rend()}; }

/// The distance between neighbours along each axis, in an array of that shape and order.
Shape strides_of(const Shape& shape, bool column_major = false) {
  if (column_major) return reversed(strides_of(reversed(shape)));
  Shape strides(shape.size(), 1);
  for (std::size_t d = shape.size(); d > 1; --d) strides[d - 2] = strides[d - 1] * shape[d - 1];
  return strides;
}

/// A rectangular part of an array.
struct Box {
  Shape extents;
  Shape origin = Shape(extents.size(), 0);

  /// Where the box's k-th element, counted in row-major order, lies in an array of those strides.
  [[nodiscard]] std::uint64_t offset(std::uint64_t k, const Shape& strides) const {
    std::uint64_t result = 0;
    for (std::size_t d = extents.size(); d-- > 0; k /= extents[d]) {
      result += (origin[d] + k % extents[d]) * strides[d];
    }
    return result;
  }

  /// Halves the box, and returns the second half. A cut across the first axis keeps the halves in
  /// row-major order. One across a middle axis leaves long runs of neighbours in both orders.
  Box split(bool for_both_orders) {
    const double limit = for_both_orders ? std::sqrt(product(extents)) : 1;
    std::size_t d = 0;
    for (std::uint64_t size = extents[0]; size <= limit; size *= extents[d]) ++d;
    Box rest = *this;
    extents[d] /= 2;
    rest.origin[d] += extents[d];
    rest.extents[d] -= extents[d];
    return rest;
  }
};

/// Reads a box of a file that is row-major in `shape`, a run of neighbours at a time.
void read_box(ArrayReader& reader, const Shape& shape, const Box& box, Bytes& out) {
  std::uint64_t run = 1;
  for (std::size_t d = shape.size(); d-- > 0;) {
    run *= box.extents[d];
    if (box.extents[d] < shape[d]) break;
  }
  const Shape strides = strides_of(shape);
  const std::size_t size = reader.header.type.size;
  out.resize(product(box.extents) * size);
  for (std::uint64_t k = 0; k * size < out.size(); k += run) {
    reader.read(box.offset(k, strides), run, &out[k * size]);
  }
}

/// Gives what read_box gives, but from a file that is column-major in `shape`.
void read_transposed(ArrayReader& reader, const Shape& shape, const Box& box, Bytes& out) {
  read_box(reader, reversed(shape), {reversed(box.extents), reversed(box.origin)}, out);
  const Bytes stored = out;
  const Shape strides = strides_of(box.extents, true);
  const std::size_t size = reader.header.type.size;
  const Box whole{box.extents};
  for (std::uint64_t k = 0; k * size < out.size(); ++k) {
    std::memcpy(&out[k * size], &stored[whole.offset(k, strides) * size], size);
  }
}

/// One element in the fewest digits that identify it. A complex one is two numbers.
std::string element_text(ElementType type, const unsigned char* element) {
  if (type.name() != "float16")
    return std::string(trimmed(text_dump_rows(type, element, 1, 1), "\n"));
  const std::uint64_t bits = detail::load_scalar(element, 2);
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<float>(bits & 1023);
  float wide =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) wide = fraction == 0 ? INFINITY : NAN;
  if (bits >> 15 != 0) wide = -wide;
  return element_text({'f', 4}, reinterpret_cast<const unsigned char*>(&wide));
}

/// The row-major index as a tuple.
std::string place_text(std::uint64_t index, Shape shape) {
  for (auto extent = shape.rbegin(); extent != shape.rend(); ++extent) {
    index /= std::exchange(*extent, index % *extent);
  }
  return tuple_text(shape);
}

}  // namespace

Verdict compare_arrays(ArrayReader& a, ArrayReader& b, const CompareSettings& settings) {
  const ArrayHeader& header = a.header;
  const ElementType type = header.type;
  const std::string files =
      "A: " + header.text() + a.remark + "\nB: " + b.header.text() + b.remark + '\n';
  if (type.name() != b.header.type.name()) return {false, files + "different: the types differ\n"};
  if (header.shape != b.header.shape) return {false, files + "different: the shapes differ\n"};

  // The axes are put in the order in which `lead` is stored, so that `lead` may be a pipe.
  const ArrayReader& lead = b.can_seek ? a : b;
  const bool is_fortran = lead.header.fortran_order;
  const Shape shape = is_fortran ? reversed(header.shape) : header.shape;
  const Shape logical_strides = strides_of(shape, is_fortran);
  const auto is_long = [](std::uint64_t extent) { return extent > 1; };
  const bool transposes = header.fortran_order != b.header.fortran_order && header.count() > 0 &&
                          std::count_if(shape.begin(), shape.end(), is_long) > 1;
  if (transposes && !a.can_seek && !b.can_seek) {
    throw InputError(
        "one array is in C order and the other in Fortran order, so one of them must be a .npy "
        "file and not a pipe");
  }

  Comparison result;
  std::string first_difference;
  Bytes x;
  Bytes y;
  std::vector<Box> pending{{shape}};
  while (result.size < header.count()) {
    Box box = pending.back();
    pending.pop_back();
    while (product(box.extents) > settings.tile_size) {
      pending.push_back(box.split(transposes && lead.can_seek));
    }
    (transposes && &a != &lead ? read_transposed : read_box)(a, shape, box, x);
    (transposes && &b != &lead ? read_transposed : read_box)(b, shape, box, y);
    const auto index_of = [&](std::size_t k) {
      const std::uint64_t index = box.offset(k, logical_strides);
      if (result.equal() || index < result.first) {
        first_difference = "At " + place_text(index, header.shape) + ", A has " +
                           element_text(type, &x[k * type.size]) + " and B has " +
                           element_text(type, &y[k * type.size]) + '\n';
      }
      return index;
    };
    detail::tally(result, type.format(), x.data(), y.data(), product(box.extents), index_of);
    if (settings.progress) settings.progress(result.size, header.count());
  }
  a.finish();
  b.finish();
  const std::string outcome = result.equal() ? "equal: " : "different: ";
  return {result.equal(), files + first_difference + outcome + to_string(result) + '\n'};
}

}  // namespace krng::cli
