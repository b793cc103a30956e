// A model of an AMD GPU, on which the host runs HIP's optimised device code. docs/hip.md says what
// it shows and what it cannot.
#ifndef KRNG_UNIT_TESTS_INTEGRATION_PORTABILITY_HIP_MODEL_MODEL_HPP
#define KRNG_UNIT_TESTS_INTEGRATION_PORTABILITY_HIP_MODEL_MODEL_HPP

#include <cstdint>

namespace krng::hip_model {

/// Which way the approximate instructions err. With `mixed`, the way and the size of the error
/// follow from a hash of the operand.
enum class Direction : std::uint8_t { down, up, mixed };

/// The errors are those that AMD's manual allows, times 2^bits_lost.
void set_errors(Direction direction, int bits_lost);

/// Loads the shared library that scripts/lib/hip_on_host.py has made of the device code. It throws
/// std::runtime_error, with the name, if the code calls an intrinsic that the model lacks.
void load_device_code(const char* path);

}  // namespace krng::hip_model

#endif
