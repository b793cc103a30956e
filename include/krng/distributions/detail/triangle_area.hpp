// The weights of a piecewise linear density's triangles.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_TRIANGLE_AREA_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_TRIANGLE_AREA_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/math/detail/underflow.hpp>
#include <krng/math/detail/whole_range.hpp>

namespace krng::detail {

/// The exponent of an area of zero, which is below that of any other.
inline constexpr int no_area = -10000;

/// A width times a height, with its own exponent, so that it can neither overflow nor underflow. A
/// subnormal width counts as zero, as it would under flush-to-zero.
template <class Width, class Height>
KRNG_FORCEINLINE Scaled<double> triangle_area(Real<Width> width, Height height) {
  if (flush(width) == 0 || magnitude_bits(height) == 0) return {1, no_area};
  const Scaled<Width> a = unpack(width.value());
  const Scaled<Height> b = unpack(height);
  return {Real<double>(a.value) * Real<double>(b.value), a.exponent + b.exponent};
}

}  // namespace krng::detail

#endif
