// The result of comparing two arrays bit for bit, and how it is tallied. It needs no Kokkos.
#ifndef KRNG_ALGORITHMS_COMPARISON_HPP
#define KRNG_ALGORITHMS_COMPARISON_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace krng {

/// Elements are equal if their bits are: 0 and -0 differ, and a NaN equals its copy.
struct Comparison {
  std::uint64_t size = 0;       // elements compared
  std::uint64_t differing = 0;  // elements that differ
  std::uint64_t first = 0;      // the row-major index of the first of them, if there is one
  /// The largest distance, in steps from one value of the type to the next. For integers that is
  /// their difference, and for complex numbers and arrays the largest among the parts.
  std::uint64_t max_ulp = 0;
  std::uint64_t with_nan = 0;  // elements that differ in a NaN, which has no distance

  [[nodiscard]] bool equal() const { return differing == 0; }
};

/// One line for a test's message.
inline std::string to_string(const Comparison& comparison) {
  const std::string size = std::to_string(comparison.size);
  if (comparison.equal()) return "all " + size + " values are equal";
  std::string text = std::to_string(comparison.differing) + " of " + size +
                     " values differ, the first at index " + std::to_string(comparison.first);
  if (comparison.with_nan < comparison.differing || comparison.max_ulp > 0) {
    text += ", by at most " + std::to_string(comparison.max_ulp) + " ulp";
  }
  if (comparison.with_nan > 0) text += "; " + std::to_string(comparison.with_nan) + " with a NaN";
  return text;
}

namespace detail {

/// An element is `parts` scalars of 1, 2, 4 or 8 bytes in the machine's byte order.
struct ElementFormat {
  std::size_t scalar_size;
  bool is_signed;
  int precision;  // the significant bits of an IEEE 754 type; 0 for an integer
  std::size_t parts;
};

template <class Word>
std::uint64_t load_as(const unsigned char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

inline std::uint64_t load_scalar(const unsigned char* bytes, std::size_t size) {
  if (size == 8) return load_as<std::uint64_t>(bytes);
  if (size == 4) return load_as<std::uint32_t>(bytes);
  return size == 2 ? load_as<std::uint16_t>(bytes) : *bytes;
}

/// Takes two scalars that differ. Works on bits, so that -ffast-math cannot hide a NaN, and returns
/// false for one.
inline bool widen_distance(const ElementFormat& format, std::uint64_t a, std::uint64_t b,
                           std::uint64_t& max_ulp) {
  const std::uint64_t sign = std::uint64_t{1} << (8 * format.scalar_size - 1);
  if (format.precision > 0) {
    const std::uint64_t infinity = sign - (std::uint64_t{1} << (format.precision - 1));
    if ((a & ~sign) > infinity || (b & ~sign) > infinity) return false;
    a = (a & sign) != 0 ? sign - (a ^ sign) : sign + a;
    b = (b & sign) != 0 ? sign - (b ^ sign) : sign + b;
  } else if (format.is_signed) {
    a ^= sign;
    b ^= sign;
  }
  const std::uint64_t distance = a < b ? b - a : a - b;
  if (distance > max_ulp) max_ulp = distance;
  return true;
}

/// Adds `count` elements of each array, in any order; index_of(k) is the k-th one's logical index.
template <class IndexOf>
void tally(Comparison& result, const ElementFormat& format, const unsigned char* a,
           const unsigned char* b, std::size_t count, const IndexOf& index_of) {
  result.size += count;
  if (std::memcmp(a, b, count * format.parts * format.scalar_size) == 0) return;
  for (std::size_t k = 0; k < count; ++k) {
    bool differs = false;
    bool has_nan = false;
    for (std::size_t part = 0; part < format.parts; ++part) {
      const std::size_t offset = (k * format.parts + part) * format.scalar_size;
      const std::uint64_t x = load_scalar(a + offset, format.scalar_size);
      const std::uint64_t y = load_scalar(b + offset, format.scalar_size);
      if (x == y) continue;
      differs = true;
      if (!widen_distance(format, x, y, result.max_ulp)) has_nan = true;
    }
    if (!differs) continue;
    const std::uint64_t index = index_of(k);
    if (result.differing++ == 0 || index < result.first) result.first = index;
    if (has_nan) ++result.with_nan;
  }
}

}  // namespace detail
}  // namespace krng

#endif
