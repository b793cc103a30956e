// The aims of the Python package, and the C++ side of its fills. python_peer.py measures the rest.
//
// Where krng is slow, and why:
//
// - CPU: Python's BitGenerator. NumPy calls a function for each value. That call takes about as
//   long as PCG64's, which does its arithmetic meanwhile, and Philox's blocks are computed on top
//   of it. Use a Source.
// - CPU: Python's uniforms, exponentials and integers with arrays as parameters. Every element's
//   parameters are checked in a pass of their own, so that a refused call changes nothing. That
//   pass and the setting up of each element take longer than such a cheap draw.
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/poisson.hpp>
#include <krng/distributions/uniform.hpp>
#include <string>

#include "fills.hpp"
#include "harness.hpp"

namespace krng::perf::python_benchmark {
namespace {

constexpr std::int64_t length = 1'000'000;
constexpr double aim = 0.9;

template <class Distribution>
void add_fill(const std::string& work, const Distribution& distribution) {
  fill_group<Host>("10^6, " + work, distribution, length).target("Python", "krng", aim);
}

void aim_beside_numpy(const std::string& work, double ratio) {
  Group(title<Host>("Python, " + work), 1).target("Python", "NumPy", ratio);
}

const Registration registration([] {
  for (const int size : {1, 10, 1000}) {
    for (const char* name : {"uniform", "normal", "gamma", "Poisson", "integers"}) {
      aim_beside_numpy(std::to_string(size) + " at a time, " + name, size < 1000 ? 0.5 : 1.5);
    }
  }
  for (const std::string name : {"uniform", "normal", "exponential", "log-normal", "gamma", "beta",
                                 "Poisson", "binomial", "integers", "integers with float bounds"}) {
    aim_beside_numpy("arrays, " + name, 2);
  }
  aim_beside_numpy("choice of 10^5 from 10^7 without replacement", 0.8);
  aim_beside_numpy("10^6 doubles through a bit generator", 1);

  add_fill("uniform float", Uniform<float>{});
  add_fill("normal double", Normal<double>{});
  add_fill("gamma(2.5) double", Gamma<double>{2.5});
  add_fill("Poisson(30)", Poisson<std::int64_t>{30});

  const Group group(title<Host>("fill 10^6, normal double, mean per element"), length);
  group.add("krng", [] {
    return [exec = instance<Host>(), out = buffer<Host, double>(length),
            means = buffer<Host, double>(length)] {
      fill(exec, out, per_element<Normal<double>>(means, 2.0));
    };
  });
  group.target("Python", "krng", aim);
});

}  // namespace
}  // namespace krng::perf::python_benchmark
