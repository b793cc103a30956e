// A team's scan and broadcast of a ReproducibleSum.
//
// On CUDA and HIP, Kokkos sets aside 8 bytes a thread for the two, whatever the value's type, and
// writes past them for a larger one. These functions pass a sum through Kokkos a word at a time.
#ifndef KRNG_SUMS_DETAIL_TEAM_SCAN_HPP
#define KRNG_SUMS_DETAIL_TEAM_SCAN_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/base/target/current.hpp>

namespace krng::detail {

template <class Sum>
struct TeamOfSums {
  template <class Team>
  KOKKOS_FUNCTION static void broadcast(const Team& team, Sum& sum, int rank) {
    constexpr int length = sizeof(Sum) / 8;
    auto words = Kokkos::bit_cast<Kokkos::Array<std::uint64_t, length>>(sum);
    KRNG_UNROLL
    for (int k = 0; k < length; ++k) team.team_broadcast(words[k], rank);
    sum = Kokkos::bit_cast<Sum>(words);
  }

  /// Returns the sum of the values of the threads before this one. If there is a `global` sum, the
  /// team's total is added to it, and what it held is added to each result.
  template <class Team>
  KOKKOS_FUNCTION static Sum scan(const Team& team, const Sum& value, Sum* global) {
    // A prefix has the slices of its largest term. So there is a pass for each limit that some
    // thread has, which is nearly always one or two, and a thread keeps the result of the last pass
    // whose limit one of the threads before it has.
    constexpr int none = INT32_MAX;
    Sum prefix;
    for (int limit = -1;;) {
      limit = value.limit_ > limit ? value.limit_ : none;
      team.team_reduce(Kokkos::Min<int>(limit));
      if (limit == none) break;
      Sum own = value.limit_ <= limit ? value : Sum();
      own.raise_to(limit);
      own.carry();
      KRNG_UNROLL
      for (int k = 0; k < Sum::slices; ++k) {
        own.low_[k] = team.team_scan(own.low_[k]);
        own.high_[k] = team.team_scan(own.high_[k]);
      }
      if (team.team_scan(value.limit_ == limit ? 1 : 0) > 0) prefix = own;
    }
    prefix.carry();
    // Each kind of infinity is counted in 16 bits.
    const int counts = team.team_scan((value.infinities_ & 1) | (value.infinities_ & 2) << 15);
    prefix.infinities_ = (counts % 0x10000 != 0 ? 1 : 0) | (counts / 0x10000 != 0 ? 2 : 0);
    if (global == nullptr) return prefix;

    const int last = team.team_size() - 1;
    Sum before;
    if (team.team_rank() == last) {
      Kokkos::single(Kokkos::PerThread(team),
                     [&] { before = Kokkos::atomic_fetch_add(global, prefix + value); });
    }
    broadcast(team, before, last);
    return before + prefix;
  }
};

}  // namespace krng::detail

#endif
