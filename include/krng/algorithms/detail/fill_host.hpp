// fill on a CPU: a tile per work item, drawn by the library's SIMD kernels where there is one.
#ifndef KRNG_ALGORITHMS_DETAIL_FILL_HOST_HPP
#define KRNG_ALGORITHMS_DETAIL_FILL_HOST_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cstdint>
#include <krng/algorithms/detail/fill_block.hpp>
#include <krng/algorithms/detail/fill_plan.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <type_traits>

namespace krng::detail {

/// Whether a distribution is a map that yields T. A class derived from one, with a call operator
/// of its own, is not.
template <class T, class Distribution>
constexpr bool has_simd_kernel() {
  if constexpr (has_simd_map<Distribution>) {
    return std::is_same_v<T, typename Distribution::result_type>;
  } else {
    return false;
  }
}

/// A generator whose first block was computed beforehand.
class PrimedGenerator {
 public:
  using result_type = std::uint32_t;
  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  KOKKOS_FUNCTION PrimedGenerator(const std::uint32_t* first_block, const Philox4x32& engine)
      : first_block_(first_block), rest_(engine) {
    rest_.discard(4);
  }

  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() {
    return drawn_ < 4 ? first_block_[drawn_++] : rest_();
  }

 private:
  const std::uint32_t* first_block_;
  int drawn_ = 0;
  Philox4x32 rest_;
};

template <class T, class Distribution>
struct HostFill {
  static constexpr int per_block = values_per_block<Distribution>;
  static constexpr int blocks_per_tile = std::min(1024, blocks_in<T, Distribution>(16384));

  T* data;
  Tiling tiling;
  Streams streams;
  Distribution distribution;
  SimdPath path;

  void operator()(std::int64_t index) const {
    const Tile tile = tiling.tile(index);
    const FillPlan& plan = tiling.plan;
    T* const corner = data + tile.offset;
    if (plan.columns.stride == 1 && !tiling.joined) {
      draw_tile(tile, corner, plan.rows.stride);
      return;
    }
    std::array<T, 2 * blocks_per_tile * per_block> buffer;
    draw_tile(tile, buffer.data(), tiling.pitch);
    if (tiling.along_rows) {
      copy(buffer.data(), corner, {tile.rows, tiling.pitch, plan.rows.stride},
           {tile.columns, 1, plan.columns.stride});
    } else {
      copy(buffer.data(), corner, {tile.columns, 1, plan.columns.stride},
           {tile.rows, tiling.pitch, plan.rows.stride});
    }
  }

 private:
  struct Loop {
    int count;
    int from_stride;
    std::int64_t to_stride;
  };

  static void copy(const T* from, T* to, Loop outer, Loop inner) {
    for (int o = 0; o < outer.count; ++o) {
      for (int i = 0; i < inner.count; ++i) {
        to[o * outer.to_stride + i * inner.to_stride] =
            from[o * outer.from_stride + i * inner.from_stride];
      }
    }
  }

  void draw_tile(const Tile& tile, T* out, std::int64_t pitch) const {
    const int runs = tiling.joined ? 1 : tile.rows;
    const int length = tiling.joined ? tile.rows * tile.columns : tile.columns;
    for (int run = 0; run < runs; ++run) {
      draw_run(tile.first + run * tiling.plan.rows.step, length, out + run * pitch);
    }
  }

  void draw_run(std::uint64_t first, int count, T* out) const {
    if constexpr (has_simd_kernel<T, Distribution>()) {
      simd_fill(path, distribution.impl_map(), {streams.key(), streams.mask(), first, count}, out);
    } else if constexpr (per_block == 1) {
      for (int i = 0; i < count; ++i) {
        out[i] = static_cast<T>(fill_block(distribution, streams, first + i)[0]);
      }
    } else {
      const std::uint64_t first_block = first / per_block;
      const auto skipped = static_cast<int>(first % per_block);
      const int blocks = (skipped + count + per_block - 1) / per_block;
      std::array<std::uint32_t, 4 * blocks_per_tile> words;
      simd_fill(path, RawWords{}, {streams.key(), streams.mask(), first_block, blocks},
                words.data());
      for (int b = 0; b < blocks; ++b) {
        PrimedGenerator generator(&words[4 * b],
                                  streams.impl_engine(Domain::fill, first_block + b));
        const auto values = draw<per_block>(distribution, generator);
        KRNG_UNROLL
        for (int k = 0; k < per_block; ++k) {
          const int i = b * per_block + k - skipped;
          if (0 <= i && i < count) out[i] = static_cast<T>(values[k]);
        }
      }
    }
  }
};

template <class ExecutionSpace, class T, class Distribution>
void fill_on_host(const ExecutionSpace& exec, T* data, const FillPlan& plan, const Streams& streams,
                  const Distribution& distribution) {
  using Fill = HostFill<T, Distribution>;
  const Tiling tiling = tile_fill(plan, Fill::per_block, Fill::blocks_per_tile, 16);
  Kokkos::parallel_for(
      "krng::fill",
      Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>>(exec, 0, tiling.count),
      Fill{data, tiling, streams, distribution, simd_path()});
}

}  // namespace krng::detail

#endif
