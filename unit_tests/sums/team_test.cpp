// A team's scans and broadcasts of a ReproducibleSum. The reference is a serial loop.
#include <cmath>
#include <krng/sums/detail/team_scan.hpp>
#include <krng/sums/reproducible_sum.hpp>

#include "support/spaces.hpp"

namespace krng::test {
namespace {

/// The terms grow through several slices, and the last ones are infinite.
template <class T>
std::vector<T> growing_terms() {
  std::vector<T> terms(5, 0);
  for (int i = 0; i < 590; ++i) {
    terms.push_back(std::ldexp(static_cast<T>(i % 3 - 1.1), i * (i % 7) / 18 - 100));
  }
  terms.insert(terms.end(), {HUGE_VALF, 1, -HUGE_VALF, 1});
  return terms;
}

/// Writes the sum of the terms before each, by Kokkos' scan and by krng's own, and then a
/// broadcast.
template <class Space, class T>
struct ScanTerms {
  using Sum = ReproducibleSum<T>;
  using Team = typename Kokkos::TeamPolicy<Space>::member_type;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const int n = terms.extent_int(0);
    Kokkos::parallel_scan(Kokkos::TeamThreadRange(team, n), [&](int i, Sum& sum, bool is_final) {
      if (is_final) by_kokkos(i) = sum.value();
      sum += terms(i);
    });
    for (int first = 0; first < n; first += team.team_size()) {
      const int i = first + team.team_rank();
      const Sum before = detail::TeamOfSums<Sum>::scan(team, i < n ? terms(i) : 0, total.data());
      if (i < n) by_krng(i) = before.value();
    }
    Sum shared;
    Kokkos::single(Kokkos::PerTeam(team), [&](Sum& own) { own = terms(100); }, shared);
    broadcast(team.team_rank()) = shared.value();
  }

  Kokkos::View<const T*, Space> terms;
  Kokkos::View<T*, Space> by_kokkos;
  Kokkos::View<T*, Space> by_krng;
  Kokkos::View<T*, Space> broadcast;
  Kokkos::View<Sum, Space> total;
};

template <class Space, class T>
void check_scans() {
  const std::vector<T> terms = growing_terms<T>();
  std::vector<T> expected;
  ReproducibleSum<T> sum;
  for (const T term : terms) {
    expected.push_back(sum.value());
    sum += term;
  }
  using Out = Kokkos::View<T*, Space>;
  const Kokkos::View<T*, Space> on_space("terms", terms.size());
  Kokkos::deep_copy(on_space,
                    Kokkos::View<const T*, Kokkos::HostSpace>(terms.data(), terms.size()));
  for (const int size : {1, 2, 4, 32, 64, 256}) {
    const ScanTerms<Space, T> scan{on_space, Out("a", terms.size()), Out("b", terms.size()),
                                   Out("c", size), decltype(scan.total)("total")};
    if (size > Kokkos::TeamPolicy<Space>(1, 1).team_size_max(scan, Kokkos::ParallelForTag())) break;
    CAPTURE(size, sizeof(T));
    Kokkos::parallel_for(Kokkos::TeamPolicy<Space>(1, size), scan);
    CHECK(same_bits(to_vector(scan.by_kokkos), expected));
    CHECK(same_bits(to_vector(scan.by_krng), expected));
    CHECK(to_vector(scan.broadcast) == std::vector<T>(size, terms[100]));
  }
}

TEMPLATE_LIST_TEST_CASE("a team's scan gives the sums of a serial loop", "", Spaces) {
  check_scans<TestType, float>();
  check_scans<TestType, double>();
}

}  // namespace
}  // namespace krng::test
