/// @file
/// Permutation, a random order that takes no memory.
#ifndef KRNG_SEQUENCES_PERMUTATION_HPP
#define KRNG_SEQUENCES_PERMUTATION_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/distributions/detail/integer_parameter.hpp>
#include <krng/sequences/detail/feistel.hpp>
#include <krng/streams/source.hpp>
#include <krng/streams/streams.hpp>

namespace krng {

/// A random order of the integers from 0 to `n - 1`, which is computed one item at a time and is
/// never stored.
///
/// Kernels can capture it and call it. MPI ranks that make one from the same Streams and the same
/// `n` agree on the order without a message.
///
/// **The order is pseudorandom, and not exactly uniform**, because its 128-bit key cannot choose
/// among all `n!` orders once `n` is above 34. The tests find no bias among the orders of 2 to 7
/// items over 10^5 seeds, nor in the parity or the places of pairs for up to 64 items. Where every
/// order must be equally likely, use `random_permutation`, which gives a different order.
///
/// @requires `n` is a whole number from 0 to 2^64 - 1. An index or an item is below `n`.
/// @cost It allocates nothing. A lookup in either direction is one pass of a Feistel network, which
/// computes 8 integer hashes if `n` is above 2^15, and up to 32 for a smaller `n`. The pass is
/// repeated until its result is below `n`, which for a large `n` is seldom needed.
/// @fails A bad `n`, index or item throws `std::invalid_argument` on the host, and aborts a kernel
/// on a GPU. A constructor that throws takes no step.
///
/// ```cpp
/// const krng::Permutation order(1'000'000'000'000, krng::Source(42));
/// const std::uint64_t item = order(5);
/// assert(item < order.size() && order.inverse(item) == 5);
/// ```
///
/// **Definition.** The order is that of a Feistel network that adds where the usual one XORs. It
/// permutes the cells of a grid that holds at least n, and is applied again until the result is
/// below n. Let (`key`, `mask`) be derive(21, n), as docs/specification.md defines it, and let b be
/// the number of bits of max(n - 1, 15). The grid has `C = 2^ceil(b / 2)` columns and
/// `R = max(n - 1, 15) div C + 1` rows. The item in place i is the final x, starting from x = i:
///
/// ```text
/// repeat:
///     row = x div C;  column = x mod C
///     for r = 0, 1, ..., max(4, ceil(64 / b)) - 1:
///         column = (column + hash(2 r, row)) mod C
///         row    = (row + (hash(2 r + 1, column) R >> 32)) mod R
///     x = row C + column
/// until x < n
///
/// hash(r, y), modulo 2^64:
///     z = key + (2^32 r + y) * 0x9E3779B97F4A7C15
///     z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9
///     z = (z ^ (z >> 27) ^ mask) * 0x94D049BB133111EB
///     return z >> 32
/// ```
class Permutation {
  using Count = detail::IntegerParameter<std::uint64_t>;

 public:
  /// Makes the order of no items, so that a Permutation can be assigned later or be kept in a View.
  KOKKOS_FUNCTION Permutation() : network_(0) {}

  /// Makes the order of `n` items that `streams` decides. This constructor also works inside a
  /// kernel.
  KOKKOS_FUNCTION Permutation(Count n, const Streams& streams)
      : network_(checked(n)), key_(key_from(streams)) {}

  /// Makes an order of `n` items from one step of the source. This constructor works only on the
  /// host.
  explicit Permutation(Count n, const Source& source = default_source())
      : network_(checked(n)), key_(key_from(source.next())) {}

  /// Returns `n`, the number of items.
  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t size() const { return network_.size(); }

  /// Returns the item in place `i`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t operator()(
      detail::IndexParameter i) const {
    detail::require(i < size(), "krng::Permutation: the index must be below n", std::uint64_t{i});
    return network_.forwards(key_, i);
  }

  /// Returns the place of an item, so that `order(order.inverse(item))` is `item`.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t inverse(
      detail::IndexParameter item) const {
    detail::require(item < size(), "krng::Permutation: the item must be below n",
                    std::uint64_t{item});
    return network_.backwards(key_, item);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static std::uint64_t checked(Count n) {
    return n.checked("krng::Permutation: n must be a whole number from 0 to 2^64 - 1");
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Streams key_from(const Streams& streams) const {
    return streams.impl_assigned().impl_derive(detail::Domain::permutation, size());
  }

  detail::Feistel network_;
  Streams key_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
