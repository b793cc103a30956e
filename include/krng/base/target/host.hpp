// The exactly rounded primitives on a CPU.
//
// Samplers are inline, so the user's flags apply to them. An empty asm statement on each value
// hides where it came from, which stops contraction and reassociation at no cost. Division and
// square root are written as instructions, since -Ofast approximates even a lone one.
#ifndef KRNG_BASE_TARGET_HOST_HPP
#define KRNG_BASE_TARGET_HOST_HPP

#include <krng/base/detail/bits.hpp>

namespace krng::detail::host {

/// False until static initialisation has run, which is safe: the fallback gives the same bits.
extern const bool cpu_has_fma;

// The C library's functions, out of reach of the user's flags.
[[gnu::const]] float library_fma(float a, float b, float c) noexcept;
[[gnu::const]] double library_fma(double a, double b, double c) noexcept;
[[gnu::const]] float library_sqrt(float x) noexcept;
[[gnu::const]] double library_sqrt(double x) noexcept;
[[gnu::const]] float library_div(float a, float b) noexcept;
[[gnu::const]] double library_div(double a, double b) noexcept;

// NOLINTBEGIN(bugprone-branch-clone): the branches differ in their instruction
struct Primitives {
  template <class T>
  [[gnu::always_inline]] static T hide(T x) {
#if defined(__x86_64__)
    asm("" : "+x"(x));
#elif defined(__aarch64__)
    asm("" : "+w"(x));
#else
    asm("" : "+m"(x));
#endif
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
    // Volatile, or the compiler may move the instruction in front of the check.
    if constexpr (Ieee<T>::is_float) {
      asm volatile("vfmadd213ss {%2, %1, %0|%0, %1, %2}" : "+x"(a) : "x"(b), "x"(c));
    } else {
      asm volatile("vfmadd213sd {%2, %1, %0|%0, %1, %2}" : "+x"(a) : "x"(b), "x"(c));
    }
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
  [[gnu::always_inline]] static T min(T a, T b) {
    return hide(a < b ? a : b);
  }

  /// By masks, since a branch on a random bit would be mispredicted half the time.
  template <int bit, class T>
  [[gnu::always_inline]] static void swap_if_set(BitsOf<T> w, T& a, T& b) {
    const auto a_bits = bit_cast<BitsOf<T>>(a);
    const auto b_bits = bit_cast<BitsOf<T>>(b);
    const BitsOf<T> change = (a_bits ^ b_bits) & (0 - ((w >> bit) & 1U));
    a = hide(bit_cast<T>(BitsOf<T>{a_bits ^ change}));
    b = hide(bit_cast<T>(BitsOf<T>{b_bits ^ change}));
  }

  [[gnu::always_inline]] static float from_unsigned(std::uint32_t w) {
    return hide(static_cast<float>(w));
  }

  /// Two exact halves and one rounding: x86's own sequence branches on the random top bit.
  [[gnu::always_inline]] static double from_unsigned(std::uint64_t w) {
    const double high = hide(static_cast<double>(static_cast<std::uint32_t>(w >> 32)));
    const double low = hide(static_cast<double>(static_cast<std::uint32_t>(w)));
    return add(mul(high, 0x1p32), low);
  }
};
// NOLINTEND(bugprone-branch-clone)

}  // namespace krng::detail::host

#endif
