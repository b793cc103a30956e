// The continuous distributions: on a GPU with parameters per element, and on a CPU draw by draw,
// beside the standard library's with mt19937.
//
// Where krng is slow, and why:
//
// - GPU: gamma per element. Arithmetic is the limit: Nsight Compute counts 243 instructions a warp,
//   and finds that one issues in about four cycles of five. A warp repeats a round if any of its
//   lanes must. Exact logarithms, roots and divisions cost more than the hardware's approximations.
// - CPU: single calls that need a normal, or several logarithms. Normals are made in pairs, and a
//   single call drops the second, which libstdc++ keeps. krng's polynomials also take longer than
//   the C library's tables. Use draw<N>, fill or Xoshiro256pp.
#include <krng/krng.hpp>
#include <random>
#include <string>

#include "harness.hpp"
#include "samplers.hpp"

namespace krng::perf::continuous_benchmark {
namespace {

struct DrawGamma {
  Streams streams{1};
  KOKKOS_FUNCTION float operator()(int i, float shape) const {
    return Gamma<float>{shape}(streams(i));
  }
};

struct DrawNormal {
  Streams streams{1};
  KOKKOS_FUNCTION float operator()(int i, float mean) const {
    return Normal<float>{mean}(streams(i));
  }
};

template <class Space>
void add_gpu() {
  const Group group(title<Space>("gamma(2.5) float, shape per element"), elements);
  add_per_element<Space, DrawGamma>(group, "krng", 2.5F);
  group.target("krng", "PyTorch", 2);
  add_per_element_fill<Space, Gamma<float>>(group, 2.5F);
  group.target("per_element", "PyTorch", 2);

  const Group doubles(title<Space>("gamma(2.5) double"), elements);
  doubles.add("fill", [] {
    return [out = buffer<Space, double>(elements)] {
      fill(Space(), out, Streams(1), Gamma<double>(2.5));
    };
  });
  doubles.target("fill", "PyTorch", 2);

  const Group normal(title<Space>("normal float, mean per element"), elements);
  add_per_element<Space, DrawNormal>(normal, "krng", 128.0F);
  add_per_element_fill<Space, Normal<float>>(normal, 128.0F);
}

template <class T>
void add_cpu(const std::string& type) {
  compare_draws("normal " + type, Normal<T>(), std::normal_distribution<T>());
  compare_draws("exponential " + type, Exponential<T>(), std::exponential_distribution<T>());
  compare_draws("gamma(2.5) " + type, Gamma<T>(2.5), std::gamma_distribution<T>(2.5));
  compare_draws("gamma(0.5) " + type, Gamma<T>(0.5), std::gamma_distribution<T>(0.5));
  compare_draws("log-normal " + type, LogNormal<T>(), std::lognormal_distribution<T>());
  compare_draws("Student's t(5) " + type, StudentT<T>(5), std::student_t_distribution<T>(5));
  compare_draws("Cauchy " + type, Cauchy<T>(), std::cauchy_distribution<T>());
  compare_draws("Weibull(1.5) " + type, Weibull<T>(1.5), std::weibull_distribution<T>(1.5));
  compare_draws("Gumbel " + type, Gumbel<T>(), std::extreme_value_distribution<T>());
}

const Registration registration([] {
  if constexpr (has_gpu) add_gpu<Device>();
  add_cpu<float>("float");
  add_cpu<double>("double");
});

}  // namespace
}  // namespace krng::perf::continuous_benchmark
