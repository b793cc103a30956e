// Chooses the target, which is the kind of processor that this pass of the compiler makes code for.
// A GPU compiler makes one pass for the host and one for the device. No header outside this folder
// asks which backend it is built for.
//
// A target's file defines the class krng::detail::Target, with
//
//   - the arithmetic of one lane, which ../detail/lanes.hpp describes;
//   - hide_word(w), which returns w. Where fast-math could remove a test on the bits of a real, it
//     also hides from the optimiser where w came from;
//   - multiply_wide(a, b), the full product of two 32-bit words;
//   - nearest_integer(x), the 64-bit integer nearest to a double below 2^62 in size, with ties to
//     even. For any other x, a CPU gives an integer of at least that size;
//   - trailing_zeros(w), the number of zeros below the lowest set bit of a 64-bit word;
//   - address_bits(p), the low 32 bits of an object's address, or always 0 for an object that
//     taking its address might keep out of a GPU's registers;
//   - localise_key(key, counter...), which returns a Philox key, and keeps the compiler from
//     computing its round keys early if the target has too few registers to hold them;
//   - reciprocal_in_range(x), which is 1 / x for |x| in [2^-120, 2^120];
//   - if it has fast instructions that handle NaN and subnormal numbers under any flags:
//       - the macro KRNG_HAS_IEEE_INSTRUCTIONS;
//       - is_smaller(x, limit), which is |x| < limit for a float;
//       - c_floor, c_round, c_min and c_max, which are C's functions, except that -0 is below +0
//         and every NaN that they return has the same bits;
//   - on a device, abort(message) and thread_in_launch();
//   - if an atomic addition is slower when it returns the old value, the macro
//     KRNG_HAS_SLOW_FETCH_ADD, and ticks(), which reads a clock;
//   - if it has a cheaper way to hide a constant, hide_constant(x) and the attribute
//     KRNG_IF_CONSTANT(x), which enables an overload only for a constant x;
//
// A CPU may also have the vectors of host_vectors.hpp. Every target has these macros, which stand
// before a loop:
//
//   KRNG_UNROLL             for a constant count over arrays that must stay in registers
//   KRNG_UNROLL_WITH_BREAK  the same for a loop that may end early
//   KRNG_DO_NOT_UNROLL      for a loop that a device must not spend registers on
#ifndef KRNG_BASE_TARGET_CURRENT_HPP
#define KRNG_BASE_TARGET_CURRENT_HPP

#if defined(__CUDA_ARCH__)
#include <krng/base/target/cuda.hpp>
#elif defined(__HIP_DEVICE_COMPILE__)
#include <krng/base/target/hip.hpp>
#elif defined(__SYCL_DEVICE_ONLY__)
#include <krng/base/target/sycl.hpp>
#else
#include <krng/base/target/host.hpp>
#endif

namespace krng::detail {
/// The parameter type for a function named sqrt. In SYCL code it is a reference, because Intel's
/// compiler replaces any sqrt that takes a float by value with an approximate root. Elsewhere it is
/// a value, because nvcc's kernels cannot take a reference to a user's constexpr variable.
#ifdef __SYCL_DEVICE_ONLY__
template <class T>
using Parameter = const T&;
#else
template <class T>
using Parameter = T;
#endif
}  // namespace krng::detail

// The shape of a launch. The host's pass and the device's must see the same values, so these depend
// on the compiler and not on the target.
namespace krng::detail {
#ifdef __HIP__
/// For Kokkos::LaunchBounds. Without a bound, a kernel is built for blocks of 1024 threads, which
/// leaves each too few registers on an AMD GPU.
inline constexpr unsigned most_block_threads = 256;
/// A multiple of the number of threads that store together: a wavefront has 32 or 64.
inline constexpr unsigned warp_threads = 64;
/// How many Philox blocks a fill may draw in one unrolled loop body. The compiler for gfx1100
/// interleaves them all, and runs out of registers if there are more.
inline constexpr unsigned most_unrolled_blocks = 4;
#else
inline constexpr unsigned most_block_threads = 0;  // no bound
inline constexpr unsigned warp_threads = 32;
inline constexpr unsigned most_unrolled_blocks = 16;
#endif
}  // namespace krng::detail

// The execution space whose teams can scan and broadcast no more than 8 bytes a thread.
#if defined(KOKKOS_ENABLE_CUDA)
#define KRNG_SPACE_WITH_SMALL_TEAM_BUFFER Kokkos::Cuda
#elif defined(KOKKOS_ENABLE_HIP)
#define KRNG_SPACE_WITH_SMALL_TEAM_BUFFER Kokkos::HIP
#endif

namespace krng::detail {
/// Whether a team may reduce inside a parallel_reduce. With Kokkos 5.0.2 and SYCL on Intel's
/// runtime for CPUs, that gives wrong sums.
#ifdef KOKKOS_ENABLE_SYCL
inline constexpr bool can_nest_reductions = false;
#else
inline constexpr bool can_nest_reductions = true;
#endif
}  // namespace krng::detail

// Put before a function template that may be given a host-only type, such as std::mt19937. Both of
// nvcc's passes need it.
#ifdef __NVCC__
#define KRNG_MAY_CALL_HOST_CODE _Pragma("nv_exec_check_disable")
#else
#define KRNG_MAY_CALL_HOST_CODE
#endif

// These macros keep a sampler out of scratch memory, which is an AMD GPU's slow stack.
//
// - KRNG_SAMPLER_FUNCTION marks a long function. HIP inlines it, since a real call would pass the
//   engine on the stack.
// - KRNG_RARE_FUNCTION marks code that seldom runs. HIP inlines that too, and the other targets
//   keep it out of line.
// - KRNG_UNROLL_IF_SHORT unrolls a loop over a short array, so that the array can stay in
//   registers.
#ifdef __HIP_DEVICE_COMPILE__
#define KRNG_SAMPLER_FUNCTION KOKKOS_FUNCTION __attribute__((always_inline))
#define KRNG_RARE_FUNCTION KRNG_SAMPLER_FUNCTION
#define KRNG_UNROLL_IF_SHORT _Pragma("unroll 4")
#else
#define KRNG_SAMPLER_FUNCTION KOKKOS_FUNCTION
#define KRNG_RARE_FUNCTION KOKKOS_FUNCTION __attribute__((noinline, cold))
#define KRNG_UNROLL_IF_SHORT
#endif

// Declares a function's array of constant doubles. An NVIDIA GPU takes two instructions to make a
// double from a literal, and one to read it from constant memory. That speeds up a loop of normal
// values by a ninth. Without `used`, the compiler would turn the array back into literals.
#ifdef __CUDA_ARCH__
#define KRNG_COEFFICIENTS __attribute__((used)) static __constant__ double
#else
#define KRNG_COEFFICIENTS constexpr double
#endif

// Put before a host function to make Clang inline the calls in its body. GCC does not need it, and
// GCC's `flatten` would also inline everything that those calls call in turn.
#ifdef __clang__
#define KRNG_INLINE_OWN_CALLS [[gnu::flatten]]
#else
#define KRNG_INLINE_OWN_CALLS
#endif

#endif
