// Lets a call take a krng::Exact, without making <krng/math.hpp> a part of every program.
#ifndef KRNG_MATH_DETAIL_PLAIN_HPP
#define KRNG_MATH_DETAIL_PLAIN_HPP

#include <krng/base/detail/basics.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class X, class = void>
inline constexpr bool is_exact = false;
template <class X>
inline constexpr bool is_exact<X, std::void_t<decltype(std::declval<X>().impl_value())>> = true;

/// Returns the number in an Exact, and anything else as it is.
template <class X>
KOKKOS_FORCEINLINE_FUNCTION auto plain(X x) {
  if constexpr (is_exact<X>) {
    return x.impl_value();
  } else {
    return x;
  }
}
template <class X>
using Plain = decltype(plain(std::declval<X>()));

/// Enables an overload for an Exact<T>.
template <class X, class T>
using IfExact = std::enable_if_t<std::is_same_v<decltype(std::declval<X>().impl_value()), T>, int>;
template <class... Given>
inline constexpr bool is_any_exact = (is_exact<Given> || ...);
template <class... Given>
using IfAnyExact = std::enable_if_t<is_any_exact<Given...>, int>;

}  // namespace krng::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class
// Gives a distribution the constructors in which any parameter may be an Exact.
#define KRNG_TAKES_EXACT(Name)                                                        \
  template <class Only, detail::IfAnyExact<Only> = 0>                                 \
  KOKKOS_FORCEINLINE_FUNCTION explicit Name(Only only) : Name(detail::plain(only)) {} \
  template <class First, class Second, class... Rest,                                 \
            detail::IfAnyExact<First, Second, Rest...> = 0>                           \
  KOKKOS_FORCEINLINE_FUNCTION Name(First first, Second second, Rest... rest)          \
      : Name(detail::plain(first), detail::plain(second), detail::plain(rest)...) {}

// Lets a distribution of reals take its type from such parameters.
#define KRNG_DEDUCES_FROM_EXACT(Name)                             \
  template <class Only, detail::IfAnyExact<Only> = 0>             \
  KOKKOS_DEDUCTION_GUIDE Name(Only) -> Name<detail::Plain<Only>>; \
  template <class First, class Second, class... Rest,             \
            detail::IfAnyExact<First, Second, Rest...> = 0>       \
  KOKKOS_DEDUCTION_GUIDE Name(First, Second, Rest...) -> Name<    \
      std::common_type_t<detail::Plain<First>, detail::Plain<Second>, detail::Plain<Rest>...>>;
// NOLINTEND(bugprone-macro-parentheses)

#endif
