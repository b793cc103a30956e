// krng's types in Kokkos' containers and algorithms, and in those of std. Each type makes
// argument-dependent lookup search krng's namespace, where no function may take over an unqualified
// call that is meant for another library. So nothing here is inside that namespace.
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_ErrorReporter.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <algorithm>
#include <functional>
#include <krng/compat.hpp>
#include <krng/krng.hpp>
#include <krng/math.hpp>
#include <krng/sequences.hpp>
#include <random>
#include <vector>

#include "support/spaces.hpp"

namespace lookup_test {
namespace {

using Space = Kokkos::DefaultExecutionSpace;
using Exact = krng::Exact<double>;
using Sum = krng::ReproducibleSum<double>;
using krng::test::to_vector;

/// A type of the application's, which brings in the namespace through its template arguments.
template <class... Types>
struct Tagged {
  int value;
};

template <class T>
struct Insert {
  Kokkos::UnorderedMap<int, T> map;
  T value;
  KOKKOS_FUNCTION void operator()(int i) const { map.insert(i, value); }
};

template <class T>
struct Count {
  Kokkos::View<int*> counts;
  KOKKOS_FUNCTION void operator()(int i) const { ++counts(i); }
  KOKKOS_FUNCTION void operator()(int /*i*/, int& sum) const { ++sum; }
  KOKKOS_FUNCTION void operator()(int i, int& sum, bool is_final) const {
    if (is_final) counts(i) += sum;
    ++sum;
  }
};

template <class T>
bool are_all(const std::vector<T>& all, const T& value) {
  return krng::test::same_bits(all, std::vector<T>(all.size(), value));
}

template <class T>
void put_into_containers(const T& value) {
  using Kokkos::deep_copy;
  using Kokkos::resize;
  Kokkos::View<T*> view("view", 4);
  resize(view, 8);
  deep_copy(view, value);
  CHECK(are_all(to_vector(view), value));

  Kokkos::UnorderedMap<int, T> map(16);
  Kokkos::parallel_for(8, Insert<T>{map, value});
  map.rehash(1000);
  CHECK(map.size() == 8);

  Kokkos::DualView<T*> dual("dual", 4);
  dual.resize(8);
  Kokkos::DynRankView<T> any_rank("any rank", 2, 2);
  resize(any_rank, 4, 2);
  const Kokkos::Experimental::OffsetView<T*> offset("offset", {-4, 3});
  deep_copy(offset, value);
  Kokkos::Experimental::DynamicView<T*> dynamic("dynamic", 4, 16);
  dynamic.resize_serial(8);
  deep_copy(dynamic, view);
  const Kokkos::Experimental::ErrorReporter<T, Space> reporter(8);
  CHECK((dual.extent(0) == 8 && any_rank.size() == 8 && dynamic.size() == 8));
  CHECK(are_all(to_vector(offset.view()), value));
}

template <class T>
void give_to_algorithms(const T& value) {
  using Kokkos::Experimental::begin;
  using Kokkos::Experimental::copy;
  using Kokkos::Experimental::end;
  using Kokkos::Experimental::fill;
  using Kokkos::Experimental::reverse;
  using Kokkos::Experimental::rotate;
  const Kokkos::View<T*> a("a", 8);
  const Kokkos::View<T*> b("b", 8);
  fill(Space(), a, value);
  fill("fill", Space(), a, value);
  fill(Space(), begin(a), end(a), value);
  copy(Space(), a, b);
  reverse(Space(), b);
  rotate(Space(), b, 3);
  const Kokkos::View<int*> keys("keys", 8);
  Kokkos::Experimental::sort_by_key(Space(), keys, b);
  CHECK(are_all(to_vector(b), value));

  using std::fill;
  using std::shuffle;
  std::vector<T> plain(8);
  fill(plain.begin(), plain.end(), value);
  fill(plain.data(), plain.data() + 8, value);
  shuffle(plain.begin(), plain.end(), krng::Streams(1)(0));
  CHECK(are_all(plain, value));
}

TEST_CASE("Kokkos' containers and algorithms take krng's types") {
  const auto check = [](const auto& value) {
    put_into_containers(value);
    give_to_algorithms(value);
  };
  check(krng::Streams(1).state(2));
  check(Exact(2.5));
}

template <class T>
struct AddToBins {
  Kokkos::Experimental::ScatterView<T*, Kokkos::LayoutRight, Kokkos::DefaultHostExecutionSpace>
      bins;
  void operator()(int i) const { bins.access()(i % 2) += T(0.5); }
};

TEST_CASE("a ScatterView adds sums") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  Kokkos::View<Sum*, Kokkos::LayoutRight, Host> totals("totals", 2);
  AddToBins<Sum> add{decltype(add.bins)(totals)};
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 100), add);
  contribute(totals, add.bins);
  CHECK(totals(1).value() == 25);
  add.bins.reset();  // It must compile too. It comes last, since on Serial it clears the totals.
}

TEST_CASE("Kokkos' loops take a functor that is a template of krng's types") {
  using Kokkos::parallel_for;
  using Kokkos::parallel_reduce;
  using Kokkos::parallel_scan;
  using Types = Tagged<Exact, Sum, krng::Generator, krng::Pool<>, krng::Normal<double>,
                       krng::Tally<double>, krng::compat::Random_XorShift64_Pool<>>;
  const Count<Types> count{Kokkos::View<int*>("counts", 3)};
  const Kokkos::RangePolicy<Space> all(0, 3);
  parallel_for(3, count);
  parallel_for(all, count);
  parallel_for("count", 3, count);
  parallel_for(std::string("count"), all, count);
  int sums[4] = {};
  parallel_reduce(3, count, sums[0]);
  parallel_reduce("count", all, count, sums[1]);
  parallel_reduce("count", 3, count, Kokkos::Sum<int>(sums[2]));
  parallel_scan("count", all, count, sums[3]);
  CHECK(std::count(sums, sums + 4, 3) == 4);
  CHECK(to_vector(count.counts) == std::vector{4, 5, 6});
}

/// An application's class that hands out its source by value.
struct Simulation {
  krng::Source source;
  operator krng::Source() const { return source; }
};

struct Keep {
  Kokkos::View<double*> x;
  KOKKOS_FUNCTION void operator()(int i, krng::Generator& gen) const { x(i) = gen(); }
  KOKKOS_FUNCTION void operator()(int i, krng::Generator& gen, int& /*sum*/) const { x(i) = gen(); }
};

TEST_CASE("a source may be in braces, or be what converts to one") {
  const Kokkos::View<double*> x("x", 50);
  const krng::Source rng(1);
  const auto check = [&](const auto& call) {
    const auto run = [&](const auto& from) {
      krng::fill(x, krng::Streams(2), krng::Normal<double>{});
      call(from);
      return to_vector(x);
    };
    const std::uint64_t step = rng.step();
    const krng::Streams first = rng.at(step);
    CHECK(run(Simulation{rng}) == run(std::cref(first)));
    CHECK(run(std::ref(rng)) == run(rng.at(step + 1)));
    CHECK(rng.step() == step + 2);
  };
  const krng::Uniform<double> uniform;
  int sum = 0;
  check([&](const auto& from) { krng::fill(x, from, uniform); });
  check([&](const auto& from) { krng::fill(Space(), x, {from}, uniform); });
  check([&](const auto& from) { krng::parallel_for(50, from, Keep{x}); });
  check([&](const auto& from) { krng::parallel_for("keep", 50, {from}, Keep{x}); });
  check([&](const auto& from) { krng::parallel_reduce("keep", 50, {from}, Keep{x}, sum); });
  check([&](const auto& from) { krng::shuffle(Space(), x, {from}); });

  const krng::Window<1> window{{0}, {50}};
  krng::fill(Space(), x, {rng.at(0)}, uniform, window);
  CHECK_THROWS_AS(krng::fill(Space(), x, {rng}, uniform, window), std::invalid_argument);
}

/// An application's own loop, all of whose arguments need a conversion.
int parallel_for(std::size_t begin, std::size_t end, const std::function<int(int)>& term) {
  return term(static_cast<int>(end - begin));
}

TEST_CASE("the overloads that refuse a call leave an application's own loop alone") {
  using krng::parallel_for;
  using lookup_test::parallel_for;
  CHECK(parallel_for(1, 4, [](int count) { return 2 * count; }) == 6);
}

}  // namespace
}  // namespace lookup_test
