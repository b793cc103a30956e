// A field with demographic noise, dx = sqrt(x) dW, in float and in place. The exact step is a
// Poisson count for each element and then a gamma of that shape. A count of 0 gives exactly 0, and
// the element stays extinct. See Dornic, Chate and Munoz, Physical Review Letters 94, 100601, 2005.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <krng/krng.hpp>

#include "checks.hpp"

namespace {

template <class Space>
void run(const Space& exec) {
  constexpr int n = 100'000;
  constexpr int steps = 20;
  constexpr double dt = 0.1;
  constexpr double unit = dt / 2;  // in this unit, x is the Poisson's mean and the scale is 1
  const Kokkos::View<float*, Space> field("field", n);
  Kokkos::deep_copy(exec, field, static_cast<float>(1 / unit));

  const krng::Source source(3);
  for (int step = 0; step < steps; ++step) {
    krng::fill(exec, field, source, krng::per_element<krng::Poisson<int>>(field));
    krng::fill(exec, field, source, krng::per_element<krng::Gamma<float>>(field));
  }

  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), field);
  double sum = 0;
  double squares = 0;
  double extinct = 0;
  for (int i = 0; i < n; ++i) {
    const double x = host(i) * unit;
    sum += x;
    squares += (x - 1) * (x - 1);
    extinct += x == 0 ? 1 : 0;
  }
  // The equation's solution from x = 1, each within five standard errors.
  const double t = steps * dt;
  const double p = std::exp(-2 / t);
  example::check_near("mean", sum / n, 1, 5 * std::sqrt(t / n));
  example::check_near("variance", squares / n, t, 5 * t * std::sqrt((2 + 3 * t) / n));
  example::check_near("share that is exactly 0", extinct / n, p, 5 * std::sqrt(p * (1 - p) / n));
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return example::on_every_space([](const auto& exec) { run(exec); });
}
