// The discrete distributions: on a GPU with parameters per element and from a table, beside the
// vendor's, and on a CPU draw by draw, beside the standard library's with mt19937.
//
// Where krng is slow, and why:
//
// - CPU: one Poisson value from a lease, with AVX2. A lease computes its blocks in a vector, which
//   answers later than scalar code, and the sampler's branches wait for it. That costs a fifth to a
//   third. Use draws<1>.
#include <cstdint>
#include <krng/krng.hpp>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "harness.hpp"
#include "samplers.hpp"
#include "vendor.hpp"

namespace krng::perf::discrete_benchmark {
namespace {

struct DrawPoisson {
  Streams streams{1};
  KOKKOS_FUNCTION int operator()(int i, double mean) const {
    return Poisson<int>{mean}(streams(i));
  }
};

struct DrawBinomial {
  Streams streams{1};
  KOKKOS_FUNCTION int operator()(int i, double p) const {
    return Binomial<int>{100, p}(streams(i));
  }
};

#ifdef KRNG_VENDOR
struct DrawVendorPoisson {
  unsigned long long seed = 1;
  KOKKOS_FUNCTION int operator()([[maybe_unused]] int i, [[maybe_unused]] double mean) const {
#ifdef KRNG_PERF_DEVICE_PASS
    vendor::PhiloxState state;
    KRNG_VENDOR(init)(seed, i, 0, &state);
    return static_cast<int>(KRNG_VENDOR(poisson)(&state, mean));
#else
    return 0;
#endif
  }
};
#endif

template <class Space>
void add_gpu() {
  for (const double mean : {3, 30, 40, 3000}) {
    const std::string law = "Poisson(" + std::to_string(static_cast<int>(mean)) + ")";
    const Group group(title<Space>(law + ", mean per element"), elements);
    add_per_element<Space, DrawPoisson>(group, "krng", mean);
#ifdef KRNG_VENDOR
    add_per_element<Space, DrawVendorPoisson>(group, vendor::contender("Philox"), mean);
#endif
    group.target("krng", vendor::name, 0);
    group.target("krng", "PyTorch", 3);
    add_per_element_fill<Space, Poisson<int>>(group, mean);
    group.target("per_element", "PyTorch", 3);
  }
  const Group binomial(title<Space>("binomial(100, 0.3), p per element"), elements);
  add_per_element<Space, DrawBinomial>(binomial, "krng", 0.3);
  add_per_element_fill<Space, Binomial<int>>(binomial, 0.3, 100);

  constexpr std::int64_t length = fill_length<Space, unsigned>;
  const Group group(title<Space>("fill Poisson(30), one mean"), length);
  group.add("krng tabulated", [] {
    return [table = tabulate(Space(), Poisson<unsigned>{30}),
            out = buffer<Space, unsigned>(length)] { krng::fill(out, Streams(1), table); };
  });
#ifdef KRNG_VENDOR
  vendor::add_fills<unsigned>(group, length, vendor::poisson, 30.0);
#endif
  group.target("krng tabulated", vendor::name, 1);
}

void add_cpu() {
  compare_draws("Bernoulli(0.3)", Bernoulli(0.3), std::bernoulli_distribution(0.3));
  compare_draws("geometric(0.2)", Geometric<>(0.2), std::geometric_distribution<>(0.2));
  for (const int mean : {1, 30, 40, 3000}) {
    compare_draws("Poisson(" + std::to_string(mean) + ")", Poisson<>(mean),
                  std::poisson_distribution<>(mean));
  }
  for (const int n : {10, 100, 10000}) {
    compare_draws("binomial(" + std::to_string(n) + ", 0.3)", Binomial<>(n, 0.3),
                  std::binomial_distribution<>(n, 0.3));
  }
  compare_draws("negative binomial(5, 0.3)", NegativeBinomial<>(5, 0.3),
                std::negative_binomial_distribution<>(5, 0.3));

  std::vector<double> ramp(100);
  std::iota(ramp.begin(), ramp.end(), 1);
  compare_draws("choice of 100", Discrete<int, Host>(ramp),
                std::discrete_distribution<>(ramp.begin(), ramp.end()));
  compare_draws("piecewise linear, 100 knots", PiecewiseLinear<double, Host>(ramp, ramp),
                std::piecewise_linear_distribution<>(ramp.begin(), ramp.end(), ramp.begin()));
}

const Registration registration([] {
  if constexpr (has_gpu) add_gpu<Device>();
  add_cpu();
});

}  // namespace
}  // namespace krng::perf::discrete_benchmark
