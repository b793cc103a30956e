/// @file
/// Philox4x32, the engine that krng uses unless you choose another.
#ifndef KRNG_ENGINES_PHILOX_HPP
#define KRNG_ENGINES_PHILOX_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/engines/detail/philox_rounds.hpp>

namespace krng {

/// The counter-based engine Philox4x32-10, which gives 32-bit words. A Generator gives the words of
/// one of these engines, and most programs need only the Generator.
///
/// It computes each block of four words directly from the seed, the stream and the block's number,
/// so it can start anywhere at no extra cost. Each seed has 2^64 streams of 2^66 words.
/// docs/specification.md defines the words.
///
/// The words equal those of cuRAND's and rocRAND's Philox state for the same seed, subsequence
/// (which is `stream` here) and offset. With stream 0 and a seed below 2^32, they also equal those
/// of C++26's `std::philox4x32`. For a larger seed they differ, because the standard's engine drops
/// the seed's upper half, which this one uses as the second word of its key.
///
/// @requires Nothing. Every 64-bit seed, stream and offset is valid.
/// @cost The engine takes 40 bytes. Every fourth word computes a block, which takes 20
/// multiplications.
/// @fails A seed or a stream that is a real with a fraction is an error.
///
/// ```cpp
/// krng::Philox4x32 engine(42, 7);  // seed and stream
/// engine.discard(1000);
/// krng::Philox4x32 same(42, 7, 1000);
/// assert(engine() == same());
/// ```
class Philox4x32 {
 public:
  using result_type = std::uint32_t;
  /// The seed of a default-constructed engine, which is also that of `std::philox4x32`.
  static constexpr std::uint64_t default_seed = 20111115;

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  /// Starts at the beginning of stream 0 of `default_seed`.
  Philox4x32() = default;

  /// Starts `offset` words into one of the seed's 2^64 streams.
  KOKKOS_FORCEINLINE_FUNCTION explicit Philox4x32(detail::SeedParameter seed,
                                                  detail::IdParameter stream = 0,
                                                  std::uint64_t offset = 0)
      : key_(seed), stream_(stream) {
    discard(offset);
  }

  /// Returns an engine that starts `block` blocks of four words into a stream. It can start in any
  /// part of the stream's 2^66 words, whereas an offset covers only the first 2^64.
  KOKKOS_FORCEINLINE_FUNCTION static Philox4x32 at_block(detail::SeedParameter seed,
                                                         detail::IdParameter stream,
                                                         std::uint64_t block) {
    Philox4x32 engine(seed, stream);
    engine.set_block(block);
    return engine;
  }

  /// Returns the next word.
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() { return words<1>()[0]; }

  /// Returns the next `N` words, for `N` from 1 to 4. They are the words that `N` calls would
  /// return, but the compiler inlines the code for a block once and not `N` times.
  template <int N>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
    static_assert(1 <= N && N <= 4, "krng::Philox4x32::words<N>: N must be 1 to 4");
    const std::uint32_t used = drawn_ % 4;  // the words already drawn from the last block
    // Each condition is written so that nvcc tests it in one instruction.
    if constexpr (N < 4) {
      drawn_ += N;
      if (N == 1 ? used != 0 : (used - 1) % 4 < 4 - N) {
        return split<N>({spare0_, spare1_, spare2_, spare2_, spare2_, spare2_, spare2_});
      }
    }
    const auto [w0, w1, w2, w3] = next_block<N == 1>();
    if (N == 1 || (N == 2 ? used % 2 : used) == 0) return split<N>({w0, w1, w2, w3, w3, w3, w3});
    if (N == 2 || used == 3) return split<N>({spare0_, w0, w1, w2, w3, w3, w3});
    if (N == 3 || used == 2) return split<N>({spare0_, spare1_, w0, w1, w2, w3, w3});
    return split<N>({spare0_, spare1_, spare2_, w0, w1, w2, w3});
  }

  /// Skips `count` words in constant time.
  KOKKOS_FORCEINLINE_FUNCTION void discard(std::uint64_t count) {
    if (count == 0) return;
    // Start again from the beginning of the current block.
    const std::uint32_t drawn = drawn_ % 4 + static_cast<std::uint32_t>(count % 4);
    set_block(block() + count / 4 + drawn / 4 - (drawn_ % 4 == 0 ? 0 : 1));
    drawn_ = drawn % 4;
    if (drawn_ == 0) return;
    const auto [w0, w1, w2, w3] = next_block<true>();
    spare0_ = drawn_ == 1 ? w1 : (drawn_ == 2 ? w2 : w3);
    spare1_ = drawn_ == 1 ? w2 : w3;
    spare2_ = w3;
  }

  /// Returns the number of words that were drawn or skipped since the start of the stream, modulo
  /// 2^64.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t offset() const {
    return block() * 4 - spare_count();
  }

  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t impl_key() const { return key_; }
  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t impl_stream() const { return stream_; }
  [[nodiscard]] KOKKOS_FUNCTION std::uint64_t impl_block() const { return block(); }

  /// Two engines are equal if they stand at the same word of the same seed and stream.
  friend KOKKOS_FUNCTION bool operator==(const Philox4x32& a, const Philox4x32& b) {
    return a.key_ == b.key_ && a.stream_ == b.stream_ && a.block() == b.block() &&
           a.spare_count() == b.spare_count();
  }
  friend KOKKOS_FUNCTION bool operator!=(const Philox4x32& a, const Philox4x32& b) {
    return !(a == b);
  }

 private:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint32_t spare_count() const {
    return (0 - drawn_) % 4;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t block() const {
    return block_low_ | (std::uint64_t{block_high_} << 32);
  }

  KOKKOS_FORCEINLINE_FUNCTION void set_block(std::uint64_t block) {
    block_low_ = static_cast<std::uint32_t>(block);
    block_high_ = static_cast<std::uint32_t>(block >> 32);
  }

  /// Computes the next block and advances the block number. `seldom` says that the caller needs a
  /// block in only some of its calls.
  ///
  /// Normally the number is advanced in two 32-bit halves. In a short loop that computes a block in
  /// every turn, the compiler can then see that the high half stays the same, and move part of the
  /// first rounds out of the loop. A caller that seldom needs a block gains nothing from that, so
  /// on a GPU it gets one 64-bit addition, which is cheaper. On a CPU, GCC would then store the
  /// high half together with a spare word, and the next block would have to wait for this one.
  template <bool seldom>
  KOKKOS_FORCEINLINE_FUNCTION detail::PhiloxBlock<std::uint32_t> next_block() {
    const auto words = detail::philox_rounds<std::uint32_t, seldom>(
        {block_low_, block_high_, static_cast<std::uint32_t>(stream_),
         static_cast<std::uint32_t>(stream_ >> 32)},
        key_);
    bool is_one_addition = false;
    KOKKOS_IF_ON_DEVICE((is_one_addition = seldom;))
    if (is_one_addition) {
      set_block(block() + 1);
    } else if (++block_low_ == 0) {
      ++block_high_;
    }
    return words;
  }

  /// Returns the first N words of the queue and keeps the next three.
  template <int N>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> split(
      const Kokkos::Array<result_type, 7>& queue) {
    Kokkos::Array<result_type, N> result{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) result[i] = queue[i];
    spare0_ = queue[N];
    spare1_ = queue[N + 1];
    spare2_ = queue[N + 2];
    return result;
  }

  std::uint64_t key_ = default_seed;
  std::uint64_t stream_ = 0;
  // block_low_ and block_high_ are the number of the next block to compute. The spare words are
  // those of the last block that are not yet drawn. They are three variables that shift along,
  // because an array with an index would be put in a GPU's local memory. Other members lie between
  // them, or GCC would shift two with one load, which stalls on the stores before it.
  std::uint32_t spare0_ = 0;
  std::uint32_t block_low_ = 0;
  std::uint32_t spare1_ = 0;
  std::uint32_t block_high_ = 0;
  std::uint32_t spare2_ = 0;
  // Counts the words drawn, but only its last two bits matter. It is not reduced modulo 4, so that
  // the compiler can use a loop's own counter in its place.
  std::uint32_t drawn_ = 0;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
