// The target for SYCL device code. current.hpp says what a target provides.
//
// Intel's compiler uses fast-math by default, and no pragma turns all of it off. SPIR-V also has no
// equivalent of an empty asm statement that every runtime accepts. So each result is hidden by a
// bitwise or with a zero that no compiler can predict, which costs one integer instruction. An
// exclusive or would cancel where a value is hidden twice.
//
// SYCL promises correctly rounded quotients and roots only in double, so those of floats are
// computed in double. Rounding them twice gives the same result as rounding once (S. Figueroa,
// SIGNUM Newsletter 30(3), 1995).
#ifndef KRNG_BASE_TARGET_SYCL_HPP
#define KRNG_BASE_TARGET_SYCL_HPP

#ifdef __SYCL_DEVICE_ONLY__
#include <cstdint>
#include <krng/base/detail/ieee.hpp>
#include <krng/base/target/hidden_results.hpp>
#include <sycl/sycl.hpp>

#if !defined(__SPIR__) && !defined(__SPIRV__)
#error "krng's SYCL arithmetic is exact only in SPIR-V: use -fsycl-targets=spir64 or spir64_gen"
#endif

#define KRNG_UNROLL _Pragma("unroll")
#define KRNG_UNROLL_WITH_BREAK  // the compiler cannot, and warns
#define KRNG_DO_NOT_UNROLL _Pragma("unroll 1")

namespace krng::detail::spirv {

struct Target : HiddenResults<Target> {
  template <class T>
  KRNG_FORCEINLINE static T hide(T x) {
    return bit_cast<T>(hide_word(bit_cast<BitsOf<T>>(x)));
  }

  template <class T>
  KRNG_FORCEINLINE static T constant(T x) {
    return x;
  }

  template <class T>
  KRNG_FORCEINLINE static T div(T a, T b) {
#pragma clang fp reciprocal(off)
    return hide(static_cast<T>(hide(hide(double{a}) / hide(double{b}))));
  }

  /// It takes a reference for the reason given at Parameter, in current.hpp.
  template <class T>
  KRNG_FORCEINLINE static T sqrt(const T& x) {
    return hide(static_cast<T>(hide(__builtin_elementwise_sqrt(hide(double{x})))));
  }

  template <class T>
  KRNG_FORCEINLINE static T sqrt_in_range(T x) {
    return sqrt(x);
  }

  KRNG_FORCEINLINE static Product<std::uint32_t> multiply_wide(std::uint32_t a, std::uint32_t b) {
    return {multiply_high(a, b), a * b};
  }
  template <class Word>
  KRNG_FORCEINLINE static Word multiply_high(Word a, Word b) {
    return sycl::mul_hi(a, b);
  }

  template <class Word>
  KRNG_FORCEINLINE static Word hide_word(Word word) {
    // No launch has 2^21 groups in all three dimensions, so the shift gives zero, but a compiler
    // cannot know that. The negation keeps it from knowing that even the high bits are zero.
    const auto groups = sycl::ext::oneapi::this_work_item::get_nd_item<3>().get_group_range();
    return word | (0 - static_cast<Word>((groups[0] & groups[1] & groups[2]) >> 21));
  }

  /// Under NDEBUG, Kokkos::abort only prints, and the kernel would go on with the bad value.
  KRNG_FORCEINLINE static void abort(const char* message) { __assert_fail(message, " ", 0, " "); }

  KRNG_FORCEINLINE static std::uint32_t thread_in_launch() {
    return sycl::ext::oneapi::this_work_item::get_nd_item<3>().get_global_linear_id();
  }
};

}  // namespace krng::detail::spirv

namespace krng::detail {
using spirv::Target;
}
#endif

#endif
