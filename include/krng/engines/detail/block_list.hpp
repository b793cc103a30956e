// A request for many Philox blocks at once, which a CPU computes by SIMD.
#ifndef KRNG_ENGINES_DETAIL_BLOCK_LIST_HPP
#define KRNG_ENGINES_DETAIL_BLOCK_LIST_HPP

#include <cstdint>

namespace krng::detail {

/// Entry k of the list is block number `first_block + blocks[k]` of the stream
/// `(first_id + ids[k]) ^ mask`, under the key `key ^ keys[k]`. The arrays hold offsets so that the
/// common lists can point at constant tables of 0, 0, 0, ... or 0, 1, 2, ...
struct BlockList {
  /// A kernel works on whole groups of this many entries. The arrays and the output must have room
  /// for the rest of the last group.
  static constexpr int group = 8;

  std::uint64_t key;
  std::uint64_t mask;
  std::uint64_t first_id;
  std::uint64_t first_block;
  const std::uint64_t* keys;  // null stands for zeros, and is faster
  const std::uint64_t* ids;
  const std::uint64_t* blocks;
};

/// Writes the four words of entry k at out + k * stride, for k from `begin`, which is the start of
/// a group, up to `end`.
using BlockKernel = void (*)(const BlockList& list, int begin, int end, std::uint32_t* out,
                             int stride);

}  // namespace krng::detail

#endif
