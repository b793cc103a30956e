// Makes, inside a kernel, the mistake that the first argument names. That must end the program
// with a message.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <krng/algorithms/discrete_tables.hpp>
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/resample.hpp>
#include <krng/algorithms/sort_by_id.hpp>
#include <krng/compat/checkpoint.hpp>
#include <krng/distributions/exponential.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/streams/pool.hpp>
#include <krng/sums/scatter_sum.hpp>
#include <krng/sums/tally.hpp>
#include <string_view>

#include "slots.hpp"

struct Always {
  KOKKOS_FUNCTION int operator()(krng::Generator& /*generator*/) const { return value; }
  int value;
};

/// On a CPU, the graph's copy of the pool follows the load, and this is no mistake.
void load_after_making_a_graph() {
  krng::compat::RandomPool<> pool(1);
  const auto draw = KOKKOS_LAMBDA(int) { pool.get_state().drand(); };
  const auto graph = Kokkos::Experimental::create_graph<Kokkos::DefaultExecutionSpace>(
      [&](const auto& root) { root.then_parallel_for("mistake", 4, draw); });
  krng::load_bytes(krng::save_bytes(pool), pool);
  graph.submit();
  Kokkos::fence();
}

struct StateOfItem {
  KOKKOS_FUNCTION krng::GeneratorState& operator()(int i) const { return states(shares ? 0 : i); }
  Kokkos::View<krng::GeneratorState*, Kokkos::HostSpace> states;
  bool shares;
};

/// It runs on one host thread, which is sure to see that two items share a state.
void carry_states(std::string_view mistake) {
  const StateOfItem state{decltype(state.states)("states", 4), mistake == "shared_state"};
  for (int i = mistake == "carried_unset" ? 1 : 0; i < 4; ++i)
    state.states(i) = krng::Streams(1).state(i);
  const bool leases_again = mistake == "carried_lease";
  using OneChunk =
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace, Kokkos::Schedule<Kokkos::Dynamic>>;
  krng::parallel_for(OneChunk(0, 4, Kokkos::ChunkSize(4)), krng::carried(state),
                     krng::draws<2>(krng::Normal<float>{}),
                     [=](int i, const Kokkos::Array<float, 2>& /*z*/) {
                       if (leases_again) state(i).acquire()();
                     });
}

void sort_and_scatter(std::string_view mistake) {
  const int length = mistake == "same_id_long" ? 200 : 3;
  const int last_id = mistake == "same_id" || mistake == "same_id_long" ? 0 : -1;
  const double term = mistake == "total" ? 0.5 : 0.25;
  const Kokkos::View<int**> list("list", 1, length);
  const Kokkos::View<int*> count("count", 1);
  const Kokkos::View<int*> ids("ids", length);
  const krng::ScatterSum<double*> sum("sum", length / 3.0, 1);
  Kokkos::parallel_for(
      "mistake", length, KOKKOS_LAMBDA(int k) {
        list(0, k) = k;
        ids(k) = k + 1 < length ? k : last_id;
        sum.access()(0) += term;
      });
  Kokkos::deep_copy(count, mistake == "long_list" ? length + 1 : length);
  krng::sort_by_id(list, count, ids);
  const Kokkos::View<double*> totals("totals", 1);
  sum.read(Kokkos::DefaultExecutionSpace(), totals);
  Kokkos::fence();
}

void draw_from_tables(std::string_view mistake) {
  const Kokkos::View<float**> weights("weights", 2000, 3);
  Kokkos::deep_copy(weights, 1);
  Kokkos::deep_copy(Kokkos::subview(weights, 1203, Kokkos::ALL), mistake == "bad_row" ? -1 : 0);
  const krng::DiscreteTables<int> tables(weights);
  krng::fill(Kokkos::View<int*>("chosen", 4), tables[mistake == "zero_row" ? 1203 : 0]);
  Kokkos::fence();
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const std::string_view mistake = argv[argc - 1];
  const auto pool =
      mistake == "unseeded" ? krng::Pool<>() : krng::Pool<>(1, mistake == "index" ? 3 : 4);
  if (mistake == "grown") krng::Pool<>(pool).resize(5);
  krng::test::use_slots(mistake);
  carry_states(mistake);
  if (mistake == "graph") load_after_making_a_graph();
  const float sigma = mistake == "sigma" ? -1 : 1;
  const Kokkos::View<float*> out("out", 4);
  Kokkos::parallel_for(
      "mistake", 4,
      KOKKOS_LAMBDA(int i) { out(i) = krng::Normal<float>{0, sigma}(pool.acquire(i)); });
  Kokkos::fence();  // a GPU reports that kernel's mistake only now
  const std::int64_t index = mistake == "point" ? std::int64_t{1} << 31 : 0;
  const bool replace = mistake == "replaced";
  const auto streams = mistake == "streams" ? krng::Streams() : krng::Streams(1);
  const double bin = mistake == "bin" ? 0.5 : 0;
  const bool spawns_copy = mistake == "spawn";
  krng::parallel_for(
      "mistake", 4, pool, KOKKOS_LAMBDA(int i, krng::Generator& gen) {
        out(i) = krng::normal<float>(streams(i, index));
        if (replace) gen = streams(i);
      });
  Kokkos::fence();
  Kokkos::deep_copy(out, mistake == "element" ? -1 : 1);
  krng::fill(out, krng::per_element<krng::Normal<float>>(0.0F, out));
  Kokkos::fence();
  const krng::Tally<float> tally("tally", 1, mistake == "tally" ? 2 : 3);
  const Kokkos::View<krng::GeneratorState*> states("states", 4);
  const bool sets_state = mistake != "state";
  Kokkos::parallel_for(
      "mistake", 4, KOKKOS_LAMBDA(int i) {
        if (sets_state) states(i) = streams.state(i);
        auto lease = states(i).acquire();
        krng::GeneratorState copy = states(i);
        out(i) = (spawns_copy ? copy : states(i)).spawn() == copy ? 0 : lease();
        tally.add(bin, static_cast<float>(i));
      });
  Kokkos::fence();
  krng::fill(out, Always{mistake == "own" ? (1 << 24) + 1 : 1 << 24});
  Kokkos::fence();
  const float weight = mistake == "zero" ? 0 : (mistake == "negative" ? -1 : 1);
  const double p = mistake == "quantile" ? 1.5 : 0.5;
  Kokkos::parallel_for(
      "mistake", 4,
      KOKKOS_LAMBDA(int i) { out(i) = weight * krng::Exponential<float>{}.quantile(p); });
  Kokkos::fence();
  krng::resample(Kokkos::View<int*>("ancestors", 4), out);
  Kokkos::fence();
  sort_and_scatter(mistake);
  draw_from_tables(mistake);
}
