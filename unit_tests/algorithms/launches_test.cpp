// The patterns of docs/usage.md for instances, host threads and graphs, each against a plain loop
// on the host.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <cstdint>
#include <krng/krng.hpp>
#include <set>
#include <support/spaces.hpp>
#include <vector>

#include "../../examples/host_tasks.hpp"

namespace {

using krng::test::same_bits;
using krng::test::Spaces;
using krng::test::to_vector;

constexpr int n = 3000;

template <class Space>
using Vector = Kokkos::View<double*, Space>;

/// A fill, then draws from Streams, then from a pool made just before, with no fence between.
template <class Space>
void launch_task(const Space& exec, const krng::Source& source, const Vector<Space>& x) {
  krng::fill(exec, x, source, krng::Uniform<double>{});
  krng::parallel_for(
      "streams", Kokkos::RangePolicy(exec, 0, n), source,
      KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) { x(i) += krng::normal<double>(gen); });
  const krng::Pool<Space> pool(exec, source, n);
  Kokkos::parallel_for(
      "pool", Kokkos::RangePolicy(exec, 0, n),
      KOKKOS_LAMBDA(int i) { x(i) += krng::normal<double>(pool.acquire(i)); });
}

std::vector<double> serial_task(const krng::Streams& root) {
  using krng::detail::Domain;
  const krng::Source source(root);
  std::vector<double> x(n);
  for (int i = 0; i < n; ++i) {
    x[i] = krng::draw<2>(krng::Uniform<double>{},
                         source.at(0).impl_engine(Domain::fill, i / 2))[i % 2];
    x[i] += krng::normal<double>(source.at(1)(i));
    x[i] += krng::normal<double>(source.at(2).impl_engine(Domain::pool, i));
  }
  return x;
}

/// What x holds after each of three submissions of one graph.
template <class Space>
std::vector<std::vector<double>> replay_streams(const Space& exec, const krng::Source& source) {
  const Vector<Space> x("x", n);

  const krng::Streams streams = source.next();
  const Kokkos::View<std::uint64_t, Space> submissions("submissions");
  const auto draw = KOKKOS_LAMBDA(int i) {
    krng::Generator gen = streams.split(submissions())(i);
    x(i) = krng::normal<double>(gen);
  };
  const auto advance = KOKKOS_LAMBDA(int) { ++submissions(); };
  const auto graph = Kokkos::Experimental::create_graph<Space>([&](const auto& root) {
    root.then_parallel_for("draw", n, draw).then_parallel_for("advance", 1, advance);
  });

  std::vector<std::vector<double>> results(3);
  for (std::vector<double>& result : results) {
    graph.submit(exec);
    result = to_vector(x);
  }
  return results;
}

template <class Space>
std::vector<std::vector<double>> replay_pool(const Space& exec, const krng::Pool<Space>& pool) {
  const Vector<Space> x("x", n);
  const auto draw = KOKKOS_LAMBDA(int i) { x(i) = krng::normal<double>(pool.acquire(i)); };
  const auto graph = Kokkos::Experimental::create_graph<Space>(
      [&](const auto& root) { root.then_parallel_for("draw", n, draw); });

  std::vector<std::vector<double>> results(3);
  for (std::vector<double>& result : results) {
    graph.submit(exec);
    result = to_vector(x);
  }
  return results;
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("tasks on separate instances, from one thread or from many", "", Spaces) {
  constexpr int tasks = 99;
  const krng::Streams streams(1);
  const std::vector<TestType> instances = example::separate_instances(TestType(), tasks);
  std::vector<Vector<TestType>> x(tasks);
  const auto task = [&](int j) {
    const krng::Source source(streams.split(j));
    x[j] = Vector<TestType>(Kokkos::view_alloc(instances[j], "x"), n);
    launch_task(instances[j], source, x[j]);
  };
  const auto check = [&] {
    for (int j = 0; j < tasks; ++j) {
      instances[j].fence();
      REQUIRE(same_bits(to_vector(x[j]), serial_task(streams.split(j))));
      x[j] = {};
    }
  };

  for (int j = tasks - 1; j >= 0; --j) task(j);
  check();
  example::run_at_once<TestType>(tasks, task);
  check();
}

TEMPLATE_LIST_TEST_CASE("a graph that counts its submissions draws new numbers", "", Spaces) {
  const krng::Source source(2);
  const auto results = replay_streams(TestType(), source);
  CHECK(std::set(results.begin(), results.end()).size() == 3);
  for (int k = 0; k < 3; ++k) {
    const krng::Streams streams = source.at(0).split(k);
    std::vector<double> expected(n);
    for (int i = 0; i < n; ++i) expected[i] = krng::normal<double>(streams(i));
    CHECK(same_bits(results[k], expected));
  }
}

TEMPLATE_LIST_TEST_CASE("a pool in a graph carries on at each submission", "", Spaces) {
  const auto results = replay_pool(TestType(), krng::Pool<TestType>(3, n));
  CHECK(std::set(results.begin(), results.end()).size() == 3);
  const krng::Pool<Kokkos::HostSpace> pool(3, n);
  for (const std::vector<double>& result : results) {
    std::vector<double> expected(n);
    for (int i = 0; i < n; ++i) expected[i] = krng::normal<double>(pool.acquire(i));
    CHECK(same_bits(result, expected));
  }
}
