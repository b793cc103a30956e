// What the benchmarks of the continuous and the discrete distributions share.
#ifndef KRNG_PERF_TESTS_SAMPLERS_HPP
#define KRNG_PERF_TESTS_SAMPLERS_HPP

#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/engines/philox.hpp>
#include <krng/engines/xoshiro256pp.hpp>
#include <random>
#include <string>
#include <vector>

#include "harness.hpp"

namespace krng::perf {

template <class Draw, class Parameter, class Value>
struct PerElement {
  Draw draw;
  const Parameter* parameters;
  Value* out;
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = draw(i, parameters[i]); }
};

inline constexpr std::int64_t elements = 1 << 26;

/// A kernel that reads a parameter for each element and stores Draw{}(i, parameter).
template <class Space, class Draw, class Parameter>
void add_per_element(const Group& group, const std::string& name, Parameter parameter) {
  using Value = std::invoke_result_t<Draw, int, Parameter>;
  group.add(name, [=] {
    const auto parameters = buffer<Space, Parameter>(elements);
    Kokkos::deep_copy(parameters, parameter);
    return [parameters, out = buffer<Space, Value>(elements)] {
      launch(Space(), elements,
             PerElement<Draw, Parameter, Value>{{}, parameters.data(), out.data()});
    };
  });
}

/// The same work by fill, beside the kernel, which the group must call "krng". The Distribution's
/// leading parameters are scalars, and its last is read for each element.
template <class Space, class Distribution, class Parameter, class... Scalars>
void add_per_element_fill(const Group& group, Parameter parameter, Scalars... leading) {
  group.add("per_element", [=] {
    const auto parameters = buffer<Space, Parameter>(elements);
    Kokkos::deep_copy(parameters, parameter);
    return [law = per_element<Distribution>(leading..., parameters),
            out = buffer<Space, typename Distribution::result_type>(elements)] {
      fill(Space(), out, Streams(1), law);
    };
  });
  group.target("per_element", "krng", 0);
}

inline constexpr std::int64_t loop_draws = 1 << 14;

template <class Engine, class Distribution>
void add_loop(const Group& group, const std::string& name, const Distribution& distribution) {
  group.add(name, [=] {
    return
        [law = distribution, engine = Engine(), out = std::vector<double>(loop_draws)]() mutable {
          for (double& value : out) value = law(engine);
        };
  });
}

/// Single calls on the host, beside the standard library's.
template <class Ours, class Theirs>
void compare_draws(const std::string& work, const Ours& ours, const Theirs& theirs) {
  const Group group(title<Host>("draw " + work), loop_draws);
  add_loop<Philox4x32>(group, "krng", ours);
  add_loop<Xoshiro256pp>(group, "with Xoshiro256pp", ours);
  add_loop<std::mt19937>(group, "std with mt19937", theirs);
  group.target("krng", "std", 1);
  group.target("with Xoshiro256pp", "std", 0);
}

}  // namespace krng::perf

#endif
