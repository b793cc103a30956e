// Requests for many Philox blocks at once, which a CPU computes by SIMD.
#ifndef KRNG_ENGINES_DETAIL_BLOCK_LIST_HPP
#define KRNG_ENGINES_DETAIL_BLOCK_LIST_HPP

#include <array>
#include <cstdint>

namespace krng::detail {

/// A list of blocks to compute, from many streams. Entry k is block number
/// `first_block + blocks[k]` of the stream `ids[k] ^ mask`, under the key `keys[k]`. Any of the
/// three arrays may be null, which lets the entries share work:
///
///   - without `keys`, they all have `key`;
///   - without `ids`, the ids count up from `first_id`, and must all have the same high half;
///   - without `blocks`, they all have `first_block`.
///
/// A list that has `keys` must also have `ids`.
struct BlockList {
  struct Entry {
    std::uint64_t key;
    std::uint64_t stream;
    std::uint64_t block;
  };

  [[nodiscard, gnu::always_inline]] Entry entry(std::uint64_t k) const {
    return {keys != nullptr ? keys[k] : key, (ids != nullptr ? ids[k] : first_id + k) ^ mask,
            blocks != nullptr ? first_block + blocks[k] : first_block};
  }

  /// The list without its first k entries.
  [[nodiscard, gnu::always_inline]] BlockList from(std::uint64_t k) const {
    BlockList rest = *this;
    rest.first_id += k;
    if (keys != nullptr) rest.keys += k;
    if (ids != nullptr) rest.ids += k;
    if (blocks != nullptr) rest.blocks += k;
    return rest;
  }

  std::uint64_t key;
  std::uint64_t mask;
  std::uint64_t first_id;
  std::uint64_t first_block;
  const std::uint64_t* keys;
  const std::uint64_t* ids;
  const std::uint64_t* blocks;
  bool has_close_ids = false;  // whether the `ids` are known to have the same high half
};

/// Space for the arrays of a BlockList.
template <int size>
struct ListScratch {
  std::array<std::uint64_t, size> keys;
  std::array<std::uint64_t, size> ids;
  std::array<std::uint64_t, size> blocks;
};

/// The code that computes blocks on one instruction set.
struct BlockKernels {
  /// Both functions work on whole groups of this many blocks, so their arrays must have room for
  /// the rest of the last group.
  static constexpr int group = 8;

  /// `list` writes each entry's block at the start of a row, and these are the two row lengths that
  /// it supports, in words. A short row holds one block, and is quicker to write. A long row has
  /// room for nine.
  static constexpr int short_row = 4;
  static constexpr int long_row = 36;

  /// Writes entry k at out + k * row_length, for k from `begin`, the start of a group, up to `end`.
  void (*list)(const BlockList& list, int begin, int end, std::uint32_t* out, int row_length);

  /// Writes `count` consecutive blocks of one stream, one after the other.
  void (*run)(std::uint64_t key, std::uint64_t stream, std::uint64_t block, int count,
              std::uint32_t* out);

  /// Whether the two functions use SIMD, so that a block among many costs far less than one alone.
  bool is_wide;
};

}  // namespace krng::detail

#endif
