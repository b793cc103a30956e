// How a ReproducibleSum splits its terms among its slices. The core's SIMD kernels share this code.
// Their flags make a plain double exact, which lets the compiler vectorise it. Inline code uses a
// Real<double>.
#ifndef KRNG_SUMS_DETAIL_SLICES_HPP
#define KRNG_SUMS_DETAIL_SLICES_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/ieee.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <type_traits>

namespace krng::detail {

/// A *limit* is the least exponent field that is too large for a sum's top slice.
template <class T>
struct Slices {
  static constexpr int width = 52;
  static constexpr int count = Ieee<T>::is_float ? 2 : 3;

  /// The lowest limit that takes a finite term with this exponent field.
  KRNG_FORCEINLINE static std::uint32_t limit_for(std::uint32_t field) {
    constexpr std::uint32_t lowest = Ieee<T>::fraction_bits;  // its slices reach below all values
    constexpr std::uint32_t highest = 2 * Ieee<T>::bias;
    return highest + 1 - (highest - (field < lowest ? lowest : field)) / width * width;
  }

  /// The exponent of the last place of the top slice.
  KRNG_FORCEINLINE static int top_unit(std::uint32_t limit) {
    return static_cast<int>(limit) - Ieee<T>::bias - (width - 1);
  }

  /// 1 over that place.
  KRNG_FORCEINLINE static double scale(std::uint32_t limit) {
    return Scaled<double>{1, -top_unit(limit)}.in_range();
  }

  /// Adds a term's part of each slice to that slice's word. The term is given in units of the top
  /// slice's last place, so its magnitude is below 2^51.
  template <class Wide>
  KRNG_FORCEINLINE static void split(Wide rest, std::int64_t (&words)[count]) {
    KRNG_UNROLL
    for (int k = 0; k < count; ++k) {
      // Adding this rounds `rest` to the slice's last place, and leaves the rounded part as an
      // integer in the low bits of `shifted`.
      const double rounder = k == 0 ? 0x1.8p52 : (k == 1 ? 0x1.8p0 : 0x1.8p-52);
      const Wide shifted = rest + rounder;
      auto bits = bit_cast<std::uint64_t>(shifted);
      // When one term is added at a time, GCC would update the words with overlapping vector loads
      // and stores, which stall. Plain doubles come in batches, and should be vectorised.
      if constexpr (!std::is_same_v<Wide, double>) {
        KOKKOS_IF_ON_HOST((bits = Target::in_integer_register(bits);))
      }
      words[k] += static_cast<std::int64_t>(bits - bit_cast<std::uint64_t>(rounder));
      rest -= shifted - rounder;
    }
  }
};

/// What must be known of some terms, before they can be split with no branch.
template <class T>
class TermRange {
 public:
  KRNG_FORCEINLINE void include(BitsOf<T> bits) {
    // The leading 32 bits of the magnitude, which are 0 only if it is.
    const auto top = static_cast<std::uint32_t>(bits >> (Ieee<T>::width - 32) & INT32_MAX) |
                     (!Ieee<T>::is_float && static_cast<std::uint32_t>(bits) != 0 ? 1U : 0U);
    largest_ = top > largest_ ? top : largest_;
    below_least_ = top - 1 < below_least_ ? top - 1 : below_least_;
  }

  /// Whether all are finite, and none is subnormal.
  [[nodiscard]] KRNG_FORCEINLINE bool is_ordinary() const {
    return largest_ >> shift <= 2 * Ieee<T>::bias && below_least_ >= (1U << shift) - 1;
  }

  /// The limit of a sum once it has taken these terms.
  [[nodiscard]] KRNG_FORCEINLINE std::uint32_t limit_after(std::uint32_t limit) const {
    const std::uint32_t field = largest_ >> shift;
    return field < limit ? limit : Slices<T>::limit_for(field);
  }

 private:
  static constexpr int shift = Ieee<T>::fraction_bits - (Ieee<T>::width - 32);

  std::uint32_t largest_ = 0;
  std::uint32_t below_least_ = UINT32_MAX;  // of those that are not 0
};

/// The totals of up to 1024 terms in the slices below a limit. A limit of 0 says that the terms are
/// not all ordinary, and must be added one at a time.
template <class T>
struct TermBatch {
  std::uint32_t limit = 0;
  std::int64_t words[Slices<T>::count] = {};
};

/// Splits `count` terms that lie `stride` apart, for a sum that has this limit so far.
template <class Wide, class T>
KRNG_FORCEINLINE TermBatch<T> split_terms(const T* terms, std::int64_t stride, int count,
                                          std::uint32_t limit) {
  TermRange<T> range;
  for (int i = 0; i < count; ++i) {
    const T term = terms[i * stride];
    range.include(std::is_same_v<Wide, double> ? bit_cast<BitsOf<T>>(term) : untrusted_bits(term));
  }
  if (!range.is_ordinary()) return {};
  TermBatch<T> batch{range.limit_after(limit)};
  const Wide scale = Slices<T>::scale(batch.limit);
  for (int i = 0; i < count; ++i) Slices<T>::split(Wide(terms[i * stride]) * scale, batch.words);
  return batch;
}

/// split_terms, as the core compiles it for each instruction set.
template <class T>
using TermKernel = TermBatch<T> (*)(const T* terms, std::int64_t stride, int count,
                                    std::uint32_t limit);

}  // namespace krng::detail

#endif
