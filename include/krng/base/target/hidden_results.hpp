// What the targets for HIP and SYCL have in common. Both keep an operation exact by hiding its
// result from the optimiser, each in its own way.
#ifndef KRNG_BASE_TARGET_HIDDEN_RESULTS_HPP
#define KRNG_BASE_TARGET_HIDDEN_RESULTS_HPP

#if defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#include <cstdint>
#include <krng/base/detail/ieee.hpp>

namespace krng::detail {

template <class Target>
struct HiddenResults {
  static constexpr bool may_lack_fma = false;

  template <class T>
  KRNG_FORCEINLINE static T add(T a, T b) {
    return Target::hide(a + b);
  }
  template <class T>
  KRNG_FORCEINLINE static T sub(T a, T b) {
    return Target::hide(a - b);
  }
  template <class T>
  KRNG_FORCEINLINE static T mul(T a, T b) {
    return Target::hide(a * b);
  }

  template <class T>
  KRNG_FORCEINLINE static T fusable_mul(T a, T b) {
    return mul(a, b);
  }

  template <class T>
  KRNG_FORCEINLINE static T fma(T a, T b, T c) {
    if constexpr (Ieee<T>::is_float) {
      return Target::hide(__builtin_fmaf(a, b, c));
    } else {
      return Target::hide(__builtin_fma(a, b, c));
    }
  }

  template <class T>
  KRNG_FORCEINLINE static T native_fma(T a, T b, T c) {
    return fma(a, b, c);
  }

  template <class T>
  KRNG_FORCEINLINE static T reciprocal_in_range(T x) {
    return Target::div(Target::hide(T{1}), x);
  }

  template <class T>
  KRNG_FORCEINLINE static T min(T a, T b) {
    return Target::hide(a < b ? a : b);
  }

  template <int bit, class T>
  KRNG_FORCEINLINE static void swap_if_set(BitsOf<T> w, T& a, T& b) {
    const bool set = ((w >> bit) & 1U) != 0;
    const T old_a = a;
    a = Target::hide(set ? b : a);
    b = Target::hide(set ? old_a : b);
  }

  KRNG_FORCEINLINE static float from_unsigned(std::uint32_t w) {
    return Target::hide(static_cast<float>(w));
  }
  KRNG_FORCEINLINE static double from_unsigned(std::uint64_t w) {
    return Target::hide(static_cast<double>(w));
  }

  KRNG_FORCEINLINE static float from_signed(std::uint32_t w) {
    return Target::hide(static_cast<float>(static_cast<std::int32_t>(w)));
  }
  KRNG_FORCEINLINE static double from_signed(std::uint64_t w) {
    return Target::hide(static_cast<double>(static_cast<std::int64_t>(w)));
  }

  KRNG_FORCEINLINE static std::int64_t nearest_integer(double x) {
    return static_cast<std::int64_t>(Target::hide(__builtin_elementwise_roundeven(x)));
  }

  KRNG_FORCEINLINE static std::uint32_t reverse_bits(std::uint32_t w) {
    return __builtin_bitreverse32(w);
  }
  KRNG_FORCEINLINE static int trailing_zeros(std::uint64_t w) { return __builtin_ctzll(w); }

  KRNG_FORCEINLINE static std::uint64_t localise_key(std::uint64_t key, std::uint32_t,
                                                     std::uint32_t) {
    return key;
  }

  KRNG_FORCEINLINE static std::uint32_t address_bits(const void* /*object*/) { return 0; }
};

}  // namespace krng::detail
#endif

#endif
