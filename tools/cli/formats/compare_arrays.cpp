#include "compare_arrays.hpp"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "input.hpp"
#include "text_dump.hpp"

namespace krng::cli {
namespace {

using Bytes = std::vector<unsigned char>;

Shape reversed(const Shape& shape) { return {shape.rbegin(), shape.rend()}; }

Shape row_major_strides(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (std::size_t d = shape.size() - 1; d > 0; --d) strides[d - 1] = strides[d] * shape[d];
  return strides;
}

/// A rectangular part of an array.
struct Box {
  Shape origin;
  Shape extents;

  /// Where the box's k-th element, counted in row-major order, lies in an array of those strides.
  [[nodiscard]] std::uint64_t offset(std::uint64_t k, const Shape& strides) const {
    std::uint64_t result = 0;
    for (std::size_t d = extents.size() - 1; d > 0; --d) {
      result += (origin[d] + k % extents[d]) * strides[d];
      k /= extents[d];
    }
    return result + (origin[0] + k) * strides[0];
  }
};

/// The length of a run: of a box's elements that follow each other in a row-major array.
std::uint64_t run_length(const Shape& extents, const Shape& shape) {
  std::uint64_t run = 1;
  for (std::size_t d = shape.size(); d-- > 0;) {
    run *= extents[d];
    if (extents[d] < shape[d]) break;
  }
  return run;
}

/// The extents of a tile, the box of at most `size` elements that is compared at a time. A tile is
/// one run of a row-major file or, with `for_both_orders`, has long runs in column-major order too.
Shape choose_tile(const Shape& shape, bool for_both_orders, std::uint64_t size) {
  Shape tile(shape.size(), 1);
  while (tile != shape && 2 * product(tile) <= size) {
    const bool at_front =
        for_both_orders && run_length(reversed(tile), reversed(shape)) < run_length(tile, shape);
    std::size_t d = at_front ? 0 : shape.size() - 1;
    while (tile[d] == shape[d]) d = at_front ? d + 1 : d - 1;
    tile[d] = std::min(2 * tile[d], shape[d]);
  }
  return tile;
}

/// Moves to the next tile in row-major order, and returns false after the last.
bool advance(Shape& origin, const Shape& tile, const Shape& shape) {
  for (std::size_t d = shape.size(); d-- > 0;) {
    origin[d] += tile[d];
    if (origin[d] < shape[d]) return true;
    origin[d] = 0;
  }
  return false;
}

/// Reads a box of a file that is row-major in `shape`.
void read_box(ArrayReader& reader, const Shape& shape, const Box& box, Bytes& out) {
  const Shape strides = row_major_strides(shape);
  const std::uint64_t count = product(box.extents);
  const std::uint64_t run = run_length(box.extents, shape);
  for (std::uint64_t k = 0; k < count; k += run) {
    reader.read(box.offset(k, strides), run, &out[k * reader.header().type.size]);
  }
}

/// Gives what read_box gives, but from a file that is column-major in `shape`.
void read_transposed(ArrayReader& reader, const Shape& shape, const Box& box, Bytes& scratch,
                     Bytes& out) {
  read_box(reader, reversed(shape), {reversed(box.origin), reversed(box.extents)}, scratch);
  const std::size_t size = reader.header().type.size;
  const Shape strides = reversed(row_major_strides(reversed(box.extents)));
  const Box whole{Shape(shape.size(), 0), box.extents};
  const std::uint64_t count = product(box.extents);
  const std::uint64_t row = box.extents.back();
  for (std::uint64_t k = 0; k < count; k += row) {
    const std::uint64_t start = whole.offset(k, strides);
    for (std::uint64_t j = 0; j < row; ++j) {
      std::memcpy(&out[(k + j) * size], &scratch[(start + j * strides.back()) * size], size);
    }
  }
}

/// Compares tile by tile, in the order in which `lead` is stored, so that `lead` may be a pipe.
ArrayComparison walk(ArrayReader& lead, ArrayReader& other, const CompareSettings& settings) {
  const ArrayHeader& header = lead.header();
  Shape shape;
  for (const std::uint64_t extent : header.shape) {
    if (extent != 1) shape.push_back(extent);
  }
  if (shape.empty()) shape.push_back(1);
  Shape logical_strides = row_major_strides(shape);
  if (header.fortran_order) {
    shape = reversed(shape);
    logical_strides = reversed(logical_strides);
  }
  const bool transposes = header.fortran_order != other.header().fortran_order && shape.size() > 1;
  if (transposes && !other.can_seek()) {
    throw InputError(
        "one array is in C order and the other in Fortran order, so one of them must be a .npy "
        "file and not a pipe");
  }

  const Shape tile = choose_tile(shape, transposes && lead.can_seek(), settings.tile_size);
  const std::size_t size = header.type.size;
  Bytes a(product(tile) * size);
  Bytes b(a.size());
  Bytes scratch(transposes ? a.size() : 0);
  ArrayComparison result;
  Box box{Shape(shape.size(), 0), tile};
  do {
    for (std::size_t d = 0; d < shape.size(); ++d) {
      box.extents[d] = std::min(tile[d], shape[d] - box.origin[d]);
    }
    read_box(lead, shape, box, a);
    if (transposes) {
      read_transposed(other, shape, box, scratch, b);
    } else {
      read_box(other, shape, box, b);
    }
    const auto index_of = [&](std::size_t k) {
      const std::uint64_t index = box.offset(k, logical_strides);
      if (result.counts.equal() || index < result.counts.first) {
        result.first_a = element_text(header.type, &a[k * size]);
        result.first_b = element_text(header.type, &b[k * size]);
      }
      return index;
    };
    detail::tally(result.counts, header.type.format(), a.data(), b.data(), product(box.extents),
                  index_of);
    if (settings.progress) settings.progress(result.counts.size, header.count());
  } while (advance(box.origin, tile, shape));
  return result;
}

}  // namespace

ArrayComparison compare_arrays(ArrayReader& a, ArrayReader& b, const CompareSettings& settings) {
  ArrayComparison result;
  if (a.header().count() > 0) {
    const bool b_leads = !b.can_seek();
    result = b_leads ? walk(b, a, settings) : walk(a, b, settings);
    if (b_leads) std::swap(result.first_a, result.first_b);
  }
  a.finish();
  b.finish();
  return result;
}

}  // namespace krng::cli
