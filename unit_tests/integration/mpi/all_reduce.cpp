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

void check_refusal(const Ranks& ranks) {
  const krng::Tally<double, Kokkos::HostSpace> tally("bins", 2, ranks.rank == 1 ? 4 : 8);
  tally.add(0, 1);
  try {
    krng::all_reduce(tally, ranks.comm);
  } catch (const std::invalid_argument&) {
    return expect(tally.value(0) == 1, "a refusal changed the tally");
  }
  expect(ranks.size == 1, "tallies with different ranges were added");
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
    check_refusal(ranks);
  } catch (const std::exception& error) {
    std::printf("FAILED: %s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
}
