// Draws a batch of items, a vector at a time, and then again those that dropped out.
#ifndef KRNG_SRC_SIMD_DETAIL_BATCH_HPP
#define KRNG_SRC_SIMD_DETAIL_BATCH_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/algorithms/detail/simd_kernels.hpp>

#include "interleave.hpp"
#include "wide_engine.hpp"

namespace krng::detail {

/// A Value is the word that is as wide as the sampler's scalars, and a Stored as the request's.
template <class Kernel, class Value, class Stored>
class Batch {
  static constexpr int lanes = WideEngine<Kernel>::lanes;
  using Item = std::uint16_t;

 public:
  Batch(const SamplerKernel& kernel, const void* sampler, const BatchRequest& request)
      : kernel_(kernel),
        sampler_(sampler),
        request_(request),
        store_(rearrange_for<Kernel, Value, Stored, true, lanes>(
            request.pitch != 0 ? 1 : request.scalars)),
        load_(
            request.parameter_size == 4
                ? rearrange_for<Kernel, std::uint32_t, std::uint32_t, false, lanes>(request.scalars)
                : rearrange_for<Kernel, std::uint64_t, std::uint64_t, false, lanes>(
                      request.scalars)),
        engine_(request.list.key) {}

  /// Returns the number of unfinished items.
  int run() {
    const typename Kernel::QuietArithmetic quiet;
    const auto compute = Kernel::compute_lanes_for(request_.list);
    int first = 0;
    for (; first + lanes <= request_.count; first += lanes) draw_neighbours(first, compute);
    if (first < request_.count) draw_last(first, request_.count - first);
    while (waiting_ != 0) draw_dropouts();
    return unfinished_;
  }

 private:
  /// A vector costs about as much as this many items drawn one at a time.
  static constexpr int few = lanes / 8;
  static constexpr unsigned last_turn = 63;

  KRNG_FORCEINLINE void draw_neighbours(int first, typename Kernel::ComputeLanes compute) {
    load_parameters(first);
    if (request_.positions == nullptr) {
      engine_.start(request_.list, compute, first, lanes);
      kernel_.draw_vector(sampler_, &engine_);
    } else {
      draw_from_positions(first);
    }
    if (request_.pitch == 0) {
      store_(out() + first * request_.scalars, engine_.results, lanes, lanes, request_.scalars);
    } else {
      for (int k = 0; k < request_.scalars; ++k) {
        store_(out() + first + k * request_.pitch, results() + k * lanes, lanes, lanes, 1);
      }
    }
    collect([first](int lane) { return first + lane; });
  }

  /// The items keep the list's ids and keys, but have block numbers of their own.
  void draw_from_positions(int first) {
    std::uint32_t* const positions = request_.positions + first;
    BlockList list = request_.list;
    std::uint32_t differences = 0;
    for (int i = 0; i < lanes; ++i) differences |= positions[i] ^ positions[0];
    if (differences == 0) {
      list.first_block += positions[0] / 4;
      engine_.start(list, Kernel::compute_lanes_for(list), first, lanes);
      engine_.skip(positions[0] % 4);
    } else {
      for (int i = 0; i < lanes; ++i) blocks_[i] = positions[i] / 4;
      if (list.blocks != nullptr) {
        for (int i = 0; i < lanes; ++i) blocks_[i] += list.blocks[first + i];
      }
      list = list.from(first);
      list.blocks = blocks_;
      engine_.start(list, Kernel::compute_lanes_for(list), 0, lanes);
      agree_on_word(positions);
    }
    kernel_.draw_vector(sampler_, &engine_);

    using Lanes = typename Kernel::Lanes;
    Lanes::store(ends_, (Lanes::load(positions) & ~3U) + engine_.position());
    for (std::uint64_t rest = ~engine_.lanes_left() << (64 - lanes) >> (64 - lanes); rest != 0;
         rest &= rest - 1) {
      ends_[__builtin_ctzll(rest)] = positions[__builtin_ctzll(rest)];
    }
    std::memcpy(positions, ends_, sizeof(ends_));
  }

  /// All lanes must stand at the same word of a block, so they vote on that too.
  KRNG_FORCEINLINE void agree_on_word(const std::uint32_t* positions) {
    const auto words = Kernel::Lanes::load(positions);
    if (agree(engine_, (words & 2U) != 0U)) engine_.skip(2);
    if (agree(engine_, (words & 1U) != 0U)) engine_.skip(1);
  }

  void draw_last(int first, int count) {
    Item items[lanes];
    for (int i = 0; i < lanes; ++i) items[i] = static_cast<Item>(first + i);
    draw_scattered(items, count);
  }

  /// Items that lost the same vote want the same branches, so they are put side by side. Where too
  /// few of a kind are left to pay for their vectors, the caller gets them all.
  void draw_dropouts() {
    const int count = waiting_;
    waiting_ = 0;
    if (count <= few) return give_up(queue_, count);

    int starts[last_turn + 2] = {};
    for (int i = 0; i < count; ++i) ++starts[turns_[i] + 1];
    for (unsigned turn = 0; turn < last_turn; ++turn) starts[turn + 1] += starts[turn];
    Item items[BatchRequest::most_items];
    for (int i = 0; i < count; ++i) items[starts[turns_[i]]++] = queue_[i];

    int first = 0;
    for (; count - first > few; first += lanes) {
      draw_scattered(items + first, count - first < lanes ? count - first : lanes);
    }
    for (int i = first; i < count; ++i) enqueue(items[i], last_turn);
    if ((count - waiting_) * lanes <= first * few) {
      give_up(queue_, waiting_);
      waiting_ = 0;
    }
  }

  /// Draws up to a vector of any items. The spare lanes repeat the first.
  void draw_scattered(const Item* chosen, int count) {
    Item items[lanes];
    for (int i = 0; i < lanes; ++i) items[i] = chosen[i < count ? i : 0];

    const BlockList& all = request_.list;
    BlockList list{all.key, all.mask, 0, all.first_block, nullptr, ids_, nullptr};
    if (all.ids == nullptr) {
      for (int i = 0; i < lanes; ++i) ids_[i] = all.first_id + items[i];
    } else {
      gather(ids_, all.ids, items);
    }
    if (all.keys != nullptr) list.keys = gather(keys_, all.keys, items);
    if (all.blocks != nullptr) list.blocks = gather(blocks_, all.blocks, items);
    std::uint32_t* const positions = request_.positions;
    if (positions != nullptr) {
      gather(ends_, positions, items);
      if (all.blocks == nullptr) std::memset(blocks_, 0, sizeof(blocks_));
      for (int i = 0; i < lanes; ++i) blocks_[i] += ends_[i] / 4;
      list.blocks = blocks_;
    }
    if (request_.parameter_size == 4) {
      gather_parameters<std::uint32_t>(items);
    } else {
      gather_parameters<std::uint64_t>(items);
    }

    engine_.start(list, Kernel::compute_lanes_for(list), 0, count);
    if (positions != nullptr) agree_on_word(ends_);
    kernel_.draw_vector(sampler_, &engine_);

    // A lane that dropped out stores nonsense, which a later turn replaces.
    const std::ptrdiff_t item_stride = request_.pitch != 0 ? 1 : request_.scalars;
    const std::ptrdiff_t scalar_stride = request_.pitch != 0 ? request_.pitch : 1;
    for (int k = 0; k < request_.scalars; ++k) {
      Stored* const to = out() + k * scalar_stride;
      const Value* const from = results() + k * lanes;
      for (int i = 0; i < count; ++i) to[items[i] * item_stride] = static_cast<Stored>(from[i]);
    }
    if (positions != nullptr) {
      for (std::uint64_t rest = engine_.lanes_left(); rest != 0; rest &= rest - 1) {
        const int lane = __builtin_ctzll(rest);
        positions[items[lane]] = (ends_[lane] & ~3U) + engine_.position();
      }
    }
    collect([&items](int lane) { return items[lane]; });
  }

  template <class T>
  KRNG_FORCEINLINE static T* gather(T* to, const T* from, const Item* items, int stride = 1) {
    for (int i = 0; i < lanes; ++i) to[i] = from[items[i] * stride];
    return to;
  }

  KRNG_FORCEINLINE void load_parameters(int first) {
    const std::ptrdiff_t item_size = request_.scalars * request_.parameter_size;
    for (int p = 0; p < request_.parameter_count; ++p) {
      load_(engine_.parameters + p * lanes * item_size,
            static_cast<const char*>(request_.parameters[p]) + first * item_size, lanes, lanes,
            request_.scalars);
    }
  }

  template <class Word>
  KRNG_FORCEINLINE void gather_parameters(const Item* items) {
    auto* to = reinterpret_cast<Word*>(engine_.parameters);
    for (int p = 0; p < request_.parameter_count; ++p) {
      for (int k = 0; k < request_.scalars; ++k, to += lanes) {
        gather(to, static_cast<const Word*>(request_.parameters[p]) + k, items, request_.scalars);
      }
    }
  }

  /// Notes the items whose lanes did not finish.
  template <class ItemOf>
  KRNG_FORCEINLINE void collect(const ItemOf& item_of) {
    for (unsigned i = 0; i < engine_.dropout_count(); ++i) {
      const auto [dropped, turn] = engine_.dropout(i);
      for (std::uint64_t rest = dropped; rest != 0; rest &= rest - 1) {
        enqueue(item_of(__builtin_ctzll(rest)), turn < last_turn ? turn : last_turn);
      }
    }
    for (std::uint64_t rest = engine_.lanes_aside(); rest != 0; rest &= rest - 1) {
      request_.unfinished[unfinished_++] = static_cast<Item>(item_of(__builtin_ctzll(rest)));
    }
  }

  KRNG_FORCEINLINE void enqueue(int item, unsigned turn) {
    queue_[waiting_] = static_cast<Item>(item);
    turns_[waiting_++] = static_cast<Item>(turn);
  }

  void give_up(const Item* items, int count) {
    std::memcpy(request_.unfinished + unfinished_, items, count * sizeof(Item));
    unfinished_ += count;
  }

  [[nodiscard]] KRNG_FORCEINLINE Stored* out() const { return static_cast<Stored*>(request_.out); }
  [[nodiscard]] KRNG_FORCEINLINE const Value* results() const {
    return reinterpret_cast<const Value*>(engine_.results);
  }

  const SamplerKernel& kernel_;
  const void* sampler_;
  const BatchRequest request_;
  Rearrange store_;
  Rearrange load_;
  int waiting_ = 0;
  int unfinished_ = 0;

  // The rest is scratch, and is left uninitialised.
  WideEngine<Kernel> engine_;
  alignas(64) std::uint64_t ids_[lanes];
  std::uint64_t keys_[lanes];
  std::uint64_t blocks_[lanes];
  std::uint32_t ends_[lanes];
  Item queue_[BatchRequest::most_items];
  Item turns_[BatchRequest::most_items];
};

template <class Kernel>
int draw_batch(const SamplerKernel& kernel, const void* sampler, const BatchRequest& request) {
  using Narrow = std::uint32_t;
  using Wide = std::uint64_t;
  const int size = request.scalar_size;
  if (size == 8) return Batch<Kernel, Wide, Wide>(kernel, sampler, request).run();
  if (kernel.value_size == 8) return Batch<Kernel, Wide, Narrow>(kernel, sampler, request).run();
  if (size == 4) return Batch<Kernel, Narrow, Narrow>(kernel, sampler, request).run();
  return Batch<Kernel, Narrow, std::uint8_t>(kernel, sampler, request).run();
}

}  // namespace krng::detail

#endif
