#ifndef KRNG_SRC_SIMD_DETAIL_DROPOUTS_HPP
#define KRNG_SRC_SIMD_DETAIL_DROPOUTS_HPP

#include <cstdint>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/basics.hpp>

namespace krng::detail {

template <class Visit>
KRNG_FORCEINLINE void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(__builtin_ctzll(bits));
}

/// The lanes that dropped out in one pass over a list of items. Lanes of the same kind lost the
/// same vote, and so want the same branches. Set gives each instruction set's code its own symbols.
template <class Set>
class Dropouts {
 public:
  [[nodiscard]] KRNG_FORCEINLINE bool empty() const { return count_ == 0; }

  /// Bit k of `lanes` stands for the item at place first + k.
  KRNG_FORCEINLINE void add(int first, std::uint64_t lanes, unsigned kind) {
    lanes_[count_] = lanes;
    firsts_[count_] = static_cast<std::uint16_t>(first);
    kinds_[count_++] = static_cast<std::uint16_t>(kind < last_kind ? kind : last_kind);
  }

  /// Moves the items that dropped out of `list` to `sorted`, ordered by kind, and returns how many
  /// there are. A null `list` stands for all of the batch's items, in order.
  int take(const std::uint16_t* list, std::uint16_t* sorted) {
    int kinds = 0;
    int starts[last_kind + 2] = {};
    for (int i = 0; i < count_; ++i) {
      starts[kinds_[i] + 1] += __builtin_popcountll(lanes_[i]);
      kinds = kinds_[i] < kinds ? kinds : kinds_[i] + 1;
    }
    for (int kind = 0; kind < kinds; ++kind) starts[kind + 1] += starts[kind];
    for (int i = 0; i < count_; ++i) {
      int place = starts[kinds_[i]];
      for_each_bit(lanes_[i], [&, first = firsts_[i]](int lane) {
        sorted[place++] =
            list != nullptr ? list[first + lane] : static_cast<std::uint16_t>(first + lane);
      });
      starts[kinds_[i]] = place;
    }
    count_ = 0;
    return starts[kinds];
  }

 private:
  static constexpr unsigned last_kind = 126;

  int count_ = 0;
  // Each entry holds at least one lane, so there are never more entries than items.
  std::uint64_t lanes_[BatchRequest::most_items];
  std::uint16_t firsts_[BatchRequest::most_items];
  std::uint16_t kinds_[BatchRequest::most_items];
};

}  // namespace krng::detail

#endif
