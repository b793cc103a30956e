// fill with per_element on one thread of a CPU, beside NumPy given arrays of parameters. Each
// parameter is uniform over an interval, so that neighbours differ. numpy_peer.py has NumPy's side.
//
// Where krng is slow, and why:
//
// - CPU: per_element gamma, and Poisson with larger means. Each element sets up its own sampler,
//   with roots and divisions that a plain fill computes once.
#include <krng/krng.hpp>
#include <string>

#include "fills.hpp"

namespace krng::perf::per_element_benchmark {
namespace {

constexpr std::int64_t length = fill_length<Host, double>;

Kokkos::View<double*, Host> varied(const Uniform<double>& interval) {
  const auto parameters = buffer<Host, double>(length);
  fill(instance<Host>(), parameters, interval);
  return parameters;
}

template <class Distribution, class... Intervals>
void add(const std::string& work, const Intervals&... intervals) {
  const Group group(title<Host>("per element, " + work), length);
  group.add("krng", [=] {
    return [exec = instance<Host>(), out = buffer<Host, typename Distribution::result_type>(length),
            law = per_element<Distribution>(varied(intervals)...)] { fill(exec, out, law); };
  });
  group.target("krng", "NumPy", numpy_aim);
}

const Registration registration([] {
  using Between = Uniform<double>;
  add<Normal<>>("normal double", Between{0, 255}, Between{1, 10});
  add<Poisson<>>("Poisson(0 to 10)", Between{0, 10});
  add<Poisson<>>("Poisson(0 to 100)", Between{0, 100});
  add<Poisson<>>("Poisson(100 to 1000)", Between{100, 1000});
  add<Gamma<>>("gamma(0.1 to 2) double", Between{0.1, 2});
  add<Gamma<>>("gamma(1 to 10) double", Between{1, 10});
});

}  // namespace
}  // namespace krng::perf::per_element_benchmark
