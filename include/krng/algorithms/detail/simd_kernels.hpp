// What the library compiles for each instruction set, and how the headers ask for it.
#ifndef KRNG_ALGORITHMS_DETAIL_SIMD_KERNELS_HPP
#define KRNG_ALGORITHMS_DETAIL_SIMD_KERNELS_HPP

#include <cstddef>
#include <cstdint>
#include <krng/algorithms/simd.hpp>
#include <krng/engines/detail/block_list.hpp>
#include <krng/sums/detail/slices.hpp>

namespace krng::detail {

/// Asks a SIMD kernel for one group of values for each of the first `count` entries (*items*) of a
/// list. <krng/distributions/detail/sampler.hpp> says what groups and scalars are.
struct BatchRequest {
  static constexpr int most_items = 2048;

  BlockList list;
  int count;

  /// For each item, how many words it has drawn since the start of its block in the list. The
  /// kernel adds the words that it draws. Null if all are 0 and the caller does not need them
  /// afterwards.
  std::uint32_t* positions;

  /// Scalar k of item i goes to out[i * scalars + k], or to out[i + k * pitch] if pitch is not 0.
  /// scalar_size is the size of the sampler's scalars, except that an integer may be cut down from
  /// 8 bytes to 4, or from 4 to 1.
  void* out;
  int scalar_size;
  int scalars;
  std::ptrdiff_t pitch;

  /// Only for per_element: an array for each parameter, which holds its value for each scalar. The
  /// values are reals of the same size as the sampler's scalars.
  const void* const* parameters;
  int parameter_count;

  /// The kernel lists here the items that the caller must draw. Their positions have not moved.
  std::uint16_t* unfinished;
};

/// A sampler compiled for one instruction set. It returns the number of unfinished items. The
/// sampler is null if the request has parameters for each lane.
template <class Sampler>
using SamplerKernel = int (*)(const Sampler* sampler, const BatchRequest& request);

/// Returns the kernel for an entry of the list of distributions, or null if the path has only one
/// lane. kernel_of, in batch_draw.hpp, gives it back its type.
using AnyKernel = void (*)();
AnyKernel listed_kernel(SimdPath path, int entry, bool with_lane_parameters);

/// The rows of a fill's tile in a buffer of whole blocks. Row r holds the logical indices from
/// first + r * step on, and so may begin in the middle of its first block.
struct BufferRows {
  [[nodiscard, gnu::always_inline]] int start(int row) const {
    return row * pitch + static_cast<int>((first + row * step) & lead_mask);
  }

  int rows;
  int columns;
  int pitch;
  std::uint64_t first;
  std::uint64_t step;
  std::uint64_t lead_mask;
};

/// The code that moves a fill's tiles on one instruction set.
struct TileKernels {
  /// Writes `per_row` consecutive ids for each row, from (first + r * step) >> shift on. It may
  /// write up to `overshoot` more.
  void (*list_ids)(const BufferRows& rows, int shift, int per_row, std::uint64_t* ids);
  static constexpr int overshoot = 8;

  /// Copies elements of 4 or 8 bytes from the buffer to a View with these strides.
  void (*write)(const void* buffer, const BufferRows& rows, int size, void* out,
                std::ptrdiff_t row_stride, std::ptrdiff_t column_stride);
};

const BlockKernels& block_kernels(SimdPath path);
const TileKernels& tile_kernels(SimdPath path);

/// Writes, for each of `count` ids, how many of them are less. Both arrays must have room for
/// `count` rounded up to a multiple of 32.
using PlacesKernel = void (*)(const std::int64_t* ids, int count, std::int64_t* places);
PlacesKernel places_kernel(SimdPath path);

/// Word i is the `size` bytes at data + i * stride, and its hash is
/// mix((word & mask) ^ (key + i * key_step)).
struct HashedWords {
  const unsigned char* data;
  int size;
  std::int64_t stride;
  std::int64_t count;
  std::uint64_t mask;
  std::uint64_t key;
  std::uint64_t key_step;
  std::int64_t ahead;  // the memory to prefetch is this many bytes after a word
};

/// Returns the sum of the words' hashes. If there are `sums`, it adds each to its own instead.
using HashKernel = std::uint64_t (*)(const HashedWords& words, std::uint64_t* sums);
HashKernel hash_kernel(SimdPath path);

/// For float and double.
template <class T>
TermKernel<T> term_kernel(SimdPath path);

/// Writes one tile of a fill with Sobol's points.
struct SobolFill;
using SobolKernel = void (*)(const SobolFill& fill, std::int64_t tile);
SobolKernel sobol_kernel(SimdPath path);

}  // namespace krng::detail

#endif
