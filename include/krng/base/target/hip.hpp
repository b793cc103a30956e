// The target for HIP device code. current.hpp says what a target provides.
//
// HIP's _rn intrinsics are plain operators or uncorrected instructions, so results pass through a
// register barrier, and division and square root are spelled out as Markstein's iterations
// (P. Markstein, IA-64 and Elementary Functions, 2000). Float goes through double, where the second
// rounding of a quotient or a root is harmless (S. Figueroa, SIGNUM Newsletter 30(3), 1995).
#ifndef KRNG_BASE_TARGET_HIP_HPP
#define KRNG_BASE_TARGET_HIP_HPP

#ifdef __HIP_DEVICE_COMPILE__
#include <Kokkos_Abort.hpp>
#include <cstdint>
#include <krng/base/detail/ieee.hpp>

#define KRNG_UNROLL _Pragma("unroll")
#define KRNG_UNROLL_WITH_BREAK  // the compiler cannot, and warns
#define KRNG_DO_NOT_UNROLL _Pragma("unroll 1")

namespace krng::detail::hip {

struct Target {
  static constexpr bool may_lack_fma = false;

  template <class T>
  KRNG_FORCEINLINE static T hide(T x) {
    asm("" : "+v"(x));
    return x;
  }

  template <class T>
  KRNG_FORCEINLINE static T constant(T x) {
    return hide(x);
  }

  template <class T>
  KRNG_FORCEINLINE static T add(T a, T b) {
    return hide(a + b);
  }
  template <class T>
  KRNG_FORCEINLINE static T sub(T a, T b) {
    return hide(a - b);
  }
  template <class T>
  KRNG_FORCEINLINE static T mul(T a, T b) {
    return hide(a * b);
  }

  template <class T>
  KRNG_FORCEINLINE static T fusable_mul(T a, T b) {
    return mul(a, b);
  }

  KRNG_FORCEINLINE static float fma(float a, float b, float c) {
    return hide(__builtin_fmaf(a, b, c));
  }
  KRNG_FORCEINLINE static double fma(double a, double b, double c) {
    return hide(__builtin_fma(a, b, c));
  }

  template <class T>
  KRNG_FORCEINLINE static T native_fma(T a, T b, T c) {
    return fma(a, b, c);
  }

  KRNG_FORCEINLINE static double div(double a, double b) {
    bool unused = false;
    bool rescale = false;
    const double denominator = hide(__builtin_amdgcn_div_scale(a, b, false, &unused));
    const double numerator = hide(__builtin_amdgcn_div_scale(a, b, true, &rescale));
    double reciprocal = hide(__builtin_amdgcn_rcp(denominator));
    reciprocal = fma(reciprocal, fma(-denominator, reciprocal, 1.0), reciprocal);
    reciprocal = fma(reciprocal, fma(-denominator, reciprocal, 1.0), reciprocal);
    const double quotient = mul(numerator, reciprocal);
    const double remainder = fma(-denominator, quotient, numerator);
    const double rounded =
        hide(__builtin_amdgcn_div_fmas(remainder, reciprocal, quotient, rescale));
    return hide(__builtin_amdgcn_div_fixup(rounded, b, a));
  }
  KRNG_FORCEINLINE static float div(float a, float b) {
    return hide(static_cast<float>(div(hide(double{a}), hide(double{b}))));
  }

  KRNG_FORCEINLINE static double sqrt_in_range(double x) {
    const double reciprocal = hide(__builtin_amdgcn_rsq(x));
    double root = mul(x, reciprocal);
    double half_reciprocal = mul(reciprocal, 0.5);
    const double error = fma(-half_reciprocal, root, 0.5);
    root = fma(root, error, root);
    half_reciprocal = fma(half_reciprocal, error, half_reciprocal);
    root = fma(fma(-root, root, x), half_reciprocal, root);
    return fma(fma(-root, root, x), half_reciprocal, root);
  }
  KRNG_FORCEINLINE static float sqrt_in_range(float x) {
    return hide(static_cast<float>(sqrt_in_range(hide(double{x}))));
  }

  KRNG_FORCEINLINE static double sqrt(double x) {
    if (!is_positive(x)) return x;  // zero and infinity are their own roots
    const bool tiny = bit_cast<std::uint64_t>(x) < power_of_two_bits<double, -700>;
    const double root = sqrt_in_range(mul(x, hide(tiny ? 0x1p400 : 1.0)));
    return mul(root, hide(tiny ? 0x1p-200 : 1.0));
  }
  KRNG_FORCEINLINE static float sqrt(float x) { return is_positive(x) ? sqrt_in_range(x) : x; }

  template <class T>
  KRNG_FORCEINLINE static T min(T a, T b) {
    return hide(a < b ? a : b);
  }

  template <int bit, class T>
  KRNG_FORCEINLINE static void swap_if_set(BitsOf<T> w, T& a, T& b) {
    const bool set = ((w >> bit) & 1U) != 0;
    const T old_a = a;
    a = hide(set ? b : a);
    b = hide(set ? old_a : b);
  }

  KRNG_FORCEINLINE static float from_unsigned(std::uint32_t w) {
    return hide(static_cast<float>(w));
  }
  KRNG_FORCEINLINE static double from_unsigned(std::uint64_t w) {
    return hide(static_cast<double>(w));
  }

  KRNG_FORCEINLINE static float from_signed(std::uint32_t w) {
    return hide(static_cast<float>(static_cast<std::int32_t>(w)));
  }
  KRNG_FORCEINLINE static double from_signed(std::uint64_t w) {
    return hide(static_cast<double>(static_cast<std::int64_t>(hide(w))));
  }

  KRNG_FORCEINLINE static Product<std::uint32_t> multiply_wide(std::uint32_t a, std::uint32_t b) {
    const std::uint64_t product = std::uint64_t{a} * b;
    return {static_cast<std::uint32_t>(product >> 32), static_cast<std::uint32_t>(product)};
  }
  KRNG_FORCEINLINE static std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
    return multiply_wide(a, b).high;
  }
  KRNG_FORCEINLINE static std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::uint64_t>((static_cast<Wide>(a) * b) >> 64);
  }

  template <class Word>
  KRNG_FORCEINLINE static Word hide_word(Word word) {
    return hide(word);
  }

  KRNG_FORCEINLINE static std::uint64_t localise_key(std::uint64_t key, std::uint32_t,
                                                     std::uint32_t) {
    return key;
  }

  KRNG_FORCEINLINE static void abort(const char* message) { Kokkos::abort(message); }

  static __device__ std::uint32_t thread_in_launch() {
    const std::uint32_t block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x +
           threadIdx.x;
  }

 private:
  /// Finite and above zero.
  template <class T>
  KRNG_FORCEINLINE static bool is_positive(T x) {
    return hide(bit_cast<BitsOf<T>>(x)) - 1 < Ieee<T>::exponent_mask - 1;
  }
};

}  // namespace krng::detail::hip

namespace krng::detail {
using hip::Target;
}
#endif

#endif
