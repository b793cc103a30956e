// Integer arithmetic on the bits of a real, in the register that holds the real.
//
// On x86-64 a move to an integer register and back takes about six cycles, in the middle of every
// logarithm and exponential. GCC then also tends to leave other reals in integer registers.
#ifndef KRNG_BASE_TARGET_HOST_PATTERNS_HPP
#define KRNG_BASE_TARGET_HOST_PATTERNS_HPP

#include <krng/base/detail/ieee.hpp>

namespace krng::detail {

// Clang does not let an asm statement give a register a type of another size.
#if defined(__x86_64__) && !defined(__clang__)
#define KRNG_HAS_HOST_PATTERNS

/// It computes in the first lane of a vector, and ignores the others.
template <class T>
class HostPattern {
  using Word = BitsOf<T>;
  typedef Word Words __attribute__((vector_size(16)));  // NOLINT(modernize-use-using): GCC needs it

 public:
  HostPattern() = default;

#define KRNG_PATTERN_OPERATOR(op)                                                       \
  [[gnu::always_inline]] friend HostPattern operator op(HostPattern a, HostPattern b) { \
    return HostPattern(a.words() op b.words());                                         \
  }                                                                                     \
  [[gnu::always_inline]] friend HostPattern operator op(HostPattern a, Word b) {        \
    return HostPattern(a.words() op Words{b, 0});                                       \
  }                                                                                     \
  [[gnu::always_inline]] friend HostPattern operator op(Word a, HostPattern b) {        \
    return HostPattern(Words{a, 0} op b.words());                                       \
  }
  KRNG_PATTERN_OPERATOR(+)
  KRNG_PATTERN_OPERATOR(-)
  KRNG_PATTERN_OPERATOR(&)
  KRNG_PATTERN_OPERATOR(^)
#undef KRNG_PATTERN_OPERATOR

  [[gnu::always_inline]] HostPattern operator<<(Word n) const { return HostPattern(words() << n); }
  [[gnu::always_inline]] HostPattern operator>>(Word n) const { return HostPattern(words() >> n); }

  T real;  // public, so that bit_cast may write it

 private:
  [[gnu::always_inline]] explicit HostPattern(Words from) { asm("" : "=x"(real) : "0"(from)); }

  [[nodiscard, gnu::always_inline]] Words words() const {
    Words to;
    asm("" : "=x"(to) : "0"(real));
    return to;
  }
};

#else

template <class T>
using HostPattern = BitsOf<T>;

#endif

}  // namespace krng::detail

#endif
