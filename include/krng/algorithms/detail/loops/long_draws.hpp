// How a GPU runs a loop whose draws<N> has too many values for a thread's registers.
//
// A team takes a few items. All its threads draw those items' values into scratch memory, each a
// part of one item's, and then one thread for each item runs the body on them.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_LONG_DRAWS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_LONG_DRAWS_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/loops/arguments.hpp>
#include <krng/algorithms/detail/loops/draws.hpp>
#include <krng/algorithms/detail/loops/reduction.hpp>
#include <krng/base/target/current.hpp>
#include <type_traits>

namespace krng::detail {

/// The scratch memory that a team may take, which leaves a GPU room for several teams at once.
inline constexpr int long_draws_bytes = 36 * 1024;
inline constexpr int long_draws_threads = 128;

/// Whether a team draws a source's values. Its threads must know where each part starts, so every
/// group of values must take a block.
template <class Source>
inline constexpr bool is_drawn_by_teams = false;
template <class Inner, int N, class Distribution>
inline constexpr bool is_drawn_by_teams<Drawing<Inner, N, Distribution>> =
    Inner::is_philox && takes_fixed_words<SamplerOf<Distribution>> &&
    !fits_registers<N, ResultOf<Distribution, Generator>> &&
    N * sizeof(ResultOf<Distribution, Generator>) <= 8192;

/// Whether a loop runs in teams. A reduction's values must be small, since a GPU keeps them in
/// scratch memory too.
template <class Policy, class Source, class Body, class... Results>
constexpr bool runs_in_teams() {
  if constexpr (is_drawn_by_teams<Source> && !is_box<Policy>) {
    using Own = Kokkos::detected_or_t<char, DeclaredValue, Body>;
    if constexpr (!std::is_array_v<Own>) {
      return sizeof(Own) <= 256 &&
             (0 + ... + sizeof(typename ReducedType<Body, Results>::type)) <= 256;
    }
  }
  return false;
}

template <class Policy, class Source, class Body>
struct EachTeam;

template <class Policy, class Inner, int N, class Distribution, class Body>
struct EachTeam<Policy, Drawing<Inner, N, Distribution>, Body> {
  using Source = Drawing<Inner, N, Distribution>;
  using Values = typename Source::Values;
  using Result = typename Values::value_type;
  using Index = typename Policy::index_type;
  using Teams = Kokkos::TeamPolicy<typename Policy::execution_space, typename Policy::work_tag,
                                   Kokkos::LaunchBounds<long_draws_threads>>;
  using Team = typename Teams::member_type;

  static constexpr int per_block = values_per_block<Distribution>;
  /// A thread writes a group, and the body may read one, in one instruction.
  struct alignas(per_block * sizeof(Result)) Group {
    Kokkos::Array<Result, per_block> values;
  };

  static constexpr int groups = (N + per_block - 1) / per_block;
  static constexpr int words = words_of_values<N, Distribution>();
  static constexpr int pitch = groups | 1;  // an odd one puts neighbouring items in different banks
  static constexpr int room = long_draws_bytes / (pitch * sizeof(Group));
  static constexpr int items = room >= 32 ? 32 : room >= 16 ? 16 : room >= 8 ? 8 : 4;
  static constexpr int parts = std::min(long_draws_threads / items, (groups + 3) / 4);
  static constexpr int groups_in_part = (groups + parts - 1) / parts;
  static constexpr int bytes = items * pitch * sizeof(Group);

  static Teams teams(const Policy& policy) {
    // Beyond this many teams, each takes several turns.
    const std::uint64_t count =
        std::min<std::uint64_t>((length(policy) + items - 1) / items, 1 << 22);
    return Teams(policy.space(), static_cast<int>(count), Kokkos::AUTO)
        .set_scratch_size(0, Kokkos::PerTeam(bytes + alignof(Group)));
  }

  static std::uint64_t length(const Policy& policy) {
    return static_cast<std::uint64_t>(policy.end()) - static_cast<std::uint64_t>(policy.begin());
  }

  template <class... Sums>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team, Sums&&... sums) const {
    using Check = BodyCheck<Policy, Source, Body, Sums...>;
    if constexpr (Check::passes) {
      auto* const buffer =
          static_cast<Group*>(team.team_scratch(0).get_shmem_aligned(int{bytes}, alignof(Group)));
      const auto step = static_cast<std::uint64_t>(team.league_size()) * items;
      for (auto first = static_cast<std::uint64_t>(team.league_rank()) * items; first < count;
           first += step) {
        const int present = static_cast<int>(Kokkos::min(count - first, std::uint64_t{items}));
        for (int task = team.team_rank(); task < items * parts; task += team.team_size()) {
          const int item = task % items;
          if (item < present) draw_part(index(first + item), task / items, buffer + item * pitch);
        }
        team.team_barrier();
        for (int item = team.team_rank(); item < present; item += team.team_size()) {
          run(index(first + item),
              *static_cast<const Values*>(
                  __builtin_assume_aligned(buffer + item * pitch, alignof(Group))),
              sums...);
        }
        if (count - first > step) team.team_barrier();
      }
    } else {
      Check::refuse();
    }
  }

  template <class... Sums>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(const TagOf<Policy>& /*tag*/, const Team& team,
                                              Sums&&... sums) const {
    (*this)(team, sums...);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Index index(std::uint64_t item) const {
    return static_cast<Index>(static_cast<std::uint64_t>(begin) + item);
  }

  KOKKOS_FORCEINLINE_FUNCTION void draw_part(Index i, int part, Group* out) const {
    const int first = part * groups_in_part;
    BufferedPhilox engine = source.inner.peek(i, first);
    KRNG_DO_NOT_UNROLL
    for (int group = first; group < Kokkos::min(first + groups_in_part, int{groups}); ++group) {
      out[group] = {draw<per_block>(source.distribution, engine)};
    }
  }

  template <class... Sums>
  KOKKOS_FORCEINLINE_FUNCTION void run(Index i, const Values& values, Sums&... sums) const {
    auto own = source.inner.item(i);
    own.given.discard(words);
    if constexpr (std::is_void_v<typename Policy::work_tag>) {
      body(i, values, sums...);
    } else {
      body(TagOf<Policy>(), i, values, sums...);
    }
  }

  Index begin;
  std::uint64_t count;
  Source source;
  Body body;
};

}  // namespace krng::detail

#endif
