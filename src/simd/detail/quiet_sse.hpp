#ifndef KRNG_SRC_SIMD_DETAIL_QUIET_SSE_HPP
#define KRNG_SRC_SIMD_DETAIL_QUIET_SSE_HPP

#include <xmmintrin.h>

namespace krng::detail {

/// While it lives, no floating-point exception traps, and none but "inexact" is remembered. The
/// lanes that a sampler throws away may overflow, which must not stop a program that traps that.
class QuietSse {
 public:
  [[gnu::always_inline]] QuietSse() : before_(_mm_getcsr()) {
    if ((before_ & _MM_MASK_MASK) != _MM_MASK_MASK) _mm_setcsr(before_ | _MM_MASK_MASK);
  }
  QuietSse(const QuietSse&) = delete;
  QuietSse& operator=(const QuietSse&) = delete;
  [[gnu::always_inline]] ~QuietSse() {
    if (_mm_getcsr() != (before_ | _MM_EXCEPT_INEXACT)) _mm_setcsr(before_ | _MM_EXCEPT_INEXACT);
  }

 private:
  unsigned before_;
};

}  // namespace krng::detail

#endif
