#ifndef KRNG_STREAMS_GENERATOR_STATE_HPP
#define KRNG_STREAMS_GENERATOR_STATE_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/domain.hpp>

namespace krng {

class Streams;

/// A generator at rest, in 24 bytes, to be kept inside a particle. It is trivially copyable, so it
/// can be sorted with the particle, sent to another rank and written to a file. Its layout is a
/// stored format, which docs/streams.md defines.
///
/// A state comes from `streams.state(id)` or from another state's `spawn()`. A copy gives the same
/// words as its original, so only one of the two may go on.
class GeneratorState {
 public:
  /// The state's generator, which every distribution takes. When the lease goes out of scope, the
  /// state moves past the words that were drawn.
  class Lease {
   public:
    using result_type = std::uint32_t;

    KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
    KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    KOKKOS_FORCEINLINE_FUNCTION ~Lease() {
      // The mark is gone if another state was assigned meanwhile, and that one must not move.
      if ((state_.offset_ & leased) == 0) return;
      state_.offset_ = (state_.offset_ & ~leased) + (engine_.offset() - start_);
    }

    KOKKOS_FORCEINLINE_FUNCTION result_type operator()() { return engine_(); }

    template <int N>
    KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
      return engine_.words<N>();
    }

    KOKKOS_FUNCTION void discard(std::uint64_t count) {
      detail::require(count < word_count && engine_.offset() + count - first_word < word_count,
                      "krng::GeneratorState: discard would pass the last of its 2^58 words", count);
      engine_.discard(count);
    }

   private:
    friend class GeneratorState;

    KOKKOS_FORCEINLINE_FUNCTION explicit Lease(GeneratorState& state)
        : engine_(state.key_, state.stream_, state.offset_), start_(state.offset_), state_(state) {
      state.offset_ |= leased;
    }

    Philox4x32 engine_;
    std::uint64_t start_;
    GeneratorState& state_;
  };

  /// A state that is not set, whose bytes are all zero. It is an error to acquire or to spawn it.
  GeneratorState() = default;

  /// Resumes at the word after the last one drawn. While the lease lives, the state is marked. So
  /// it is an error to acquire it again, or a copy made in that time, which would repeat the draws.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Lease acquire() & {
    check(offset_);
    return Lease(*this);
  }
  /// A temporary would not keep the new position.
  void acquire() && = delete;

  /// An independent state for a secondary particle. This state moves on by four words, so that its
  /// next child is another. It may be leased: the lease is not disturbed, and the two moves add up.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION GeneratorState spawn() {
    check(offset_ & ~leased);
    const std::uint64_t block =
        detail::first_block(detail::Domain::spawn) + offset_ % word_count / 4;
    offset_ += 4;
    Philox4x32 bits = Philox4x32::at_block(key_, stream_, block);
    const auto words = detail::next_bits<std::uint64_t, 2>(bits);
    return {words[0], words[1]};
  }

  friend KOKKOS_FUNCTION bool operator==(const GeneratorState& a, const GeneratorState& b) {
    return a.key_ == b.key_ && a.stream_ == b.stream_ && a.offset_ == b.offset_;
  }
  friend KOKKOS_FUNCTION bool operator!=(const GeneratorState& a, const GeneratorState& b) {
    return !(a == b);
  }

 private:
  friend class Streams;

  static constexpr std::uint64_t word_count = std::uint64_t{1} << 58;
  static constexpr std::uint64_t first_word = 4 * detail::first_block(detail::Domain::id);
  static constexpr std::uint64_t leased = std::uint64_t{1} << 63;

  KOKKOS_FORCEINLINE_FUNCTION GeneratorState(std::uint64_t key, std::uint64_t stream)
      : key_(key), stream_(stream), offset_(first_word) {}

  /// Every state that is set has the same top six bits in its offset.
  KOKKOS_FORCEINLINE_FUNCTION static void check(std::uint64_t offset) {
    if (offset - first_word < word_count) return;
    detail::require(offset - leased - first_word >= word_count,
                    "krng::GeneratorState: it has a lease already, or was copied while it had one; "
                    "let the lease go out of scope first");
    detail::require(false,
                    "krng::GeneratorState: it was never set, or its bytes are damaged; assign it "
                    "streams.state(id) or a parent's spawn()");
  }

  // The arguments of the Philox4x32 that gives the next words.
  std::uint64_t key_ = 0;
  std::uint64_t stream_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace krng

#endif
