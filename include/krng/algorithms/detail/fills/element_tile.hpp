// One tile of a fill with per_element on a CPU. It needs no Kokkos runtime.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENT_TILE_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENT_TILE_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/fills/element_parameters.hpp>
#include <krng/algorithms/detail/fills/element_value.hpp>
#include <krng/algorithms/detail/fills/tile.hpp>
#include <krng/math/detail/plain.hpp>
#include <utility>

namespace krng::detail {

/// Throws if the distribution refuses a parameter in a tile, or if its values would then not fit an
/// element of type T.
template <class T, class Distribution, class Parameters>
struct CheckTile {
  // Inside Kokkos' reduction the loop is slower.
  [[gnu::noinline]] void operator()(std::int64_t index) const {
    parameters.for_each_in(tiling.plan, tiling.tile(index),
                           [](int /*row*/, int /*column*/, const auto&... values) {
                             if constexpr (has_lane_parameters<Distribution>) {
                               Distribution::impl_parameters::check(plain(values)...);
                               check_reach_of<T, Distribution>(plain(values)...);
                             } else {
                               check_reach_on_host<T>(Distribution(values...));
                             }
                           });
  }

  Tiling tiling;
  Parameters parameters;
};

/// Draws a tile of a HostFill. It reads an element's parameters before it writes that element, so
/// the output may also be a parameter.
template <class Distribution, class Parameters>
class OwnForEach {
  static constexpr int per_block = values_per_block<Distribution>;

 public:
  OwnForEach(const FillPlan& plan, const Parameters& parameters, SimdPath path)
      : plan_(plan),
        parameters_(parameters),
        path_(path),
        kernel_(kernel_of<Distribution, true>(path)) {}

  template <class T>
  void operator()(const TileBlocks& blocks, T* out) const {
    if constexpr (has_lane_parameters<Distribution>) {
      constexpr std::size_t count = decltype(Distribution::impl_parameters::reals())::size();
      draw_in_lanes(blocks, out, std::make_index_sequence<count>());
    } else {
      TileAhead ahead(path_, blocks);
      for_each_element(blocks, [&](int i, const auto&... values) {
        Generator generator(ahead, i / per_block, 0, false);
        out[i] = to_element<T, Distribution>(
            element_value(Distribution(values...), generator, i % per_block));
      });
    }
  }

 private:
  /// Calls visit(i, parameters...) for each element, where i is its place among the blocks' values.
  template <class Visit>
  [[gnu::always_inline]] void for_each_element(const TileBlocks& blocks, const Visit& visit) const {
    parameters_.for_each_in(plan_, blocks.tile,
                            [&visit, lead = blocks.lead, rows = blocks.rows](
                                int row, int column, const auto&... values) {
                              visit(lead + rows.start(row) + column, values...);
                            });
  }

  template <class T, std::size_t... p>
  void draw_in_lanes(const TileBlocks& blocks, T* out, std::index_sequence<p...> /*each*/) const {
    const auto usual = Distribution::impl_parameters::reals();
    using Number = std::decay_t<decltype(usual[0])>;
    alignas(64) Number reals[sizeof...(p)]
                            [HostFill<T, Distribution, OwnForEach>::blocks_per_tile * per_block];
    // A row may start or end inside a block. The rest of that block is drawn too and thrown away,
    // so it needs valid parameters.
    if (blocks.count * per_block != blocks.tile.rows * blocks.tile.columns) {
      (std::fill_n(reals[p], blocks.count * per_block, usual[p]), ...);
    }
    for_each_element(blocks, [&reals](int i, const auto&... values) {
      const auto own = Distribution::impl_parameters::reals(plain(values)...);
      ((reals[p][i] = own[p]), ...);
    });

    const Distribution* const no_distribution = nullptr;
    draw_groups_as(
        no_distribution, blocks.list, blocks.count, out,
        [&](BatchRequest& request, int first, auto stored) {
          const void* const arrays[] = {&reals[p][first * per_block]...};
          request.parameters = arrays;
          request.parameter_count = sizeof...(p);
          auto* const to = static_cast<decltype(stored)*>(request.out);
          run_kernel<SamplerOf<Distribution>>(kernel_, nullptr, request, [&](int item) {
            for (int i = item * per_block; i < (item + 1) * per_block; ++i) {
              Generator generator(engine_at(request.list, item));
              const auto own = Distribution::impl_parameters::sampler(
                  generator, Real<Number>(reals[p][first * per_block + i])...);
              to[i] = static_cast<decltype(stored)>(element_value(own, generator, i % per_block));
            }
          });
        });
  }

  FillPlan plan_;
  Parameters parameters_;
  SimdPath path_;
  KernelOf<Distribution> kernel_;
};

}  // namespace krng::detail

#endif
