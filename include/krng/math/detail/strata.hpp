#ifndef KRNG_MATH_DETAIL_STRATA_HPP
#define KRNG_MATH_DETAIL_STRATA_HPP

#include <cstdint>
#include <krng/base/target/current.hpp>

namespace krng::detail {

/// The unit interval, cut into `count` equal parts. A point in it is a 64-bit integer that counts
/// units of 2^-64.
class Strata {
 public:
  /// Finds the parts' width, floor((2^128 - 1) / count), by long division. The count is from 1 to
  /// 2^63.
  KRNG_FORCEINLINE explicit Strata(std::uint64_t count) : high_(UINT64_MAX / count) {
    std::uint64_t remainder = UINT64_MAX % count;
    KRNG_DO_NOT_UNROLL
    for (int bit = 0; bit < 64; ++bit) {
      remainder = 2 * remainder + 1;
      const bool fits = remainder >= count;
      low_ = 2 * low_ + (fits ? 1 : 0);
      remainder -= fits ? count : 0;
    }
  }

  /// Returns the point (part + offset / 2^64) / count, rounded down by less than 5 units. The
  /// result never decreases when either argument grows.
  [[nodiscard]] KRNG_FORCEINLINE std::uint64_t point(std::uint64_t part,
                                                     std::uint64_t offset) const {
    return part * high_ + Target::multiply_high(part, low_) + Target::multiply_high(offset, high_);
  }

 private:
  std::uint64_t high_;
  std::uint64_t low_ = 0;
};

}  // namespace krng::detail

#endif
