// Draws a batch of items, one vector of lanes at a time. The items that drop out of their vector,
// by losing a vote on a branch, are gathered into new vectors and drawn again.
#ifndef KRNG_SRC_SIMD_DETAIL_BATCH_HPP
#define KRNG_SRC_SIMD_DETAIL_BATCH_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/algorithms/detail/simd_kernels.hpp>

#include "dropouts.hpp"
#include "interleave.hpp"
#include "kernels.hpp"
#include "wide_engine.hpp"

namespace krng::detail {

/// Value is the unsigned integer that is as wide as the sampler's scalars, and Stored is the one
/// that is as wide as the scalars of the request's output.
template <class Kernel, class Value, class Stored>
class Batch {
  using Engine = WideEngine<Kernel, Value>;
  using Lanes = typename Engine::wide_lanes;
  static constexpr int lanes = Engine::lanes;
  using Item = std::uint16_t;

 public:
  Batch(DrawVector draw, const void* sampler, const BatchRequest& request)
      : engine_(request.list.key, request.scalars),
        draw_vector_(draw),
        sampler_(sampler),
        request_(request),
        store_(rearrange_for<Kernel, Value, Stored, true, lanes>(
            request.pitch != 0 ? 1 : request.scalars)),
        load_(rearrange_for<Kernel, Value, Value, false, lanes>(request.scalars)) {}

  /// Draws the batch, and returns the number of items that are left for the caller to draw.
  int run() {
    const auto compute = Kernel::template compute_lanes_for<lanes>(request_.list);
    if (request_.positions == nullptr && request_.count >= lanes) {
      engine_.compute_ahead(request_.list, compute, 0);
    }
    int first = 0;
    for (; first + lanes <= request_.count; first += lanes) draw_neighbours(first, compute);
    if (first < request_.count) draw_last(first, request_.count - first);
    if (!dropouts_.empty()) draw_dropouts();
    return unfinished_;
  }

 private:
  /// A vector costs about as much as this many items drawn one at a time.
  static constexpr int few = 1 + Kernel::width / 2;

  KRNG_FORCEINLINE void draw_neighbours(int first, typename Engine::Compute compute) {
    for (int p = 0; p < request_.parameter_count; ++p) {
      load_(parameters() + p * request_.scalars * lanes, parameter(p) + first * request_.scalars,
            lanes, lanes, request_.scalars);
    }
    if (request_.positions == nullptr) {
      engine_.start(request_.list, compute, first, lanes);
      engine_.use_block_ahead();
      if (first + 2 * lanes <= request_.count) {
        engine_.compute_ahead(request_.list, compute, first + lanes);
      }
      draw_vector_(sampler_, &engine_);
    } else {
      draw_from_positions(first);
    }
    if (request_.pitch == 0) {
      store_(out() + first * request_.scalars, results(), lanes, lanes, request_.scalars);
    } else {
      for (int k = 0; k < request_.scalars; ++k) {
        store_(out() + first + k * request_.pitch, results() + k * lanes, lanes, lanes, 1);
      }
    }
    note_unfinished(first, nullptr);
  }

  /// Draws a vector of items that each carry on from a position in their stream. They keep the
  /// list's ids and keys, but have block numbers of their own.
  void draw_from_positions(int first) {
    std::uint32_t* const positions = request_.positions + first;
    BlockList list = request_.list.from(first);
    std::uint32_t differences = 0;
    for (int i = 0; i < lanes; ++i) differences |= positions[i] ^ positions[0];
    if (differences == 0) {
      list.first_block += positions[0] / 4;
      start(list, lanes);
      engine_.skip(positions[0] % 4);
    } else {
      start_at(list, lanes, positions);
    }
    draw_vector_(sampler_, &engine_);

    Lanes::store(ends_, (Lanes::load(positions) & ~3U) + engine_.position());
    for_each_bit(~engine_.lanes_left() << (64 - lanes) >> (64 - lanes),
                 [&](int lane) { ends_[lane] = positions[lane]; });
    std::memcpy(positions, ends_, sizeof(ends_));
  }

  KRNG_FORCEINLINE void start(const BlockList& list, int count) {
    engine_.start(list, Kernel::template compute_lanes_for<lanes>(list), 0, count);
  }

  /// Starts each lane at its own position. All lanes must stand at the same word of a block, so
  /// they vote on that word, and those at another drop out.
  KRNG_FORCEINLINE void start_at(BlockList& list, int count, const std::uint32_t* positions) {
    if (list.blocks == nullptr) {
      for (int i = 0; i < lanes; ++i) blocks_[i] = positions[i] / 4;
    } else {
      for (int i = 0; i < lanes; ++i) blocks_[i] = list.blocks[i] + positions[i] / 4;
    }
    list.blocks = blocks_;
    start(list, count);
    const auto words = Lanes::load(positions);
    if (agree(engine_, (words & 2U) != 0U)) engine_.skip(2);
    if (agree(engine_, (words & 1U) != 0U)) engine_.skip(1);
  }

  void draw_last(int first, int count) {
    Item items[lanes];
    for (int i = 0; i < lanes; ++i) items[i] = static_cast<Item>(first + (i < count ? i : 0));
    draw_scattered(items, count);
    note_unfinished(first, nullptr);
  }

  /// Draws the items that dropped out, in repeated passes. It stops when few are left, or when a
  /// pass finishes too few to pay for its vectors, and leaves the rest to the caller.
  void draw_dropouts() {
    Item lists[2][BatchRequest::most_items + lanes];
    Item* items = lists[0];
    int count = dropouts_.take(nullptr, items);
    while (count > few) {
      // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): take() wrote `count` items
      for (int i = 0; i < lanes; ++i) items[count + i] = items[0];
      int first = 0;
      for (; count - first > few; first += lanes) {
        draw_scattered(items + first, count - first < lanes ? count - first : lanes);
        note_unfinished(first, items);
      }
      if (first < count) dropouts_.add(first, (std::uint64_t{1} << (count - first)) - 1, 0);

      Item* const next = lists[items == lists[0] ? 1 : 0];
      const int done = count - dropouts_.take(items, next);
      items = next;
      count -= done;
      if (done <= first / lanes * few) break;
    }
    std::memcpy(request_.unfinished + unfinished_, items, count * sizeof(Item));
    unfinished_ += count;
  }

  /// Draws a vector of items that need not be neighbours. Only the first `count` of them matter.
  void draw_scattered(const Item* __restrict items, int count) {
    const BlockList& all = request_.list;
    BlockList list{all.key, all.mask, 0, all.first_block, nullptr, ids_, nullptr};
    if (all.ids == nullptr) {
      for (int i = 0; i < lanes; ++i) ids_[i] = all.first_id + items[i];
    } else {
      gather(ids_, all.ids, items);
    }
    if (all.keys != nullptr) list.keys = gather(keys_, all.keys, items);
    if (all.blocks != nullptr) list.blocks = gather(blocks_, all.blocks, items);
    for (int p = 0; p < request_.parameter_count; ++p) {
      for (int k = 0; k < request_.scalars; ++k) {
        gather(parameters() + (p * request_.scalars + k) * lanes, parameter(p) + k, items,
               request_.scalars);
      }
    }

    std::uint32_t* const positions = request_.positions;
    if (positions == nullptr) {
      start(list, count);
    } else {
      start_at(list, count, gather(ends_, positions, items));
    }
    draw_vector_(sampler_, &engine_);
    scatter(items, count);
    if (positions == nullptr) return;
    for_each_bit(engine_.lanes_left(), [&, end = engine_.position()](int lane) {
      positions[items[lane]] = (ends_[lane] & ~3U) + end;
    });
  }

  template <class T>
  KRNG_FORCEINLINE static T* gather(T* to, const T* from, const Item* items, int stride = 1) {
    for (int i = 0; i < lanes; ++i) to[i] = from[items[i] * stride];
    return to;
  }

  /// Stores each lane's result at its item. A lane that dropped out stores nonsense, which is
  /// overwritten when the item is drawn again.
  KRNG_FORCEINLINE void scatter(const Item* items, int count) const {
    Stored* const first = out();
    const int scalars = request_.scalars;
    if (request_.pitch == 0 && scalars * sizeof(Stored) == 16) {
      alignas(64) Stored blocks[lanes][16 / sizeof(Stored)];
      store_(blocks, results(), lanes, lanes, scalars);
      for (int i = 0; i < count; ++i) std::memcpy(first + items[i] * scalars, blocks[i], 16);
      return;
    }
    const std::ptrdiff_t item_stride = request_.pitch != 0 ? 1 : scalars;
    for (int k = 0; k < scalars; ++k) {
      Stored* const to = first + k * (request_.pitch != 0 ? request_.pitch : 1);
      const Value* const from = results() + k * lanes;
      for (int i = 0; i < count; ++i) to[items[i] * item_stride] = static_cast<Stored>(from[i]);
    }
  }

  /// Records the items that the last vector did not finish. Its lanes held the items from `first`
  /// on, of `list`, or of the whole batch if `list` is null.
  KRNG_FORCEINLINE void note_unfinished(int first, const Item* list) {
    for (unsigned i = 0; i < engine_.dropout_count(); ++i) {
      dropouts_.add(first, engine_.dropout(i).lanes, engine_.dropout(i).kind);
    }
    for_each_bit(engine_.lanes_aside(), [&](int lane) {
      request_.unfinished[unfinished_++] =
          list != nullptr ? list[first + lane] : static_cast<Item>(first + lane);
    });
  }

  [[nodiscard]] KRNG_FORCEINLINE Stored* out() const { return static_cast<Stored*>(request_.out); }
  [[nodiscard]] KRNG_FORCEINLINE const Value* parameter(int p) const {
    return static_cast<const Value*>(request_.parameters[p]);
  }
  [[nodiscard]] KRNG_FORCEINLINE Value* parameters() { return engine_.parameters; }
  [[nodiscard]] KRNG_FORCEINLINE const Value* results() const { return engine_.results; }

  // These are scratch, and are left uninitialised.
  Engine engine_;
  alignas(64) std::uint64_t ids_[lanes];
  std::uint64_t keys_[lanes];
  std::uint64_t blocks_[lanes];
  std::uint32_t ends_[lanes];
  Dropouts<Kernel> dropouts_;

  DrawVector draw_vector_;
  const void* sampler_;
  const BatchRequest request_;
  Rearrange store_;
  Rearrange load_;
  int unfinished_ = 0;
};

template <class Kernel>
int draw_batch(DrawVector draw, int value_size, const void* sampler, const BatchRequest& request) {
  const typename Kernel::Operations::QuietArithmetic quiet;
  using Narrow = std::uint32_t;
  using Wide = std::uint64_t;
  const int size = request.scalar_size;
  if (size == 8) return Batch<Kernel, Wide, Wide>(draw, sampler, request).run();
  if (value_size == 8) return Batch<Kernel, Wide, Narrow>(draw, sampler, request).run();
  if (size == 4) return Batch<Kernel, Narrow, Narrow>(draw, sampler, request).run();
  return Batch<Kernel, Narrow, std::uint8_t>(draw, sampler, request).run();
}

}  // namespace krng::detail

#endif
