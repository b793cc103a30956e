// Chooses the target that this pass of the compiler is for. A GPU compiler makes one pass for the
// host and one for the device. No header outside this folder asks which backend it is built for.
//
// A target's file defines the class krng::detail::Target, with
//
//   - the arithmetic of one lane, which ../detail/lanes.hpp describes;
//   - hide_word(w), which returns w, and keeps an optimiser that would otherwise go wrong from
//     seeing where w came from;
//   - multiply_wide(a, b), the full product of two 32-bit words;
//   - localise_key(key, counter...), which returns a Philox key, and keeps the compiler from
//     computing its round keys early if the target has too few registers to hold them;
//   - on a device, abort(message) and thread_in_launch();
//
// and these macros, which stand before a loop:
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
#else
#include <krng/base/target/host.hpp>
#endif

// Put before a function template that may be given a host-only type, such as std::mt19937. Both of
// nvcc's passes need it.
#ifdef __NVCC__
#define KRNG_MAY_CALL_HOST_CODE _Pragma("nv_exec_check_disable")
#else
#define KRNG_MAY_CALL_HOST_CODE
#endif

// Put before a host function to inline the calls that it makes itself. GCC needs no such help, and
// its attribute of this name would inline everything that those calls reach.
#ifdef __clang__
#define KRNG_INLINE_OWN_CALLS [[gnu::flatten]]
#else
#define KRNG_INLINE_OWN_CALLS
#endif

#endif
