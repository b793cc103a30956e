// Several SIMD registers that act as one, so that their chains of dependent instructions overlap.
#ifndef KRNG_SRC_SIMD_DETAIL_PACK_HPP
#define KRNG_SRC_SIMD_DETAIL_PACK_HPP

#include <cstdint>
#include <krng/base/target/current.hpp>
#include <type_traits>

namespace krng::detail {

/// The compiler's own vector of T, with a size in bytes.
template <class T, int size>
struct VectorOf {
  typedef T type __attribute__((vector_size(size)));  // NOLINT(modernize-use-using): GCC needs it
};

template <class Vector, int N>
struct Pack {
  using Element = std::decay_t<decltype(Vector{}[0])>;
  Vector part[N];
};

/// The result of comparing two Packs. Each lane is an integer with all of its bits set or clear.
template <class Vector, int N>
struct PackMask {
  Vector part[N];
};

/// Returns the Pack or PackMask of N parts whose part i is the expression.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define KRNG_RETURN_EACH_AS(Result, expression)         \
  int i = 0;                                            \
  Result<std::decay_t<decltype(expression)>, N> result; \
  KRNG_UNROLL                                           \
  for (; i < N; ++i) result.part[i] = (expression);     \
  return result
// NOLINTEND(bugprone-macro-parentheses)
#define KRNG_RETURN_EACH(expression) KRNG_RETURN_EACH_AS(Pack, expression)

/// The parts of a, followed by those of b.
template <class Vector, int half, int N = 2 * half>
KRNG_FORCEINLINE auto joined(const Pack<Vector, half>& a, const Pack<Vector, half>& b) {
  KRNG_RETURN_EACH((i < half ? a : b).part[i % half]);
}

/// The first (0) or the second (1) half of the parts.
template <int which, class Vector, int whole, int N = whole / 2>
KRNG_FORCEINLINE auto half_of(const Pack<Vector, whole>& both) {
  KRNG_RETURN_EACH(both.part[which * N + i]);
}

/// The type of a comparison's result. It is spelled out because compilers disagree on which 64-bit
/// integer type its lanes have.
template <class Vector>
using TruthsOf =
    typename VectorOf<std::conditional_t<sizeof(Vector{}[0]) == 4, std::int32_t, std::int64_t>,
                      sizeof(Vector)>::type;

// An operator between two Packs, or between a Pack and a plain number on either side.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define KRNG_PACK_OPERATOR(op, Result, Part)                                              \
  template <class Vector, int N>                                                          \
  KRNG_FORCEINLINE auto operator op(const Pack<Vector, N>& a, const Pack<Vector, N>& b) { \
    KRNG_RETURN_EACH_AS(Result, Part(a.part[i] op b.part[i]));                            \
  }                                                                                       \
  template <class Vector, int N>                                                          \
  KRNG_FORCEINLINE auto operator op(const Pack<Vector, N>& a,                             \
                                    typename Pack<Vector, N>::Element b) {                \
    KRNG_RETURN_EACH_AS(Result, Part(a.part[i] op b));                                    \
  }                                                                                       \
  template <class Vector, int N>                                                          \
  KRNG_FORCEINLINE auto operator op(typename Pack<Vector, N>::Element a,                  \
                                    const Pack<Vector, N>& b) {                           \
    KRNG_RETURN_EACH_AS(Result, Part((a - Vector{}) op b.part[i]));                       \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define KRNG_PACK_ARITHMETIC(op) KRNG_PACK_OPERATOR(op, Pack, Vector)
#define KRNG_PACK_COMPARISON(op) KRNG_PACK_OPERATOR(op, PackMask, TruthsOf<Vector>)

KRNG_PACK_ARITHMETIC(+)
KRNG_PACK_ARITHMETIC(-)
KRNG_PACK_ARITHMETIC(*)
KRNG_PACK_ARITHMETIC(/)
KRNG_PACK_ARITHMETIC(&)
KRNG_PACK_ARITHMETIC(|)
KRNG_PACK_ARITHMETIC(^)
KRNG_PACK_ARITHMETIC(<<)
KRNG_PACK_ARITHMETIC(>>)
KRNG_PACK_COMPARISON(==)
KRNG_PACK_COMPARISON(!=)
KRNG_PACK_COMPARISON(<)
KRNG_PACK_COMPARISON(<=)
KRNG_PACK_COMPARISON(>)
KRNG_PACK_COMPARISON(>=)
#undef KRNG_PACK_COMPARISON
#undef KRNG_PACK_ARITHMETIC
#undef KRNG_PACK_OPERATOR

template <class Vector, int N>
KRNG_FORCEINLINE auto operator-(const Pack<Vector, N>& a) {
  KRNG_RETURN_EACH(-a.part[i]);
}
template <class Vector, int N>
KRNG_FORCEINLINE auto operator~(const Pack<Vector, N>& a) {
  KRNG_RETURN_EACH(~a.part[i]);
}

template <class Vector, int N>
KRNG_FORCEINLINE auto operator&&(const PackMask<Vector, N>& a, const PackMask<Vector, N>& b) {
  KRNG_RETURN_EACH_AS(PackMask, a.part[i] & b.part[i]);
}
template <class Vector, int N>
KRNG_FORCEINLINE auto operator||(const PackMask<Vector, N>& a, const PackMask<Vector, N>& b) {
  KRNG_RETURN_EACH_AS(PackMask, a.part[i] | b.part[i]);
}
template <class Vector, int N>
KRNG_FORCEINLINE void operator|=(PackMask<Vector, N>& a, const PackMask<Vector, N>& b) {
  a = a || b;
}
template <class Vector, int N>
KRNG_FORCEINLINE auto operator!(const PackMask<Vector, N>& a) {
  KRNG_RETURN_EACH_AS(PackMask, ~a.part[i]);
}

}  // namespace krng::detail

#endif
