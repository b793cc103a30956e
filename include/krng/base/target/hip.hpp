// The target for HIP device code. current.hpp says what a target provides.
//
// HIP's _rn intrinsics are no help: they are plain operators, or approximate instructions with no
// correction. So each result passes through an empty asm statement that hides it from the
// optimiser, and division and square root are written out here. Both round correctly for any
// approximation that AMD's manual allows, as the proofs below show.
//
// Some float quotients and roots are computed in double. Rounding those twice gives the same result
// as rounding once (S. Figueroa, SIGNUM Newsletter 30(3), 1995).
//
// The square root takes two stages.
//
// Newton's method gets next to the root. The hardware gives a guess y of 1 / sqrt(x), with a
// relative error e of at most 2^-23. The first estimate of the root is g = x y, and each step
// replaces g by g + (x - g^2) y / 2. A step turns a relative error d into about d e + d^2 / 2.
// Before the last rounding, the error is therefore below 2^-43 after float's one step, and below
// 2^-66 after double's two. Both are far less than half an ulp, so g is one of the two values on
// either side of the root. It may still be the farther one, since a root can lie within 2^-55 ulp
// of their midpoint.
//
// Tuckerman's test picks the nearer value. Let g and h be neighbouring values, a distance u apart.
// The square of their midpoint is g h + u^2 / 4. Both x and g h are multiples of u^2, so the root
// is above the midpoint exactly when x > g h. A fused multiply-add gives x - g h with the right
// sign. The code makes this test with each of g's two neighbours.
//
// The differences in both stages must not be subnormal, so `sqrt_in_range` takes only x from 2^-70
// to 2^100. The general `sqrt` scales a tiny x up first, and computes a float's root in double.
//
// To divide a by b, two Newton steps refine the hardware's guess r of 1 / b. The first estimate of
// the quotient is q = a r, and the result is q + (a - b q) r, rounded once.
//
// The result is right if the error before that rounding is less than the distance from a / b to the
// nearest midpoint between two doubles. With b scaled to an integer of 53 bits, that distance is at
// least 1 / (2 b) ulp. By Markstein's theorem, the error is smaller than that if r is the correctly
// rounded reciprocal. The bound has room to spare unless b is just below a power of two.
//
// For those divisors, then, r must be rounded correctly. But their reciprocals lie just above a
// midpoint, and a Newton step always falls short, here by up to 2^-92. It would round them down, so
// that 1 / (1 - 2^-53) would come out as 1. The second step therefore adds 2^-85, which is more
// than the shortfall and far less than an ulp.
#ifndef KRNG_BASE_TARGET_HIP_HPP
#define KRNG_BASE_TARGET_HIP_HPP

#ifdef __HIP_DEVICE_COMPILE__
#include <hip/hip_runtime.h>

#include <cstdint>
#include <krng/base/detail/ieee.hpp>
#include <krng/base/target/hidden_results.hpp>

#define KRNG_UNROLL _Pragma("unroll")
#define KRNG_UNROLL_WITH_BREAK  // the compiler cannot, and warns
#define KRNG_DO_NOT_UNROLL _Pragma("unroll 1")
#define KRNG_IF_CONSTANT(x) __attribute__((enable_if(__builtin_constant_p(x), "")))

namespace krng::detail::hip {

struct Target : HiddenResults<Target> {
  template <class T>
  KRNG_FORCEINLINE static T hide(T x) {
    asm("" : "+v"(x));
    return x;
  }

  /// Hides a constant in scalar registers. With hide(), the compiler would keep all of a kernel's
  /// constants in vector registers from its start to its end.
  template <class T>
  KRNG_FORCEINLINE static T hide_constant(T x) {
    asm("" : "+s"(x));
    return x;
  }

  /// A float constant is encoded in the instruction that uses it, so it needs no register.
  template <class T>
  KRNG_FORCEINLINE static T constant(T x) {
    return Ieee<T>::is_float ? x : hide_constant(x);
  }

  KRNG_FORCEINLINE static double div(double a, double b) {
    bool unused = false;
    bool rescale = false;
    const double denominator = hide(__builtin_amdgcn_div_scale(a, b, false, &unused));
    const double numerator = hide(__builtin_amdgcn_div_scale(a, b, true, &rescale));
    double reciprocal = hide(__builtin_amdgcn_rcp(denominator));
    reciprocal = fma(reciprocal, fma(-denominator, reciprocal, 1.0), reciprocal);
    // Newton's step falls short, and so would misround the reciprocal of a number just below a
    // power of two. The small addition makes up for that.
    reciprocal = fma(reciprocal, add(fma(-denominator, reciprocal, 1.0), 0x1p-85), reciprocal);
    const double quotient = mul(numerator, reciprocal);
    const double remainder = fma(-denominator, quotient, numerator);
    const double rounded =
        hide(__builtin_amdgcn_div_fmas(remainder, reciprocal, quotient, rescale));
    return hide(__builtin_amdgcn_div_fixup(rounded, b, a));
  }
  KRNG_FORCEINLINE static float div(float a, float b) {
    return hide(static_cast<float>(div(hide(double{a}), hide(double{b}))));
  }

  /// The hardware's guess has 23 good bits. One Newton step for float, or two for double, gives one
  /// of the two values on either side of the root, and nearest_root chooses between them.
  template <class T>
  KRNG_FORCEINLINE static T sqrt_in_range(T x) {
    const T reciprocal = hide(guess_reciprocal_root(x));
    const T half_reciprocal = mul(reciprocal, T{0.5});
    const auto step = [&](T root) { return fma(fma(-root, root, x), half_reciprocal, root); };
    const T root = step(mul(x, reciprocal));
    return nearest_root(x, Ieee<T>::is_float ? root : step(root));
  }

  KRNG_FORCEINLINE static double sqrt(double x) {
    if (!is_positive(x)) return x;  // zero and infinity are their own roots
    const bool tiny = bit_cast<std::uint64_t>(x) < power_of_two_bits<double, -700>;
    const double root = sqrt_in_range(mul(x, hide(tiny ? 0x1p400 : 1.0)));
    return mul(root, hide(tiny ? 0x1p-200 : 1.0));
  }
  KRNG_FORCEINLINE static float sqrt(float x) {
    return is_positive(x) ? hide(static_cast<float>(sqrt_in_range(hide(double{x})))) : x;
  }

  using HiddenResults::from_signed;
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

  /// Prints the message and stops the kernel. Kokkos::abort and printf both need a stack, which
  /// would give scratch memory to every kernel that checks anything. The library calls beneath
  /// printf need none once they are inlined, so this calls them directly.
  [[noreturn, gnu::noinline, gnu::flatten]] static __device__ void abort(const char* message) {
    std::uint64_t length = 0;
    while (message[length++] != 0) {
    }
    const auto report = __ockl_fprintf_append_string_n(__ockl_fprintf_stderr_begin(), "%s\n", 4, 0);
    __ockl_fprintf_append_string_n(report, message, length, 1);
    __builtin_trap();
  }

  static __device__ std::uint32_t thread_in_launch() {
    const std::uint32_t block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x +
           threadIdx.x;
  }

 private:
  KRNG_FORCEINLINE static float guess_reciprocal_root(float x) { return __builtin_amdgcn_rsqf(x); }
  KRNG_FORCEINLINE static double guess_reciprocal_root(double x) { return __builtin_amdgcn_rsq(x); }

  /// Returns the correctly rounded root, given either that value or one of its neighbours. The true
  /// root is above the midpoint of two neighbours exactly when x is above their product
  /// (Tuckerman's test), and an fma gives that difference with the right sign.
  template <class T>
  KRNG_FORCEINLINE static T nearest_root(T x, T root) {
    const T below = hide(bit_cast<T>(bit_cast<BitsOf<T>>(root) - 1));
    const T above = hide(bit_cast<T>(bit_cast<BitsOf<T>>(root) + 1));
    const T not_too_large = fma(-below, root, x) > 0 ? root : below;
    return hide(fma(-above, root, x) > 0 ? above : not_too_large);
  }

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
