// Several SIMD registers that act as one, so that their chains of dependent instructions overlap.
#ifndef KRNG_SRC_SIMD_PACK_HPP
#define KRNG_SRC_SIMD_PACK_HPP

#include <krng/base/detail/annotations.hpp>
#include <type_traits>

namespace krng::detail {

template <class Vector, int N>
struct Pack {
  Vector part[N];
};

/// Returns the Pack whose part i is the expression.
#define KRNG_RETURN_EACH(expression)                  \
  int i = 0;                                          \
  Pack<std::decay_t<decltype(expression)>, N> result; \
  KRNG_UNROLL                                         \
  for (; i < N; ++i) result.part[i] = (expression);   \
  return result

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KRNG_PACK_OPERATOR(op)                                                            \
  template <class Vector, int N>                                                          \
  KRNG_FORCEINLINE auto operator op(const Pack<Vector, N>& a, const Pack<Vector, N>& b) { \
    KRNG_RETURN_EACH(a.part[i] op b.part[i]);                                             \
  }                                                                                       \
  template <class Vector, int N, class Scalar,                                            \
            std::enable_if_t<std::is_integral_v<Scalar>, int> = 0>                        \
  KRNG_FORCEINLINE auto operator op(const Pack<Vector, N>& a, Scalar b) {                 \
    KRNG_RETURN_EACH(a.part[i] op static_cast<std::decay_t<decltype(a.part[0][0])>>(b));  \
  }
// NOLINTEND(bugprone-macro-parentheses)

KRNG_PACK_OPERATOR(+)
KRNG_PACK_OPERATOR(-)
KRNG_PACK_OPERATOR(*)
KRNG_PACK_OPERATOR(&)
KRNG_PACK_OPERATOR(|)
KRNG_PACK_OPERATOR(^)
KRNG_PACK_OPERATOR(<<)
KRNG_PACK_OPERATOR(>>)
#undef KRNG_PACK_OPERATOR

}  // namespace krng::detail

#endif
