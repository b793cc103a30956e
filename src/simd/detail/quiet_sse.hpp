#ifndef KRNG_SRC_SIMD_DETAIL_QUIET_SSE_HPP
#define KRNG_SRC_SIMD_DETAIL_QUIET_SSE_HPP

#include <xmmintrin.h>

namespace krng::detail {

/// While this object lives, no floating-point exception traps. Afterwards the exception flags are
/// as they were, except that "inexact" is set. Lanes whose results a sampler throws away may
/// overflow, and that must not stop a program that traps overflows.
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
