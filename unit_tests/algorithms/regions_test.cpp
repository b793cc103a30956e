// Every host call that launches kernels does so inside a named profiling region.
#include <krng/compat.hpp>
#include <krng/krng.hpp>

#include "support/errors.hpp"
#include "support/events.hpp"

namespace krng::test {
namespace {

struct DrawOnce {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, Generator& generator) const { generator(); }
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, Generator& generator, double& sum) const {
    sum += generator();
  }
};

TEST_CASE("the algorithms open regions") {
  const Kokkos::View<double*> x("x", 100);
  const Kokkos::View<int*> order("order", 100);
  double sum = 0;
  check_region("krng::fill", [&] { fill(x, Uniform<double>{}); });
  check_region("krng::parallel_for", [&] { krng::parallel_for("mine", 100, DrawOnce{}); });
  check_region("krng::parallel_reduce",
               [&] { krng::parallel_reduce("mine", 100, DrawOnce{}, sum); });
  check_region("krng::shuffle", [&] { shuffle(x); });
  check_region("krng::random_permutation", [&] { random_permutation(order); });
  check_region("krng::sample_without_replacement", [&] { sample_without_replacement(order, 500); });
  check_region("krng::compare", [&] { CHECK(compare(x, x).equal()); });
}

TEST_CASE("pools, checkpoints and tables open regions") {
  Pool<> pool;
  check_region("krng::Pool::seed", [&] { pool = Pool<>(1, 100); });
  check_region("krng::Pool::seed", [&] { pool.seed(2); });
  check_region("krng::parallel_for", [&] { krng::parallel_for("mine", 100, pool, DrawOnce{}); });
  const auto bytes = save_bytes(pool);
  check_region("krng::save", [&] { CHECK((save_bytes(pool) == bytes)); });
  check_region("krng::load", [&] { load_bytes(bytes, pool); });
  check_region("krng::compat::RandomPool", [] { const compat::RandomPool<> drop_in(1); });

  const Kokkos::View<double*> weights("weights", 3);
  Kokkos::deep_copy(weights, 1.0);
  check_region("krng::Discrete", [&] { const Discrete<int> table(weights); });
  check_region("krng::PiecewiseLinear",
               [&] { const PiecewiseLinear<double> table({0, 1, 2}, weights); });
  check_region("krng::tabulate", [] { tabulate(Poisson<int>{3}); });
}

TEST_CASE("a call that throws closes its region") {
  const Kokkos::View<int*> order("order", 100);
  check_region("krng::sample_without_replacement", [&] {
    KRNG_CHECK_INVALID("must not be longer", sample_without_replacement(order, 5));
  });
}

}  // namespace
}  // namespace krng::test
