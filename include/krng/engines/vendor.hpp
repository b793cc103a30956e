/// @file
/// Names the GPU vendors' libraries whose words krng can reproduce.
#ifndef KRNG_ENGINES_VENDOR_HPP
#define KRNG_ENGINES_VENDOR_HPP

#include <krng/base/detail/hide_min_max.hpp>

namespace krng {

/// The library whose words an engine or an adapter gives. cuRAND and rocRAND have engines of the
/// same names, but seed some of them differently. hipRAND is cuRAND on an NVIDIA GPU and rocRAND on
/// an AMD one.
enum class Vendor {
  /// NVIDIA's cuRAND.
  curand,
  /// AMD's rocRAND.
  rocrand
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
