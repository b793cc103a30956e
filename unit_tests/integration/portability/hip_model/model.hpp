// A model of an AMD GPU, on which the host runs HIP's optimised device code. docs/verification.md
// says what it shows and what it cannot.
//
// scripts/lib/check_hip.py compiles the kernels of all the digests to optimised LLVM IR for the
// GPU. It then compiles that IR for x86-64 without optimising it again, so the CPU runs what the
// GPU's optimiser produced. Each AMD intrinsic becomes a call into the model, and the check fails
// if the model lacks one. Kokkos' own HIP headers choose the grids and blocks, and launch the
// kernels through a stand-in for HIP's runtime.
//
// The model assumes the worst that the hardware is allowed to do:
//
// - Its approximate reciprocal and reciprocal root err by as much as AMD's RDNA3 instruction set
//   guide allows: 2^29 ulp in double and 1 ulp in float. The digests must be right in three runs:
//   with every error downwards, with every error upwards, and with errors of mixed sign and size.
// - A fourth run makes the errors 2^14 times as large. It must give wrong digests, which shows that
//   the check can fail.
// - The threads of a block run one at a time, from the last to the first, each as far as its next
//   barrier. So code gives wrong values if it relies on a wavefront (32 or 64 threads) moving in
//   step.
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
