// A distribution of your own, in a fill, in a kernel with draws<N>, and with parameters for each
// element.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <krng/krng.hpp>
#include <krng/math.hpp>

#include "checks.hpp"

/// The depth at which a particle collides, given that it does so within a slab.
class CollisionDepth {
  using X = krng::Exact<double>;

 public:
  KOKKOS_FUNCTION CollisionDepth(double free_path, double width)
      : free_path_(free_path), chance_(-expm1(-X(width) / free_path)) {
    if (!(free_path > 0 && width > 0)) Kokkos::abort("CollisionDepth: a length is not positive");
  }

  template <class Engine>
  KOKKOS_FUNCTION double operator()(Engine& engine) const {
    const X u = krng::uniform<double>(engine);
    return (-free_path_ * log1p(-u * chance_)).value();
  }

 private:
  X free_path_;
  X chance_;  // of a collision within the slab
};

namespace {

constexpr int n = 100'000;

/// The depths lie in [0, 1), so their standard deviation is below 0.5.
template <class View>
void check_mean(const char* call, const View& depth, double free_path) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), depth);
  double sum = 0;
  for (int i = 0; i < n; ++i) sum += host(i);
  example::check_near(call, sum / n, free_path - 1 / std::expm1(1 / free_path), 2.5 / std::sqrt(n));
}

}  // namespace

template <class Space>
void run(const Space& exec) {
  const Kokkos::View<double*, Space> depth("depth", n);
  const Kokkos::View<double*, Space> free_path("free path", n);
  Kokkos::deep_copy(exec, free_path, 0.25);
  const krng::Source rng(42);

  krng::fill(exec, depth, rng, CollisionDepth(2.0, 1.0));
  check_mean("fill", depth, 2.0);

  krng::parallel_for(
      "collide", Kokkos::RangePolicy<Space>(exec, 0, n), rng,
      krng::draws<2>(CollisionDepth(0.5, 1.0)),
      KOKKOS_LAMBDA(int i, const Kokkos::Array<double, 2>& d) { depth(i) = (d[0] + d[1]) / 2; });
  check_mean("draws<2>", depth, 0.5);

  krng::fill(exec, depth, rng, krng::per_element<CollisionDepth>(free_path, 1.0));
  check_mean("per_element", depth, 0.25);
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return example::on_every_space([](const auto& exec) { run(exec); });
}
