// fill on a GPU: wide stores where the View is one aligned run, and tiles in team scratch memory
// for every other shape.
#ifndef KRNG_ALGORITHMS_FILL_DEVICE_HPP
#define KRNG_ALGORITHMS_FILL_DEVICE_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/fill_block.hpp>
#include <krng/algorithms/fill_plan.hpp>

namespace krng::detail {

/// A block's values, aligned so that they leave in one store of up to 16 bytes.
template <class T, int N>
struct alignas(std::max<std::size_t>(alignof(T), std::min<std::size_t>(
                                         16, (sizeof(T) * N) & (0 - sizeof(T) * N)))) WideStore {
  T values[N];
};

/// Blocks of one run, all with the same high word of their id, so that indices have 32 bits and
/// part of Philox's first rounds is shared.
template <class T, class Distribution>
struct ContiguousFill {
  static constexpr int per_block = values_per_block<Distribution>;
  using Store = WideStore<T, per_block>;

  // With one block a thread, the GPU starts threads more slowly than memory takes their values.
  // A thread's blocks lie `lanes` apart, so that a warp's stores are adjacent.
  static constexpr std::uint32_t blocks_per_thread = 8;
  static constexpr std::uint32_t lanes = 64;
  static constexpr std::uint32_t group = lanes * blocks_per_thread;

  T* data;
  std::uint32_t count;  // of values
  std::uint64_t first_block;
  std::uint32_t grouped_threads;  // the threads after these take one block each
  Streams streams;
  Distribution distribution;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::uint32_t thread) const {
    if constexpr (per_block > 1) {
      if (thread < grouped_threads) {
        const std::uint32_t start = thread / lanes * group + thread % lanes;
        Store* const out = reinterpret_cast<Store*>(data) + start;
        KRNG_UNROLL
        for (std::uint32_t i = 0; i < blocks_per_thread; ++i) {
          const auto values = block(start + i * lanes);
          Store store;
          KRNG_UNROLL
          for (int k = 0; k < per_block; ++k) store.values[k] = static_cast<T>(values[k]);
          out[i * lanes] = store;
        }
        return;
      }
    }
    const std::uint32_t b = thread + grouped_threads * (blocks_per_thread - 1);
    const auto values = block(b);
    KRNG_UNROLL
    for (int k = 0; k < per_block; ++k) {
      if (b * per_block + k < count) data[b * per_block + k] = static_cast<T>(values[k]);
    }
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION auto block(std::uint32_t b) const {
    const std::uint32_t low = static_cast<std::uint32_t>(first_block) + b;
    return fill_block(distribution, streams, (first_block >> 32 << 32) | low);
  }
};

template <class ExecutionSpace, class T, class Distribution>
void fill_contiguous(const ExecutionSpace& exec, T* data, const FillPlan& plan,
                     const Streams& streams, const Distribution& distribution) {
  using Fill = ContiguousFill<T, Distribution>;
  // Below this many blocks, a thread for each ends sooner.
  constexpr std::uint32_t few_blocks = 1U << 14;
  constexpr std::uint64_t most_blocks = (std::uint64_t{1} << 31) / Fill::per_block;

  std::uint64_t block = plan.first / Fill::per_block;
  for (std::uint64_t left = plan.columns.extent; left != 0;) {
    const std::uint64_t to_carry = (std::uint64_t{1} << 32) - static_cast<std::uint32_t>(block);
    const auto count = static_cast<std::uint32_t>(
        std::min(left, std::min(most_blocks, to_carry) * Fill::per_block));
    const std::uint32_t blocks = (count + Fill::per_block - 1) / Fill::per_block;
    const bool grouped = Fill::per_block > 1 && blocks >= few_blocks;
    const std::uint32_t groups = grouped ? count / Fill::per_block / Fill::group : 0;
    const std::uint32_t threads = blocks - groups * (Fill::group - Fill::lanes);
    Kokkos::parallel_for(
        "krng::fill",
        Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::uint32_t>>(exec, 0, threads),
        Fill{data, count, block, groups * Fill::lanes, streams, distribution});
    data += count;
    block += blocks;
    left -= count;
  }
}

/// A tile per team.
template <class T, class Distribution>
struct TiledFill {
  static constexpr int per_block = values_per_block<Distribution>;

  T* data;
  Tiling tiling;
  std::int64_t first_tile;
  std::uint32_t reciprocal;  // n / blocks_per_run is n * reciprocal >> 20, for n below 1024
  Streams streams;
  Distribution distribution;

  template <class Team>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    const Tile tile = tiling.tile(first_tile + team.league_rank());
    T* const buffer = static_cast<T*>(team.team_scratch(0).get_shmem_aligned(
                          sizeof(T) * tiling.buffer_size, alignof(T))) +
                      (per_block - 1);
    draw_tile(tile, buffer, team.team_rank(), team.team_size());
    team.team_barrier();
    write_tile(tile, buffer, team.team_rank(), team.team_size());
  }

  /// Stores whole blocks; the values before and after a run land in the buffer's padding.
  KOKKOS_FORCEINLINE_FUNCTION void draw_tile(const Tile& tile, T* buffer, std::uint32_t thread,
                                             std::uint32_t threads) const {
    const std::uint32_t tasks = (tiling.joined ? 1 : tile.rows) * tiling.blocks_per_run;
    const int length = tiling.joined ? tile.rows * tile.columns : tile.columns;
    for (std::uint32_t task = thread; task < tasks; task += threads) {
      const std::uint32_t run = (task * reciprocal) >> 20;
      const std::uint32_t b = task - run * tiling.blocks_per_run;
      const std::uint64_t first = tile.first + run * tiling.plan.rows.step;
      const int start = static_cast<int>(b * per_block) - static_cast<int>(first % per_block);
      if (start >= length) continue;
      const auto values = fill_block(distribution, streams, first / per_block + b);
      T* const out = buffer + (static_cast<int>(run) * tiling.pitch + start);
      KRNG_UNROLL
      for (int k = 0; k < per_block; ++k) out[k] = static_cast<T>(values[k]);
    }
  }

  /// Threads line up along the direction of memory. Where the tile is narrower than the team,
  /// each keeps its place across and steps down; otherwise it steps across, line after line.
  KOKKOS_FORCEINLINE_FUNCTION void write_tile(const Tile& tile, const T* buffer, int thread,
                                              int threads) const {
    const bool along_rows = tiling.along_rows;
    const int width = along_rows ? tile.columns : tile.rows;
    const int lines = along_rows ? tile.rows : tile.columns;
    const int from_across = along_rows ? 1 : tiling.pitch;
    const int from_down = along_rows ? tiling.pitch : 1;
    const std::int64_t to_across = (along_rows ? tiling.plan.columns : tiling.plan.rows).stride;
    const std::int64_t to_down = (along_rows ? tiling.plan.rows : tiling.plan.columns).stride;
    T* const corner = data + tile.offset;

    if (width <= threads) {
      const int together = threads / width;
      const int line = thread / width;
      const int place = thread - line * width;
      if (line >= together) return;
      copy(buffer + (line * from_down + place * from_across), together * from_down,
           corner + (line * to_down + place * to_across), together * to_down, lines - line,
           together);
    } else {
      for (int line = 0; line < lines; ++line) {
        copy(buffer + (line * from_down + thread * from_across), threads * from_across,
             corner + (line * to_down + thread * to_across), threads * to_across, width - thread,
             threads);
      }
    }
  }

  /// One element for each `step` in `left`.
  KOKKOS_FORCEINLINE_FUNCTION static void copy(const T* from, int from_step, T* to,
                                               std::int64_t to_step, int left, int step) {
    for (; left > 3 * step; left -= 4 * step) {
      const T values[4] = {from[0], from[from_step], from[2 * from_step], from[3 * from_step]};
      from += 4 * from_step;
      KRNG_UNROLL
      for (const T& value : values) {
        *to = value;
        to += to_step;
      }
    }
    for (; left > 0; left -= step, from += from_step, to += to_step) *to = *from;
  }
};

template <class ExecutionSpace, class T, class Distribution>
void fill_tiled(const ExecutionSpace& exec, T* data, const FillPlan& plan, const Streams& streams,
                const Distribution& distribution) {
  using Fill = TiledFill<T, Distribution>;
  constexpr bool on_host = Kokkos::SpaceAccessibility<ExecutionSpace, Kokkos::HostSpace>::accessible;
  constexpr int team_size = on_host ? 1 : 128;  // the unit tests run this kernel on a CPU too
  constexpr std::int64_t most_teams = 1 << 30;

  const Tiling tiling = tile_fill(plan, Fill::per_block, blocks_in<T, Distribution>(16384), 64);
  const std::uint32_t reciprocal = (1U << 20) / tiling.blocks_per_run + 1;
  for (std::int64_t first = 0; first < tiling.count; first += most_teams) {
    const auto teams = static_cast<int>(std::min(most_teams, tiling.count - first));
    Kokkos::parallel_for(
        "krng::fill",
        Kokkos::TeamPolicy<ExecutionSpace>(exec, teams, team_size)
            .set_scratch_size(0, Kokkos::PerTeam(sizeof(T) * tiling.buffer_size + alignof(T))),
        Fill{data, tiling, first, reciprocal, streams, distribution});
  }
}

template <class ExecutionSpace, class T, class Distribution>
void fill_on_device(const ExecutionSpace& exec, T* data, const FillPlan& plan,
                    const Streams& streams, const Distribution& distribution) {
  using Fill = ContiguousFill<T, Distribution>;
  const bool aligned = plan.first % Fill::per_block == 0 &&
                       reinterpret_cast<std::uintptr_t>(data) % alignof(typename Fill::Store) == 0;
  if (plan.is_contiguous() && (aligned || Fill::per_block == 1)) {
    fill_contiguous(exec, data, plan, streams, distribution);
  } else {
    fill_tiled(exec, data, plan, streams, distribution);
  }
}

}  // namespace krng::detail

#endif
