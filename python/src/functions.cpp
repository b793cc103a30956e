#include "functions.hpp"

#include <cfenv>
#include <cstddef>
#include <krng/math/functions.hpp>
#include <type_traits>
#include <utility>

namespace krng::python {
namespace {

template <class T, class Apply, std::size_t... k>
void loop(char** arrays, const std::intptr_t* count, const std::intptr_t* strides,
          void* /*unused*/) {
  constexpr std::size_t out = sizeof...(k);
  for (std::intptr_t i = 0; i < *count; ++i) {
    const auto at = [&](std::size_t a) -> T& {
      return *reinterpret_cast<T*>(arrays[a] + i * strides[a]);
    };
    const auto result = Apply::of(at(k)...);
    if constexpr (std::is_same_v<decltype(result), const T>) {
      at(out) = result;
    } else {
      at(out) = result.sin;
      at(out + 1) = result.cos;
    }
  }
  // NumPy warns of each flag that is raised, and those of krng::math mean nothing.
  std::feclearexcept(FE_ALL_EXCEPT);
}

template <class Apply, std::size_t... k>
Function function(const char* name, std::index_sequence<k...> /*inputs*/) {
  const bool is_pair = !std::is_same_v<decltype(Apply::of(static_cast<double>(k)...)), double>;
  return {
      name, sizeof...(k), is_pair ? 2 : 1, {loop<double, Apply, k...>, loop<float, Apply, k...>}};
}

#define KRNG_FOR_EACH_UFUNC(one, two, three) KRNG_FOR_EACH_FUNCTION(one, two) one(sincos) three(fma)

#define KRNG_APPLY(name)       \
  struct Apply_##name {        \
    template <class... T>      \
    static auto of(T... x) {   \
      return math::name(x...); \
    }                          \
  };
KRNG_FOR_EACH_UFUNC(KRNG_APPLY, KRNG_APPLY, KRNG_APPLY)

}  // namespace

std::vector<Function> functions() {
#define KRNG_OF_ONE(name) function<Apply_##name>(#name, std::make_index_sequence<1>()),
#define KRNG_OF_TWO(name) function<Apply_##name>(#name, std::make_index_sequence<2>()),
#define KRNG_OF_THREE(name) function<Apply_##name>(#name, std::make_index_sequence<3>()),
  return {KRNG_FOR_EACH_UFUNC(KRNG_OF_ONE, KRNG_OF_TWO, KRNG_OF_THREE)};
}

}  // namespace krng::python
