/// @file
/// `Comparison`, the result of `compare`. This header does not need Kokkos.
#ifndef KRNG_ALGORITHMS_COMPARISON_HPP
#define KRNG_ALGORITHMS_COMPARISON_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace krng {

/// How two arrays differ, as `compare` reports it.
///
/// Two elements are equal if their bits are. So 0 and -0 differ, and a NaN equals its copy.
///
/// @requires Nothing.
/// @cost It is five integers and a flag.
/// @fails Never.
///
/// ```cpp
/// const Kokkos::View<int*> zeros("zeros", 10);
/// const Kokkos::View<int*> threes("threes", 10);
/// Kokkos::deep_copy(threes, 3);
/// const krng::Comparison result = krng::compare(zeros, threes);
/// assert(result.differing == 10 && result.max_ulp == 3);
/// assert(to_string(result) == "10 of 10 values differ, the first at index 0, by at most 3 ulp");
/// ```
struct Comparison {
  std::uint64_t size = 0;       ///< The number of elements compared.
  std::uint64_t differing = 0;  ///< The number of elements that differ.
  std::uint64_t first = 0;      ///< The row-major index of the first that differs, if any does.
  /// The largest distance between two matching elements, in steps from one value of the type to the
  /// next. For integers that is their difference. For complex numbers and arrays it is the largest
  /// distance among the parts.
  std::uint64_t max_ulp = 0;
  /// The number of elements that differ where one side is a NaN. A NaN has no distance from
  /// anything, so it does not count towards `max_ulp`.
  std::uint64_t with_nan = 0;
  /// It is false for structs, whose members are not known. `max_ulp` and `with_nan` are then 0.
  bool has_distance = true;

  /// Whether all the bits are the same.
  [[nodiscard]] bool equal() const { return differing == 0; }
};

/// Describes a Comparison in one line, such as "all 600 values are equal", for a test's message.
inline std::string to_string(const Comparison& comparison) {
  const std::string size = std::to_string(comparison.size);
  if (comparison.equal()) return "all " + size + " values are equal";
  std::string text = std::to_string(comparison.differing) + " of " + size +
                     " values differ, the first at index " + std::to_string(comparison.first);
  if (!comparison.has_distance) return text;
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
  bool has_distance = true;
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

/// Raises max_ulp to the distance between two scalars that differ. Returns false instead if either
/// is a NaN. It works on their bits, so that -ffast-math cannot hide a NaN.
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

/// Compares `count` elements of each array and adds the outcome to `result`. The elements may come
/// in any order, since index_of(k) gives the row-major index of the k-th.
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
      if (format.has_distance && !widen_distance(format, x, y, result.max_ulp)) has_nan = true;
    }
    if (!differs) continue;
    const std::uint64_t index = index_of(k);
    if (result.differing++ == 0 || index < result.first) result.first = index;
    if (has_nan) ++result.with_nan;
  }
}

}  // namespace detail
}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
