// Keeps a kernel's body from copying the engine of a pool's slot. The slot would not count the
// draws of the copy, and would give them again in the next launch.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_LENT_ENGINE_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_LENT_ENGINE_HPP

#include <Kokkos_Macros.hpp>
#include <krng/streams/generator.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

// Its own namespace keeps krng's internal functions out of the body's argument-dependent lookup.
namespace lent {

/// An engine that binds to an `Engine&`, and that a function template cannot take by value.
template <class Engine>
struct Uncopyable : Engine {
  KOKKOS_FORCEINLINE_FUNCTION explicit Uncopyable(const Engine& engine) : Engine(engine) {}
  Uncopyable(const Uncopyable&) = delete;  // take the pool's engine by reference
  Uncopyable& operator=(const Uncopyable&) = delete;
  ~Uncopyable() = default;

  KOKKOS_FORCEINLINE_FUNCTION Uncopyable& operator=(const Engine& engine) {
    Engine::operator=(engine);
    return *this;
  }
};

}  // namespace lent

/// The type of the engine that a body is given.
template <class Engine>
using Lent = std::conditional_t<std::is_final_v<Engine>, Engine, lent::Uncopyable<Engine>>;

/// Tells whether a body has a parameter of type Engine after those of the types `Before`. An
/// argument in braces fits neither an `Engine&` nor a parameter whose type is deduced.
template <class Body, class Engine, class... Before>
struct TakesByValue {
  template <class... After>
  static auto with(int) -> decltype(void(std::declval<const Body&>()(std::declval<Before>()...,
                                                                     {std::declval<Engine>()},
                                                                     std::declval<After>()...)),
                                    std::true_type());
  template <class... After>
  static std::false_type with(...);
};

/// Refuses a body that would copy its engine. A Generator sees to that itself, and the values of
/// draws<N> are const.
template <class Body, class... Before, class Given, class... After>
KOKKOS_FORCEINLINE_FUNCTION void check_taken_by_reference(Given& /*given*/, After&... /*values*/) {
  if constexpr (!std::is_const_v<Given> && !std::is_same_v<Given, Generator>) {
    static_assert(
        !decltype(TakesByValue<Body, Given, Before...>::template with<After&...>(0))::value,
        "krng: the body must take the pool's engine as Engine&, or the slot would give "
        "the same numbers at every launch");
  }
}

}  // namespace krng::detail

#endif
