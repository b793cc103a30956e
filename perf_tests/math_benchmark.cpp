// The functions of <krng/math.hpp> beside the platform's, which are CUDA's precise ones or the C
// library's. Each item makes several calls, so that arithmetic and not memory sets the rate.
//
// Where krng is slow, and why:
//
// - GPU: exp2, tanh and erfc in float. CUDA's are built on the hardware's approximate exponential
//   and reciprocal, which no other processor can reproduce.
// - CPU: abs and floor. The compiler can vectorise a loop around its own functions, but not one
//   around krng's.
#include <krng/algorithms/fill.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/math.hpp>
#include <string>

#include "harness.hpp"

namespace krng::perf::math_benchmark {
namespace {

constexpr int calls = 16;

template <class Space, class T, class Function>
struct Calls {
  Kokkos::View<const T*, Space> arguments;
  Kokkos::View<T*, Space> out;

  // The loop is not unrolled, since few programs call one function many times in a row.
  KOKKOS_FUNCTION void operator()(int i) const {
    const int items = out.extent_int(0);
    T a = arguments(i);
    const T b = arguments(items + i);
    const T step = (b - a) * T{1.0 / calls};
    T sum = 0;
    KRNG_DO_NOT_UNROLL
    for (int k = 0; k < calls; ++k, a += step) sum += Function{}(a, b + step * k * T{0x1p-10});
    out(i) = sum;
  }
};

template <class Space, class T, class Ours, class Theirs>
void compare(const std::string& name, double low, double high) {
  constexpr bool on_cpu = std::is_same_v<Space, Host>;
  constexpr int items = on_cpu ? 1 << 13 : 1 << 23;
  const Group group(title<Space>(name + (sizeof(T) == 4 ? ", float" : ", double")), items * calls);
  const auto add = [&](const char* contender, auto function) {
    group.add(contender, [=] {
      const auto arguments = buffer<Space, T>(2 * items);
      fill(Space(), arguments, Streams(1), Uniform<T>(low, high));
      const Calls<Space, T, decltype(function)> kernel{arguments, buffer<Space, T>(items)};
      return [=, exec = instance<Space>()] { launch(exec, items, kernel); };
    });
  };
  add("krng::math", Ours{});
  add("platform", Theirs{});
  group.target("krng::math", "platform", on_cpu ? 1 / 2.0 : 1 / 1.5);
}

template <class Ours, class Theirs>
void compare_everywhere(const std::string& name, double low, double high) {
  if constexpr (has_gpu) {
    compare<Device, float, Ours, Theirs>(name, low, high);
    compare<Device, double, Ours, Theirs>(name, low, high);
  }
  compare<Host, float, Ours, Theirs>(name, low, high);
  compare<Host, double, Ours, Theirs>(name, low, high);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T sum_of(math::SinCos<T> both) {
  return both.sin + both.cos;
}

// clang-format off
#define KRNG_ROWS(row)                                                                             \
  row(exp, exp(a), -20, 20) row(exp2, exp2(a), -20, 20) row(expm1, expm1(a), -3, 3)                \
  row(log, log(a), 0, 10) row(log2, log2(a), 0, 10) row(log10, log10(a), 0, 10)                    \
  row(log1p, log1p(a), -0.9, 3) row(pow, pow(a, b), 0, 10) row(cbrt, cbrt(a), -10, 10)             \
  row(hypot, hypot(a, b), -10, 10) row(sin, sin(a), -7, 7) row(cos, cos(a), -7, 7)                 \
  row(tan, tan(a), -7, 7) row(asin, asin(a), -1, 1) row(acos, acos(a), -1, 1)                      \
  row(atan, atan(a), -4, 4) row(atan2, atan2(a, b), -4, 4) row(sinh, sinh(a), -5, 5)               \
  row(cosh, cosh(a), -5, 5) row(tanh, tanh(a), -3, 3) row(erf, erf(a), -3, 3)                      \
  row(erfc, erfc(a), -2, 6) row(lgamma, lgamma(a), 0, 20) row(sqrt, sqrt(a), 0, 10)                \
  row(abs, abs(a), -10, 10) row(floor, floor(a), -10, 10) row(round, round(a), -10, 10)
// clang-format on

#define KRNG_FUNCTOR(name, expression)                                          \
  struct name {                                                                 \
    template <class T>                                                          \
    KOKKOS_FORCEINLINE_FUNCTION T operator()(T a, [[maybe_unused]] T b) const { \
      return expression;                                                        \
    }                                                                           \
  };
#define KRNG_FUNCTORS(name, call, low, high) \
  KRNG_FUNCTOR(Our_##name, math::call)       \
  KRNG_FUNCTOR(Their_##name, Kokkos::call)
KRNG_ROWS(KRNG_FUNCTORS)
KRNG_FUNCTOR(Our_sincos, sum_of(math::sincos(a)))
KRNG_FUNCTOR(Their_sincos, Kokkos::sin(a) + Kokkos::cos(a))  // compilers join them
KRNG_FUNCTOR(Our_min, math::min(a, b))
KRNG_FUNCTOR(Their_min, Kokkos::fmin(a, b))

const Registration registration([] {
#define KRNG_COMPARE(name, call, low, high) \
  compare_everywhere<Our_##name, Their_##name>("math " #name, low, high);
  KRNG_ROWS(KRNG_COMPARE)
  KRNG_COMPARE(sincos, , -7, 7)
  KRNG_COMPARE(min, , -10, 10)
});

}  // namespace
}  // namespace krng::perf::math_benchmark
