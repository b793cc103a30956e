// The target for CUDA device code. current.hpp says what a target provides.
#ifndef KRNG_BASE_TARGET_CUDA_HPP
#define KRNG_BASE_TARGET_CUDA_HPP

#ifdef __CUDA_ARCH__
#include <Kokkos_Abort.hpp>
#include <cstdint>
#include <krng/base/detail/ieee.hpp>
#include <krng/base/target/cuda_operations.hpp>

#define KRNG_UNROLL _Pragma("unroll")
#define KRNG_DO_NOT_UNROLL _Pragma("unroll 1")
#define KRNG_HAS_SLOW_FETCH_ADD
#ifdef __NVCC__
#define KRNG_UNROLL_WITH_BREAK KRNG_UNROLL
#define KRNG_HAS_IEEE_INSTRUCTIONS  // Clang's -ffast-math would assume that they meet no NaN
#else
#define KRNG_UNROLL_WITH_BREAK  // Clang cannot, and warns
#endif

namespace krng::detail::cuda {

struct Target : Operations {
  static constexpr bool may_lack_fma = false;

  template <class T>
  static __device__ __forceinline__ T constant(T x) {
    return x;
  }

  static __device__ __forceinline__ float fusable_mul(float a, float b) {
    asm("mul.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
  }
  static __device__ __forceinline__ double fusable_mul(double a, double b) {
    asm("mul.f64 %0, %0, %1;" : "+d"(a) : "d"(b));
    return a;
  }

  template <class T>
  static __device__ __forceinline__ T native_fma(T a, T b, T c) {
    return fma(a, b, c);
  }

  /// Corrects the hardware's approximate root by Markstein's method. Unlike sqrt, it has no branch
  /// for zeros, subnormals and infinities. The unit tests compare it with sqrt on every float in
  /// its range.
  static __device__ __forceinline__ float sqrt_in_range(float x) {
    float reciprocal;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(x));
    const float root = mul(x, reciprocal);
    return fma(fma(-root, root, x), mul(reciprocal, 0.5F), root);
  }

  /// Makes the same correction as for float, after refining the reciprocal root by one cubic step.
  /// The unit tests try the roots that lie closest to a rounding boundary.
  static __device__ __forceinline__ double sqrt_in_range(double x) {
    double reciprocal;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(reciprocal) : "d"(x));
    const double error = fma(x, -mul(reciprocal, reciprocal), 1.0);
    reciprocal = fma(fma(error, 0.375, 0.5), mul(reciprocal, error), reciprocal);
    const double root = mul(x, reciprocal);
    return fma(fma(-root, root, x), mul(reciprocal, 0.5), root);
  }

  /// One step of Newton's method. The unit tests compare it with 1 / x on every float in its range.
  static __device__ __forceinline__ float reciprocal_in_range(float x) {
    float guess;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(x));
    return fma(guess, fma(-x, guess, 1.0F), guess);
  }
  static __device__ __forceinline__ double reciprocal_in_range(double x) { return __drcp_rn(x); }

  static __device__ __forceinline__ bool is_smaller(float x, float limit) {
    int result;  // as assembly, since Clang's -ffast-math would assume that x is not NaN
    asm("{ .reg .pred p; setp.lt.f32 p, %1, %2; selp.s32 %0, 1, 0, p; }"
        : "=r"(result)
        : "f"(fabsf(x)), "f"(limit));
    return result != 0;
  }

  // With --use_fast_math, floorf, fminf and fmaxf would flush a subnormal number.
  static __device__ __forceinline__ float c_floor(float x) {
    asm("cvt.rmi.f32.f32 %0, %0;" : "+f"(x));
    return with_one_nan(x);
  }
  static __device__ __forceinline__ float c_min(float a, float b) {
    asm("min.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return with_one_nan(a);
  }
  static __device__ __forceinline__ float c_max(float a, float b) {
    asm("max.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return with_one_nan(a);
  }
  static __device__ __forceinline__ float c_round(float x) { return with_one_nan(roundf(x)); }
  static __device__ __forceinline__ double c_floor(double x) { return with_one_nan(::floor(x)); }
  static __device__ __forceinline__ double c_round(double x) { return with_one_nan(::round(x)); }
  static __device__ __forceinline__ double c_min(double a, double b) {
    return with_one_nan(fmin(a, b));
  }
  static __device__ __forceinline__ double c_max(double a, double b) {
    return with_one_nan(fmax(a, b));
  }

  static __device__ __forceinline__ float min(float a, float b) { return fminf(a, b); }
  static __device__ __forceinline__ double min(double a, double b) {
    // Left to itself, nvcc makes a longer sequence that also handles NaN.
    double result;
    asm("{ .reg .pred p; setp.lt.f64 p, %1, %2; selp.f64 %0, %1, %2, p; }"
        : "=d"(result)
        : "d"(a), "d"(b));
    return result;
  }

  template <int bit, class T>
  static __device__ __forceinline__ void swap_if_set(BitsOf<T> w, T& a, T& b) {
    // One instruction, where nvcc would shift, mask and compare.
    std::uint32_t set;
    asm("and.b32 %0, %1, %2;"
        : "=r"(set)
        : "r"(static_cast<std::uint32_t>(w >> (bit / 32 * 32))), "n"(1U << bit % 32));
    const T old_a = a;
    a = set != 0 ? b : a;
    b = set != 0 ? old_a : b;
  }

  static __device__ __forceinline__ float from_unsigned(std::uint32_t w) {
    return __uint2float_rn(w);
  }
  static __device__ __forceinline__ double from_unsigned(std::uint64_t w) {
    return __ull2double_rn(w);
  }

  static __device__ __forceinline__ float from_signed(std::uint32_t w) {
    return static_cast<float>(static_cast<std::int32_t>(w));
  }
  static __device__ __forceinline__ double from_signed(std::uint64_t w) {
    return static_cast<double>(static_cast<std::int64_t>(w));
  }

  static __device__ __forceinline__ std::int64_t nearest_integer(double x) {
    return __double2ll_rn(x);
  }

  // This is assembly because nvcc compiles the same product in C++ with a needless addition of
  // zero.
  static __device__ __forceinline__ Product<std::uint32_t> multiply_wide(std::uint32_t a,
                                                                         std::uint32_t b) {
    std::uint32_t high;
    std::uint32_t low;
    asm("{ .reg .u64 p; mul.wide.u32 p, %2, %3; mov.b64 {%0, %1}, p; }"
        : "=r"(low), "=r"(high)
        : "r"(a), "r"(b));
    return {high, low};
  }
  static __device__ __forceinline__ std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
    return __umulhi(a, b);
  }
  static __device__ __forceinline__ std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
    return __umul64hi(a, b);
  }

  static __device__ __forceinline__ std::uint32_t reverse_bits(std::uint32_t w) {
    return __brev(w);
  }
  static __device__ __forceinline__ int trailing_zeros(std::uint64_t w) {
    return __ffsll(static_cast<long long>(w)) - 1;
  }

  template <class Word>
  static __device__ __forceinline__ Word hide_word(Word word) {
    return hide(word);
  }

  static __device__ __forceinline__ std::uint64_t localise_key(std::uint64_t key, std::uint32_t,
                                                               std::uint32_t) {
    return key;
  }

  static __device__ __forceinline__ std::uint32_t address_bits(const void* object) {
    return __isLocal(object) ? 0
                             : static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(object));
  }

  /// Makes the call that Kokkos::abort makes. Kokkos::abort itself has a local array, which would
  /// give a stack frame to every kernel that checks anything.
  static __device__ __forceinline__ void abort(const char* message) {
    __assertfail(message, "", 0, "", sizeof(char));
  }

  static __device__ __forceinline__ std::uint32_t ticks() {
    return static_cast<std::uint32_t>(clock());
  }

  static __device__ __forceinline__ std::uint32_t thread_in_launch() {
    const std::uint32_t block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x +
           threadIdx.x;
  }

 private:
  // Replaces any NaN by the one that krng returns, 0x7FC00000 for a float. The instructions above
  // give a float's NaN as 0x7FFFFFFF. Read as signed integers, all numbers are below krng's NaN and
  // that one is above it, so an integer minimum makes the replacement.
  static __device__ __forceinline__ float with_one_nan(float x) {
    return __int_as_float(::min(__float_as_int(x), 0x7FC00000));
  }
  static __device__ __forceinline__ double with_one_nan(double x) {
    return isnan(x) ? __longlong_as_double(0x7FF8000000000000) : x;
  }
};

}  // namespace krng::detail::cuda

namespace krng::detail {
using cuda::Target;
}
#endif

#endif
