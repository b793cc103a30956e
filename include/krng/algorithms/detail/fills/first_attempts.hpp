// A GPU's fill of a contiguous View, by a rejection method whose first attempt seldom fails.
//
// A whole warp waits while one of its threads makes a further attempt, and if one value in fifty
// needs that, half of the warps do. So a team first makes only the first attempt at each of its
// values. It lists those that failed, and then draws them again, in full and side by side.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_FIRST_ATTEMPTS_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_FIRST_ATTEMPTS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/fills/block.hpp>
#include <krng/algorithms/detail/fills/element_type.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/distributions/beta.hpp>
#include <krng/distributions/chi_squared.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/log_gamma.hpp>
#include <krng/engines/philox.hpp>

namespace krng::detail {

/// The distributions that are filled in this way. Each gives one value a block.
template <class Distribution>
inline constexpr bool seldom_fails = false;
template <class T>
inline constexpr bool seldom_fails<Gamma<T>> = true;
template <class T>
inline constexpr bool seldom_fails<LogGamma<T>> = true;
template <class T>
inline constexpr bool seldom_fails<ChiSquared<T>> = true;
template <class T>
inline constexpr bool seldom_fails<Beta<T>> = true;

/// An engine that gives true in each vote of distributions/detail/lockstep.hpp, and drops out if
/// its own condition is false. The compiler then leaves out the sampler's further attempts.
struct FirstAttempt : Philox4x32 {
  bool has_failed = false;
};

KOKKOS_FORCEINLINE_FUNCTION bool agree(FirstAttempt& engine, bool condition) {
  engine.has_failed |= !condition;
  return true;
}

/// Whether the distribution is made of one gamma value whose shape is at least 1.
template <class Distribution>
KOKKOS_FORCEINLINE_FUNCTION bool is_one_plain_gamma(const Distribution& distribution) {
  return Real<typename Distribution::result_type>(sampler_of(distribution).shape()) >= 1;
}
template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool is_one_plain_gamma(const Beta<T>& /*distribution*/) {
  return false;
}

template <class T, class Distribution, int team_size>
struct FirstAttemptsFill {
  static constexpr int each = 32;  // a thread notes its failures in the bits of one word
  static constexpr int in_team = team_size * each;

  struct Failures {
    int count;
    std::uint16_t places[in_team];
  };

  T* data;
  std::int64_t count;
  std::uint64_t first_block;
  Streams streams;
  Distribution distribution;

  template <class Team>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    auto& failures = *static_cast<Failures*>(team.team_scratch(0).get_shmem(sizeof(Failures)));
    const int thread = team.team_rank();
    if (thread == 0) failures.count = 0;
    team.team_barrier();

    const std::int64_t start = std::int64_t{team.league_rank()} * in_team;
    const auto length = static_cast<int>(Kokkos::min(count - start, std::int64_t{in_team}));
    T* const out = data + start;
    const std::uint64_t block = first_block + start;
    // With the sampler's branch on its shape settled here, the two values of a round share the cost
    // of loading their constants. Longer rounds take too many registers.
    std::uint32_t failed = is_one_plain_gamma(distribution)
                               ? attempt<2>(out + thread, length - thread, block + thread)
                               : attempt<1>(out + thread, length - thread, block + thread);
    for (; failed != 0; failed &= failed - 1) {
      const int place = Target::trailing_zeros(failed) * team_size + thread;
      if (place >= length) break;
      failures.places[Kokkos::atomic_fetch_add(&failures.count, 1)] =
          static_cast<std::uint16_t>(place);
    }
    team.team_barrier();

    for (int k = thread; k < failures.count; k += team_size) {
      const int place = failures.places[k];
      out[place] = to_element<T, Distribution>(fill_block(distribution, streams, block + place)[0]);
    }
  }

  /// Makes a thread's first attempts, and returns a bit for each that failed. The blocks share part
  /// of Philox's first rounds if their ids have the same high half. If not, all count as failed.
  template <int per_round>
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t attempt(T* out, int length, std::uint64_t block) const {
    const auto low = static_cast<std::uint32_t>(block);
    std::uint32_t failed = low > UINT32_MAX - in_team ? UINT32_MAX : 0;
    KRNG_DO_NOT_UNROLL
    for (int round = 0; round < each; round += per_round) {
      T values[per_round];
      std::uint32_t bits = 0;
      KRNG_UNROLL
      for (int k = 0; k < per_round; ++k) {
        const std::uint32_t id = low + (round + k) * team_size;
        FirstAttempt engine{streams.impl_engine(Domain::fill, block >> 32 << 32 | id)};
        values[k] = to_element<T, Distribution>(distribution(engine));
        bits |= engine.has_failed ? 1U << k : 0;
      }
      failed |= bits << round;
      KRNG_UNROLL
      for (int k = 0; k < per_round; ++k) {
        if ((round + k) * team_size < length) out[(round + k) * team_size] = values[k];
      }
    }
    return failed;
  }
};

template <class ExecutionSpace, class T, class Distribution>
void fill_by_first_attempts(const ExecutionSpace& exec, T* data, std::uint64_t first,
                            std::int64_t count, const Streams& streams,
                            const Distribution& distribution) {
  constexpr int team_size = runs_on_host<ExecutionSpace> ? 1 : 128;  // tests run it on a CPU too
  using Fill = FirstAttemptsFill<T, Distribution, team_size>;
  const auto teams = static_cast<int>((count + Fill::in_team - 1) / Fill::in_team);
  Kokkos::parallel_for("krng::fill",
                       Kokkos::TeamPolicy<ExecutionSpace, Kokkos::LaunchBounds<most_block_threads>>(
                           exec, teams, team_size)
                           .set_scratch_size(0, Kokkos::PerTeam(sizeof(typename Fill::Failures))),
                       Fill{data, count, first, streams, distribution});
}

}  // namespace krng::detail

#endif
