// Kokkos looks in a reduction's functor for value_type, value_count, init, join and final. krng's
// functors wrap the body, and so must show Kokkos whichever of those the body has.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_REDUCTION_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_REDUCTION_HPP

#include <Kokkos_Core.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class T>
using DeclaredValue = typename T::value_type;

/// The type that is reduced into a result. With no result it is the body's value_type.
template <class Body, class... Results>
struct ReducedType {
  using type = DeclaredValue<Body>;
};
template <class Body, class Result, class... Others>
struct ReducedType<Body, Result, Others...> {
  using Plain = std::decay_t<Result>;
  using OfBody = Kokkos::detected_t<DeclaredValue, Body>;
  using OfResult = std::conditional_t<Kokkos::is_view_v<Plain> || Kokkos::is_reducer_v<Plain>,
                                      Kokkos::detected_t<DeclaredValue, Plain>, Plain>;
  using type = std::conditional_t<std::is_array_v<OfBody>, OfBody, OfResult>;
};

/// How Kokkos passes such a value: an array by pointer, and anything else by reference.
template <class Value>
using PassedAs = std::conditional_t<std::is_array_v<Value>, std::remove_extent_t<Value>*, Value&>;

template <class Body, class... Results>
using ReducedArgument = PassedAs<typename ReducedType<Body, Results...>::type>;

/// The body's value_type, if it has one, and for an array its value_count.
template <class Body, class Value = Kokkos::detected_t<DeclaredValue, Body>>
struct ValueMembers {
  using value_type = Value;
  explicit ValueMembers(const Body& /*body*/) {}
};
template <class Body, class Element>
struct ValueMembers<Body, Element[]> {
  using value_type = Element[];
  explicit ValueMembers(const Body& body) : value_count(body.value_count) {}
  unsigned value_count;
};
template <class Body>
struct ValueMembers<Body, Kokkos::nonesuch> {
  explicit ValueMembers(const Body& /*body*/) {}
};

/// Adds the body's init, join and final to a functor that has a member `body`. The signatures must
/// be exact: Kokkos 4 would not find them otherwise, and would silently compute a plain sum.
template <class Functor, class Value, class... Tag>
struct Reducing : Functor, ValueMembers<decltype(Functor::body)> {
  using Body = decltype(Functor::body);

  explicit Reducing(const Functor& functor) : Functor(functor), ValueMembers<Body>(functor.body) {}

  template <class Same = Body>
  KOKKOS_FORCEINLINE_FUNCTION auto init(const Tag&... tag, PassedAs<Value> value) const
      -> decltype(std::declval<const Same&>().init(tag..., value)) {
    return this->body.init(tag..., value);
  }
  template <class Same = Body>
  KOKKOS_FORCEINLINE_FUNCTION auto join(const Tag&... tag, PassedAs<Value> value,
                                        PassedAs<const Value> other) const
      -> decltype(std::declval<const Same&>().join(tag..., value, other)) {
    return this->body.join(tag..., value, other);
  }
  template <class Same = Body>
  KOKKOS_FORCEINLINE_FUNCTION auto final(const Tag&... tag, PassedAs<Value> value) const
      -> decltype(std::declval<const Same&>().final(tag..., value)) {
    return this->body.final(tag..., value);
  }
};

template <class Value>
using PlainOfExact = decltype(std::declval<std::remove_extent_t<Value>>().impl_value());
template <class Functor, class Value, class... Tag>
using OwnJoin = decltype(std::declval<const Functor&>().join(
    std::declval<Tag>()..., std::declval<PassedAs<Value>>(),
    std::declval<PassedAs<const Value>>()));

template <class Result>
inline constexpr bool is_added = !Kokkos::is_reducer_v<Result>;
template <class Value, class Space>
inline constexpr bool is_added<Kokkos::Sum<Value, Space>> = true;
template <class Value, class Space>
inline constexpr bool is_added<Kokkos::Prod<Value, Space>> = true;

/// Whether Kokkos would add or multiply Exact values into a result, in an order of its own. A join
/// of the user's may well not depend on the order, as a maximum does not.
template <class Body, class Tag, class... Result>
inline constexpr bool adds_exact_values =
    Kokkos::is_detected_v<PlainOfExact, typename ReducedType<Body, Result...>::type> &&
    (is_added<std::decay_t<Result>> && ...) &&
    !Kokkos::is_detected_v<OwnJoin, Body, typename ReducedType<Body, Result...>::type> &&
    !Kokkos::is_detected_v<OwnJoin, Body, typename ReducedType<Body, Result...>::type, Tag>;

template <class Policy, class Functor, class Value, class Tag = typename Policy::work_tag>
using ReducingUnder = std::conditional_t<std::is_void_v<Tag>, Reducing<Functor, Value>,
                                         Reducing<Functor, Value, Tag>>;

/// To choose a team's size, Kokkos needs a value_type in a functor whose call is a template.
template <class Reduction, class Value>
struct WithValueType : Reduction {
  using Reduction::Reduction;
  using value_type = Value;
};

}  // namespace krng::detail

#endif
