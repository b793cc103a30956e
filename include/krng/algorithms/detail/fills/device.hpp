// fill on a GPU. A contiguous, aligned View is written with wide stores. Any other is drawn in
// tiles, which pass through team scratch memory. If a block gives only one value, tiles are faster
// on every shape, so the first kernel is left out, which also saves the user's compile time.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_DEVICE_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_DEVICE_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/fills/block.hpp>
#include <krng/algorithms/detail/fills/element_type.hpp>
#include <krng/algorithms/detail/fills/first_attempts.hpp>
#include <krng/algorithms/detail/fills/plan.hpp>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/distributions/uniform.hpp>
#include <type_traits>

namespace krng::detail {

/// A block's values, aligned so that they leave in one store of up to 16 bytes.
template <class T, int N>
struct alignas(std::max<std::size_t>(
    alignof(T), std::min<std::size_t>(16, (sizeof(T) * N) & (0 - sizeof(T) * N)))) WideStore {
  T values[N];
};

/// Fills a contiguous run of blocks. Their ids all have the same high 32 bits, so the kernel can
/// use 32-bit indices, and the blocks share part of Philox's first rounds.
template <class T, class Distribution>
struct ContiguousFill {
  static constexpr int per_block = values_per_block<Distribution>;
  using Store = WideStore<T, per_block>;

  // If each thread made one block, the GPU would start threads more slowly than memory can take
  // their values. So a thread makes several blocks in each round, a warp apart so that the warp's
  // stores are adjacent. Few blocks a round are best if memory is the limit, and many if arithmetic
  // is.
  static constexpr bool is_cheap =
      std::is_same_v<Distribution, Uniform<T>> || std::is_same_v<Distribution, UniformOpen<T>>;
  static constexpr std::uint32_t blocks_per_round =
      std::min(is_cheap ? 4U : (per_block == 2 ? 16U : 8U), most_unrolled_blocks);
  static constexpr std::uint32_t most_rounds = is_cheap ? 1 : 4;
  static constexpr std::uint32_t warp = warp_threads;

  T* data;
  std::uint32_t count;  // of values
  std::uint64_t first_block;
  std::uint32_t grouped_threads;  // the threads after these take one block each
  std::uint32_t blocks_per_thread;
  Streams streams;
  Distribution distribution;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::uint32_t thread) const {
    if (thread < grouped_threads) {
      const std::uint32_t group = warp * (is_cheap ? blocks_per_round : blocks_per_thread);
      const std::uint32_t start = thread / warp * group + thread % warp;
      KRNG_DO_NOT_UNROLL
      for (std::uint32_t i = 0; i < group; i += blocks_per_round * warp) store_round(start + i);
      return;
    }
    const std::uint32_t b = thread + grouped_threads * (blocks_per_thread - 1);
    const auto values = block(b);
    KRNG_UNROLL
    for (int k = 0; k < per_block; ++k) {
      if (b * per_block + k < count)
        data[b * per_block + k] = to_element<T, Distribution>(values[k]);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void store_round(std::uint32_t start) const {
    Store* const out = reinterpret_cast<Store*>(data) + start;
    KRNG_UNROLL
    for (std::uint32_t i = 0; i < blocks_per_round; ++i) {
      const auto values = block(start + i * warp);
      Store store;
      KRNG_UNROLL
      for (int k = 0; k < per_block; ++k) store.values[k] = to_element<T, Distribution>(values[k]);
      out[i * warp] = store;
    }
  }

  [[nodiscard]]
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<ResultOf<Distribution, Generator>, per_block> block(
      std::uint32_t b) const {
    const std::uint32_t low = static_cast<std::uint32_t>(first_block) + b;
    return fill_block(distribution, streams, (first_block >> 32 << 32) | low);
  }
};

template <class ExecutionSpace, class T, class Distribution>
void fill_contiguous(const ExecutionSpace& exec, T* data, const FillPlan& plan,
                     const Streams& streams, const Distribution& distribution) {
  using Fill = ContiguousFill<T, Distribution>;
  // Blocks are grouped only as far as that leaves enough threads to occupy a GPU.
  constexpr std::uint32_t few_threads = 1U << 15;
  constexpr std::uint32_t many_threads = 1U << 20;
  constexpr std::uint64_t most_blocks = (std::uint64_t{1} << 31) / Fill::per_block;

  std::uint64_t block = plan.first / Fill::per_block;
  for (std::uint64_t left = plan.columns.extent; left != 0;) {
    const std::uint64_t to_carry = (std::uint64_t{1} << 32) - static_cast<std::uint32_t>(block);
    const auto count = static_cast<std::uint32_t>(
        std::min(left, std::min(most_blocks, to_carry) * Fill::per_block));
    const std::uint32_t blocks = (count + Fill::per_block - 1) / Fill::per_block;
    const std::uint32_t all_rounds = count / Fill::per_block / Fill::blocks_per_round;
    const std::uint32_t rounds = std::clamp(all_rounds / many_threads, 1U, Fill::most_rounds);
    const bool grouped = all_rounds >= few_threads;
    const std::uint32_t grouped_threads =
        grouped ? all_rounds / rounds / Fill::warp * Fill::warp : 0;
    const std::uint32_t blocks_per_thread = rounds * Fill::blocks_per_round;
    const std::uint32_t threads = blocks - grouped_threads * (blocks_per_thread - 1);
    Kokkos::parallel_for(
        "krng::fill", ShortRange<ExecutionSpace>(exec, 0, threads),
        Fill{data, count, block, grouped_threads, blocks_per_thread, streams, distribution});
    data += count;
    block += blocks;
    left -= count;
  }
}

/// Fills any View. Each team draws one tile into its scratch memory, and writes it out from there.
template <class T, class Distribution>
struct TiledFill {
  static constexpr int per_block = values_per_block<Distribution>;

  T* data;
  Tiling tiling;
  std::int64_t first_tile;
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

  /// Draws a tile's runs of consecutive indices into the buffer. If there are more threads than
  /// runs, several threads take turns at one run's blocks. A thread stores whole blocks, so the
  /// values before and after a run land in the buffer's padding.
  KOKKOS_FORCEINLINE_FUNCTION void draw_tile(const Tile& tile, T* buffer, std::uint32_t thread,
                                             std::uint32_t threads) const {
    const std::uint32_t runs = tiling.joined ? 1 : tile.rows;
    const std::uint32_t length = tiling.joined ? tile.rows * tile.columns : tile.columns;
    const std::uint32_t sharing = runs < threads ? threads / runs : 1;
    const std::uint32_t turn = thread / runs;
    if (turn >= sharing) return;
    for (std::uint32_t run = thread - turn * runs; run < runs; run += threads) {
      // For AMD GPUs, LLVM 15 crashes on the 1-bit product that first % 2 would become.
      const std::uint64_t first = Target::hide_word(tile.first + run * tiling.plan.rows.step);
      const auto lead = static_cast<std::uint32_t>(first % per_block);
      T* const out = buffer + static_cast<int>(run * tiling.pitch - lead);
      std::uint64_t block = first / per_block + turn;
      for (std::uint32_t i = turn * per_block; i < lead + length; i += sharing * per_block) {
        const auto values = fill_block(distribution, streams, block);
        block += sharing;
        KRNG_UNROLL
        for (int k = 0; k < per_block; ++k) out[i + k] = to_element<T, Distribution>(values[k]);
      }
    }
  }

  /// Copies the buffer to the View. Neighbouring threads write neighbouring addresses, and each
  /// thread steps across the tile or down it, whichever makes the longer loop.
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

    if (width > lines * threads) {
      for (int line = 0; line < lines; ++line) {
        copy(buffer + (line * from_down + thread * from_across), threads * from_across,
             corner + (line * to_down + thread * to_across), threads * to_across, width - thread,
             threads);
      }
      return;
    }
    const int together = width < threads ? threads / width : 1;
    const int line = thread / width;
    if (line >= together) return;
    for (int place = thread - line * width; place < width; place += threads) {
      copy(buffer + (line * from_down + place * from_across), together * from_down,
           corner + (line * to_down + place * to_across), together * to_down, lines - line,
           together);
    }
  }

  /// Copies left / step elements, rounded up, four at a time where it can.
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
  constexpr bool on_host = runs_on_host<ExecutionSpace>;
  constexpr int team_size = on_host ? 1 : 128;  // the unit tests run this kernel on a CPU too
  constexpr std::int64_t few_teams = 128;
  constexpr std::int64_t most_teams = 1 << 30;

  // If columns do not start on the 32-byte sectors of memory, each column of a tile ends in partly
  // written sectors. Taller tiles have fewer such ends.
  const int rows = plan.columns.stride * sizeof(T) % 32 == 0 ? 64 : 256;
  int blocks = blocks_in<T, Distribution>(on_host ? 16384 : 32768);
  Tiling tiling = tile_fill(plan, Fill::per_block, blocks, rows);
  // A small View gets smaller tiles, so that they still spread over a GPU.
  while (!on_host && tiling.count < few_teams && blocks >= 2 * team_size) {
    blocks /= 2;
    tiling = tile_fill(plan, Fill::per_block, blocks, rows);
  }
  for (std::int64_t first = 0; first < tiling.count; first += most_teams) {
    const auto teams = static_cast<int>(std::min(most_teams, tiling.count - first));
    Kokkos::parallel_for(
        "krng::fill",
        Kokkos::TeamPolicy<ExecutionSpace, Kokkos::LaunchBounds<most_block_threads>>(exec, teams,
                                                                                     team_size)
            .set_scratch_size(0, Kokkos::PerTeam(sizeof(T) * tiling.buffer_size + alignof(T))),
        Fill{data, tiling, first, streams, distribution});
  }
}

template <class ExecutionSpace, class T, class Distribution>
void fill_on_device(const ExecutionSpace& exec, T* data, const FillPlan& plan,
                    const Streams& streams, const Distribution& distribution) {
  constexpr int per_block = values_per_block<Distribution>;
  if constexpr (per_block > 1) {
    if (plan.is_contiguous() && plan.first % per_block == 0 &&
        reinterpret_cast<std::uintptr_t>(data) % alignof(WideStore<T, per_block>) == 0) {
      fill_contiguous(exec, data, plan, streams, distribution);
      return;
    }
  } else if constexpr (seldom_fails<Distribution>) {
    // A shorter View would leave much of a GPU idle, since each thread draws many values.
    if (plan.is_contiguous() && plan.columns.extent >= 1 << 19) {
      fill_by_first_attempts(exec, data, plan.first, plan.columns.extent, streams, distribution);
      return;
    }
  }
  fill_tiled(exec, data, plan, streams, distribution);
}

}  // namespace krng::detail

#endif
