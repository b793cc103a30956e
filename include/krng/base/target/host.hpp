// The target for a CPU. current.hpp says what a target provides.
//
// Samplers are inline, so the user's flags apply to them. An empty asm statement on each value
// hides where it came from, which keeps the compiler from fusing or reordering operations and adds
// no instruction. Division and square root are written in assembly, since -Ofast would approximate
// them even with hidden operands.
#ifndef KRNG_BASE_TARGET_HOST_HPP
#define KRNG_BASE_TARGET_HOST_HPP

#include <cstdint>
#include <krng/base/detail/ieee.hpp>
#include <krng/base/detail/library_math.hpp>
#include <krng/base/target/host_patterns.hpp>
#include <krng/base/target/host_vectors.hpp>

#if defined(__NVCC__)
#define KRNG_UNROLL  // nvcc passes neither of the pragmas below on to the host compiler
#elif defined(__clang__)
#define KRNG_UNROLL _Pragma("unroll")
#else
#define KRNG_UNROLL _Pragma("GCC unroll 16")
#endif
#define KRNG_UNROLL_WITH_BREAK KRNG_UNROLL
#define KRNG_DO_NOT_UNROLL

namespace krng::detail::host {

// NOLINTBEGIN(bugprone-branch-clone): the branches differ in their instruction
struct Target {
  static constexpr bool may_lack_fma = true;

  template <class T>
  [[gnu::always_inline]] static T hide(T x) {
#if defined(__x86_64__) && defined(__AVX512F__)
    asm("" : "+v"(x));
#elif defined(__x86_64__)
    asm("" : "+x"(x));
#elif defined(__aarch64__)
    asm("" : "+w"(x));
#else
    asm("" : "+m"(x));
#endif
    return x;
  }

  template <class T>
  [[gnu::always_inline]] static T constant(T x) {
    return x;
  }

  template <class T>
  [[gnu::always_inline]] static T add(T a, T b) {
    return hide(a + b);
  }
  template <class T>
  [[gnu::always_inline]] static T sub(T a, T b) {
    return hide(a - b);
  }
  template <class T>
  [[gnu::always_inline]] static T mul(T a, T b) {
    return hide(a * b);
  }

  template <class T>
  [[gnu::always_inline]] static T fusable_mul(T a, T b) {
    return mul(a, b);
  }

  /// Whether native_fma may be called. Only plain x86-64 has to ask at run time.
  [[gnu::always_inline]] static bool has_native_fma() {
#if defined(__x86_64__) && !defined(__FMA__)
    return __builtin_expect(static_cast<long>(cpu_has_fma), 1) != 0;
#else
    return true;
#endif
  }

  template <class T>
  [[gnu::always_inline]] static T native_fma(T a, T b, T c) {
#if defined(__x86_64__) && !defined(__FMA__)
    // The constraint "xm" lets GCC read a constant addend straight from memory. Clang would then
    // put every addend in memory, so it gets "x".
#ifdef __clang__
#define KRNG_ADDEND "x"
#else
#define KRNG_ADDEND "xm"
#endif
    // The instruction must not move in front of the has_native_fma() test. Were it volatile, it
    // would be kept even if its result is dropped. So it depends on an empty statement that is.
    int after_test = 0;
    asm volatile("" : "=r"(after_test));
    if constexpr (Ieee<T>::is_float) {
      asm("vfmadd213ss {%2, %1, %0|%0, %1, %2}"
          : "+x"(a)
          : "x"(b), KRNG_ADDEND(c), "r"(after_test));
    } else {
      asm("vfmadd213sd {%2, %1, %0|%0, %1, %2}"
          : "+x"(a)
          : "x"(b), KRNG_ADDEND(c), "r"(after_test));
    }
#undef KRNG_ADDEND
    return a;
#elif defined(__x86_64__) || defined(__aarch64__)
    if constexpr (Ieee<T>::is_float) {
      return hide(__builtin_fmaf(a, b, c));
    } else {
      return hide(__builtin_fma(a, b, c));
    }
#else
    return library_fma(a, b, c);
#endif
  }

  template <class T>
  [[gnu::always_inline]] static T fma(T a, T b, T c) {
    return has_native_fma() ? native_fma(a, b, c) : hide(library_fma(a, b, c));
  }

  template <class T>
  [[gnu::always_inline]] static T div(T a, T b) {
#if defined(__x86_64__) && defined(__AVX__)
    if constexpr (Ieee<T>::is_float) {
      asm("vdivss {%1, %0, %0|%0, %0, %1}" : "+x"(a) : "x"(b));
    } else {
      asm("vdivsd {%1, %0, %0|%0, %0, %1}" : "+x"(a) : "x"(b));
    }
#elif defined(__x86_64__)
    if constexpr (Ieee<T>::is_float) {
      asm("divss {%1, %0|%0, %1}" : "+x"(a) : "x"(b));
    } else {
      asm("divsd {%1, %0|%0, %1}" : "+x"(a) : "x"(b));
    }
#elif defined(__aarch64__)
    if constexpr (Ieee<T>::is_float) {
      asm("fdiv %s0, %s0, %s1" : "+w"(a) : "w"(b));
    } else {
      asm("fdiv %d0, %d0, %d1" : "+w"(a) : "w"(b));
    }
#else
    a = hide(library_div(a, b));
#endif
    return a;
  }

  template <class T>
  [[gnu::always_inline]] static T sqrt(T x) {
#if defined(__x86_64__) && defined(__AVX__)
    if constexpr (Ieee<T>::is_float) {
      asm("vsqrtss %0, %0, %0" : "+x"(x));
    } else {
      asm("vsqrtsd %0, %0, %0" : "+x"(x));
    }
#elif defined(__x86_64__)
    if constexpr (Ieee<T>::is_float) {
      asm("sqrtss %0, %0" : "+x"(x));
    } else {
      asm("sqrtsd %0, %0" : "+x"(x));
    }
#elif defined(__aarch64__)
    if constexpr (Ieee<T>::is_float) {
      asm("fsqrt %s0, %s0" : "+w"(x));
    } else {
      asm("fsqrt %d0, %d0" : "+w"(x));
    }
#else
    x = hide(library_sqrt(x));
#endif
    return x;
  }

  template <class T>
  [[gnu::always_inline]] static T sqrt_in_range(T x) {
    return sqrt(x);
  }

  template <class T>
  [[gnu::always_inline]] static T reciprocal_in_range(T x) {
    return div(hide(T{1}), x);
  }

  template <class T>
  [[gnu::always_inline]] static T min(T a, T b) {
    return hide(a < b ? a : b);
  }

  /// It swaps by masking bits, since a branch on a random bit would be mispredicted half the time.
  template <int bit, class T>
  [[gnu::always_inline]] static void swap_if_set(BitsOf<T> w, T& a, T& b) {
    const auto a_bits = bit_cast<HostPattern<T>>(a);
    const auto b_bits = bit_cast<HostPattern<T>>(b);
    const auto change = (a_bits ^ b_bits) & (0 - ((w >> bit) & 1U));
    a = hide(bit_cast<T>(a_bits ^ change));
    b = hide(bit_cast<T>(b_bits ^ change));
  }

  [[gnu::always_inline]] static float from_unsigned(std::uint32_t w) {
    return hide(static_cast<float>(w));
  }

  [[gnu::always_inline]] static double from_unsigned(std::uint64_t w) {
#ifdef __AVX512F__
    return hide(static_cast<double>(w));
#else
    // Without AVX-512, x86 converts an unsigned word by branching on its top bit, which is random.
    // So this converts each half exactly, and rounds once when it adds them.
    const double high = hide(static_cast<double>(static_cast<std::uint32_t>(w >> 32)));
    const double low = hide(static_cast<double>(static_cast<std::uint32_t>(w)));
#ifdef __FMA__
    return fma(high, 0x1p32, low);
#else
    return add(mul(high, 0x1p32), low);
#endif
#endif
  }

  [[gnu::always_inline]] static float from_signed(std::uint32_t w) {
    return hide(static_cast<float>(static_cast<std::int32_t>(w)));
  }
  [[gnu::always_inline]] static double from_signed(std::uint64_t w) {
    return hide(static_cast<double>(static_cast<std::int64_t>(w)));
  }

  [[gnu::always_inline]] static std::int64_t nearest_integer(double x) {
#ifdef __x86_64__
    std::int64_t result = 0;
#ifdef __AVX__
    asm("vcvtsd2si {%1, %0|%0, %1}" : "=r"(result) : "x"(x));
#else
    asm("cvtsd2si {%1, %0|%0, %1}" : "=r"(result) : "x"(x));
#endif
    return result;
#else
    const bool fits =
        hide_word(bit_cast<std::uint64_t>(x)) << 1 < power_of_two_bits<double, 62> << 1;
    return fits ? static_cast<std::int64_t>(__builtin_rint(x)) : INT64_MIN;
#endif
  }

  [[gnu::always_inline]] static Product<std::uint32_t> multiply_wide(std::uint32_t a,
                                                                     std::uint32_t b) {
    const std::uint64_t product = std::uint64_t{a} * b;
    return {static_cast<std::uint32_t>(product >> 32), static_cast<std::uint32_t>(product)};
  }
  [[gnu::always_inline]] static std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
    return multiply_wide(a, b).high;
  }
  [[gnu::always_inline]] static std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::uint64_t>((static_cast<Wide>(a) * b) >> 64);
  }

  [[gnu::always_inline]] static std::uint32_t reverse_bits(std::uint32_t w) {
    w = __builtin_bswap32(w);
    w = (w & 0x0F0F0F0FU) << 4 | (w >> 4 & 0x0F0F0F0FU);
    w = (w & 0x33333333U) << 2 | (w >> 2 & 0x33333333U);
    return (w & 0x55555555U) << 1 | (w >> 1 & 0x55555555U);
  }
  [[gnu::always_inline]] static int trailing_zeros(std::uint64_t w) { return __builtin_ctzll(w); }

  [[gnu::always_inline]] static std::uint32_t address_bits(const void* object) {
    return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(object));
  }

  template <class Word>
  [[gnu::always_inline]] static Word in_integer_register(Word word) {
    asm("" : "+r"(word));
    return word;
  }

  /// The word needs hiding only where the compiler assumes that values are finite. icpx's fast-math
  /// assumes that but leaves __FINITE_MATH_ONLY__ at 0, so __FAST_MATH__ is tested too.
  template <class Word>
  [[gnu::always_inline]] static Word hide_word(Word word) {
#if __FINITE_MATH_ONLY__ || defined(__FAST_MATH__)
    word = in_integer_register(word);
#endif
    return word;
  }

  /// GCC computes Philox's twenty round keys before the loop over the items, and runs out of
  /// registers. On a Zen with AVX-512 it then keeps them in vector registers, and fetching them
  /// from there costs more than computing them again. The asm prevents that, by making the key seem
  /// to depend on the counter. Zen 3 is listed because GCC 12 tunes for those processors as for a
  /// Zen 3.
  [[gnu::always_inline]] static std::uint64_t localise_key(std::uint64_t key,
                                                           [[maybe_unused]] std::uint32_t block,
                                                           [[maybe_unused]] std::uint32_t stream) {
#if !defined(__clang__) && defined(__AVX512F__) && \
    (defined(__tune_znver3__) || defined(__tune_znver4__) || defined(__tune_znver5__))
    asm("" : "+r"(key) : "g"(block), "g"(stream));
#endif
    return key;
  }
};
// NOLINTEND(bugprone-branch-clone)

}  // namespace krng::detail::host

namespace krng::detail {
using host::Target;
}

#endif
