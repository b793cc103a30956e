/// @file
/// `Resampling` names the schemes of `resample`.
#ifndef KRNG_ALGORITHMS_RESAMPLING_HPP
#define KRNG_ALGORITHMS_RESAMPLING_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>

namespace krng {

/// The schemes by which `resample` chooses `m` ancestors.
///
/// Each item owns a share of the unit interval in proportion to its weight. A scheme places `m`
/// points in that interval, and ancestor `j` is the item that owns point `j`.
enum class Resampling : std::uint8_t {
  /// Point `j` is `(j + u) / m`, with one uniform `u` for all. The ancestors are in rising order,
  /// and the number of times that an item is chosen is within one of its expected number.
  systematic,
  /// Point `j` is `(j + u) / m`, with its own uniform `u`. The ancestors are in rising order.
  stratified,
  /// Each point is uniform on the whole interval. The ancestors are independent, and they are the
  /// first `m` of those that a longer View would get.
  multinomial,
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
