// Deals terms out to the ranks, and checks that krng::all_reduce gives each what one rank gets
// alone. Usage: PROGRAM RANKS
#include <krng/mpi.hpp>
// It comes first, to show that it needs no other header.

#include <Kokkos_Core.hpp>
#include <catalog/sums.hpp>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "ranks.hpp"

namespace {

using krng::catalog::sum_groups;
using krng::test::Ranks;

void expect(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

template <class T>
void check(const Ranks& ranks, bool has_range) {
  using OnHost = krng::Tally<T, Kokkos::HostSpace>;
  const auto make = [&](auto empty) {
    using Bins = decltype(empty);
    return has_range ? Bins("bins", sum_groups, krng::catalog::tally_range)
                     : Bins("bins", sum_groups);
  };
  const OnHost all = make(OnHost());
  const OnHost own = make(OnHost());
  krng::ReproducibleSum<T> whole[sum_groups];
  krng::ReproducibleSum<T> part[sum_groups];
  int i = 0;
  for (const T term : krng::catalog::sum_terms<T>(has_range)) {
    const int group = i % sum_groups;
    all.add(group, term);
    whole[group] += term;
    if (i++ / sum_groups % ranks.size != ranks.rank) continue;
    own.add(group, term);
    part[group] += term;
  }

  const auto on_device = make(krng::Tally<T>());
  krng::load_bytes(krng::save_bytes(own), on_device);
  krng::all_reduce(on_device, ranks.comm);
  expect(krng::save_bytes(on_device) == krng::save_bytes(all), "a tally differs");
  for (int group = 0; group < sum_groups; ++group) {
    krng::all_reduce(part[group], ranks.comm);
    expect(krng::detail::untrusted_bits(part[group].value()) ==
               krng::detail::untrusted_bits(whole[group].value()),
           "a sum differs");
  }
}

template <class Call>
bool is_refused(const char* cause, const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return std::string(error.what()).find(cause) != std::string::npos;
  }
  return false;
}

using HostTally = krng::Tally<double, Kokkos::HostSpace>;
using Sum = krng::ReproducibleSum<double>;

/// A tally that takes several windows, and a sum, to both of which each batch adds 1.
struct Totals {
  static constexpr int bins = 9000;

  void add_a_batch() {
    tally.add(bins - 1, 1);
    sum += Sum(1);
  }
  void reduce(MPI_Comm comm) {
    krng::all_reduce(tally, comm);
    krng::all_reduce(sum, comm);
  }
  [[nodiscard]] bool are(double total) const {
    return tally.value(bins - 1) == total && sum.value() == total;
  }
  bool both_refuse(const char* cause, MPI_Comm comm) {
    return is_refused(cause, [&] { krng::all_reduce(tally, comm); }) &&
           is_refused(cause, [&] { krng::all_reduce(sum, comm); });
  }

  HostTally tally{"bins", bins};
  Sum sum;
};

void check_batches(const Ranks& ranks) {
  Totals totals;
  for (int batch = 1; batch <= 3; ++batch) {
    if (ranks.rank != batch % ranks.size) totals = Totals();
    totals.add_a_batch();
    totals.reduce(ranks.comm);
    expect(totals.are(batch * ranks.size), "batches that were reset on all ranks but one differ");
  }
  totals.add_a_batch();
  expect(ranks.size == 1 || totals.both_refuse("counted twice", ranks.comm),
         "a total was counted twice");
  expect(totals.are(3 * ranks.size + 1), "a refusal changed the totals");
}

/// The ranks form nodes of two, and reduce within and then across them.
void check_levels(const Ranks& ranks) {
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm across = MPI_COMM_NULL;
  MPI_Comm_split(ranks.comm, ranks.rank / 2, 0, &node);
  MPI_Comm_split(ranks.comm, ranks.rank % 2, 0, &across);
  Totals totals;
  totals.add_a_batch();
  totals.reduce(node);
  totals.reduce(across);
  expect(ranks.rank % 2 == 1 || totals.are(ranks.size), "a reduction in two levels differs");
  expect(Ranks(node).size == 1 || totals.both_refuse("counted twice", node),
         "a node counted twice");

  if (ranks.size > 1) {
    MPI_Comm between = MPI_COMM_NULL;
    MPI_Intercomm_create(across, 0, ranks.comm, 1 - ranks.rank % 2, 0, &between);
    expect(Totals().both_refuse("intercommunicator", between), "an intercommunicator was taken");
    MPI_Comm_free(&between);
  }
  MPI_Comm_free(&node);
  MPI_Comm_free(&across);
}

/// Every rank learns that the range has cut off one rank's value.
void check_wide_range(const Ranks& ranks) {
  const HostTally tally("bins", 1, 1);
  if (ranks.rank == 0) tally.add(0, 1e-60);
  krng::all_reduce(tally, ranks.comm);
  expect(is_refused("so wide", [&] { return tally.value(0); }), "a cut value was read");
}

void check_scatter_sum(const Ranks& ranks) {
  using Bins = krng::ScatterSum<double*, Kokkos::HostSpace>;
  constexpr int bins = 70'000;  // more than one window
  const Bins sum("bins", 1, bins);
  const auto add = [&](int count, double term) {
    for (int k = 0; k < count; ++k) sum.access()(bins - 1) += term;
  };
  const auto total = [&] {
    krng::all_reduce(sum, ranks.comm);
    return sum.values()(bins - 1);
  };
  // The first rank's word wraps several times, and only the others' undo that.
  add(6000 * (ranks.rank == 0 ? ranks.size - 1 : 1), ranks.rank == 0 ? 1 : -1);
  add(1, 0.125);
  expect(total() == 0.125 * ranks.size, "a ScatterSum differs");
  expect(ranks.size == 1 || is_refused("counted twice", total), "a ScatterSum was counted twice");

  const auto is_refused_after = [&](const char* cause, int count, double term) {
    sum.reset();
    add(count, term);
    return is_refused(cause, total);
  };
  const bool is_last = ranks.rank == ranks.size - 1;
  expect(is_refused_after("a term is beyond", is_last ? 1 : 0, 2), "one rank's bad term was lost");
  expect(is_refused_after("vanish", is_last ? 1 : 0, 1e-30), "one rank's terms vanished");
  expect(!is_refused_after("", 1, is_last ? 1e-9 : 1e-30), "negligible terms were refused");
  expect(is_refused_after("500 times", 12288 / ranks.size, 1), "the sum of the ranks wrapped");
  expect(ranks.size == 1 ||
             is_refused("ScatterSums differ",
                        [&] { krng::all_reduce(Bins("bins", is_last ? 1 : 2, 1), ranks.comm); }),
         "ScatterSums with different limits were added");

  const krng::ScatterSum<float* [2]> on_device("bins", 100, 3);
  Kokkos::deep_copy(on_device.words(), ranks.rank + 1);
  krng::all_reduce(on_device, ranks.comm);
  const auto words = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), on_device.words());
  expect(2 * words(2, 1) == std::int64_t{ranks.size} * (ranks.size + 1), "a device's words differ");
}

void check_refusal(const Ranks& ranks) {
  const krng::Tally<double, Kokkos::HostSpace> tally("bins", 2, ranks.rank == 1 ? 4 : 8);
  tally.add(0, 1);
  expect(
      ranks.size == 1 || is_refused("tallies differ", [&] { krng::all_reduce(tally, ranks.comm); }),
      "tallies with different ranges were added");
  expect(tally.value(0) == 1, "a refusal changed the tally");
}

}  // namespace

int main(int argc, char* argv[]) {
  MPI_Init(&argc, &argv);
  try {
    const Kokkos::ScopeGuard kokkos(argc, argv);
    const Ranks ranks(MPI_COMM_WORLD);
    expect(argc == 2 && std::to_string(ranks.size) == argv[1], "the number of ranks is another");
    for (const bool has_range : {false, true}) {
      check<float>(ranks, has_range);
      check<double>(ranks, has_range);
    }
    check_batches(ranks);
    check_levels(ranks);
    check_wide_range(ranks);
    check_refusal(ranks);
    check_scatter_sum(ranks);
  } catch (const std::exception& error) {
    std::printf("FAILED: %s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
}
