#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/fills/sobol.hpp>

namespace krng::detail {

void SobolFill::divide(bool is_on_host) {
  const int dimensions = table.dimensions;
  const int most_tracks = is_on_host ? host_tracks : 1024;
  const bool points_are_closer = count > 1 && point_stride < dimension_stride;
  width = points_are_closer ? 1 : (is_on_host ? std::min(dimensions, host_tracks) : dimensions);
  // Every track of a block costs time to set up, so a short fill uses short blocks. On a CPU a
  // block must still be long enough to fill a few vector registers.
  const std::uint64_t longest_block =
      is_on_host ? std::max<std::uint64_t>(count >> host_run_bits, 255 / width)
                 : count >> group_bits;
  block_bits = 0;
  while (width << (block_bits + 1) <= most_tracks &&
         std::uint64_t{2} << block_bits <= longest_block) {
    ++block_bits;
  }

  // On a GPU, tiles are shortened until there are enough threads to keep it busy.
  constexpr std::uint64_t enough_threads = 1 << 18;
  constexpr int device_run_bits = 7;
  run_bits = is_on_host ? host_run_bits : device_run_bits;
  while (
      !is_on_host && run_bits > group_bits &&
      (count >> (block_bits + run_bits) == 0 || count * dimensions >> run_bits < enough_threads)) {
    --run_bits;
  }
  const int bits = block_bits + run_bits;
  runs = ((first + (count - 1)) >> bits) - (first >> bits) + 1;
  tiles = static_cast<std::int64_t>(runs) * ((dimensions + width - 1) / width);
}

}  // namespace krng::detail
