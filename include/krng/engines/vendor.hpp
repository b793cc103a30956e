#ifndef KRNG_ENGINES_VENDOR_HPP
#define KRNG_ENGINES_VENDOR_HPP

namespace krng {

/// Whose words an engine gives, where the two libraries differ. hipRAND is cuRAND on an NVIDIA GPU
/// and rocRAND on an AMD one.
enum class Vendor { curand, rocrand };

}  // namespace krng

#endif
