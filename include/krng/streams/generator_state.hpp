/// @file
/// `GeneratorState`, a generator in a form that a particle can store and carry along.
#ifndef KRNG_STREAMS_GENERATOR_STATE_HPP
#define KRNG_STREAMS_GENERATOR_STATE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/buffered_philox.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/domain.hpp>

namespace krng {

class Streams;

/// A generator's stream and its position in that stream, in 24 bytes, to be kept inside a particle.
/// Call `acquire()` to draw from it.
///
/// It is trivially copyable, so it can be sorted with the particle, sent to another rank and
/// written to a file. Its bytes are the same on every backend, and docs/specification.md defines
/// them as a stored format. Every member works on the host and inside a kernel. docs/simulations.md
/// shows it in use.
///
/// @requires The state comes from `streams.state(id)` or from another state's `spawn()`. A copy
/// gives the same words as its original, so only one of the two may be drawn from afterwards. A
/// state has 2^58 words to give.
/// @cost A lease computes one Philox block for every four words. If the last lease stopped in the
/// middle of a block, `acquire()` computes that block again. `spawn()` computes one block.
/// @fails It is an error to acquire or to spawn a state that was never set. It is also an error to
/// acquire a state that has a lease, and to acquire or to spawn a copy that was made while it had
/// one, since those would repeat its draws and its children. An error throws
/// `std::invalid_argument` on the host, and ends the program with a message inside a kernel. A GPU
/// cannot always tell a copy's `spawn()` from its original's: CUDA misses a copy from one local
/// variable to another, and HIP and SYCL miss all.
///
/// ```cpp
/// krng::GeneratorState parent = krng::Streams(42).state(7);  // for the particle with id 7
/// {
///   auto gen = parent.acquire();
///   const double path = krng::Exponential<double>{}(gen);
///   assert(path > 0);
/// }  // the state now stands after that draw
/// const krng::GeneratorState secondary = parent.spawn();
/// assert(secondary != parent);
/// ```
class GeneratorState {
 public:
  /// The engine that `acquire()` returns, which every distribution can draw from. When the lease
  /// goes out of scope, the state moves past the words that were drawn. It cannot be copied or
  /// moved, and must not outlive its state.
  class Lease {
   public:
    using result_type = std::uint32_t;

    KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
    KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    KOKKOS_FORCEINLINE_FUNCTION ~Lease() { state_.impl_release(start_, engine_.offset() - start_); }

    /// Returns the next word.
    KOKKOS_FORCEINLINE_FUNCTION result_type operator()() { return engine_(); }

    /// Returns the next `N` words, for `N` from 1 to 4, as `N` calls would.
    template <int N>
    KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
      return engine_.words<N>();
    }

    /// Skips `count` words in constant time. It is an error to pass the last of the state's 2^58
    /// words.
    KOKKOS_FUNCTION void discard(std::uint64_t count) {
      detail::check_discard(engine_.offset(), count);
      engine_.discard(count);
    }

    [[gnu::always_inline]] detail::BufferedPhilox& impl_buffered() { return engine_; }
    [[gnu::always_inline]] detail::InRuns<detail::BufferedPhilox&> impl_in_runs() {
      return {engine_};
    }

   private:
    friend class GeneratorState;

    KOKKOS_FORCEINLINE_FUNCTION explicit Lease(GeneratorState& state)
        : engine_(state.impl_engine()), start_(state.impl_hold()), state_(state) {}

    detail::BufferedPhilox engine_;
    std::uint64_t start_;
    GeneratorState& state_;
  };

  /// Makes a state that is not set, whose bytes are all zero. Assign to it before you use it.
  GeneratorState() = default;

  /// Returns a lease, which resumes at the word after the last one drawn. The state is marked as
  /// leased until the lease goes out of scope.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Lease acquire() & { return Lease(*this); }
  /// A temporary state cannot be acquired, since its new position would be lost.
  void acquire() && = delete;

  /// Returns an independent state for a secondary particle. This state moves on by four words, so
  /// that its next child is a different one.
  ///
  /// You may call it while the state has a lease. The lease goes on undisturbed, and the state ends
  /// up past both the lease's words and these four.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION GeneratorState spawn() {
    const bool has_address = (offset_ & addressed) != 0;
    const std::uint64_t own_mark = (offset_ & leased) != 0 ? mark(has_address) : 0;
    const std::uint64_t offset = offset_ ^ own_mark;
    if (!is_free(offset, has_address)) refuse();
    offset_ = (offset + 4) ^ own_mark;
    const std::uint64_t block =
        detail::first_block(detail::Domain::spawn) + (offset - first_word) / 4;
    Philox4x32 bits = Philox4x32::at_block(key_, stream_, block);
    const auto words = detail::next_bits<std::uint64_t, 2>(bits);
    return {words[0], words[1]};
  }

  /// Whether two states have the same bytes.
  friend KOKKOS_FUNCTION bool operator==(const GeneratorState& a, const GeneratorState& b) {
    return a.key_ == b.key_ && a.stream_ == b.stream_ && a.offset_ == b.offset_;
  }
  friend KOKKOS_FUNCTION bool operator!=(const GeneratorState& a, const GeneratorState& b) {
    return !(a == b);
  }

  /// Marks the state as leased, and returns the offset at which the lease starts.
  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t impl_hold() {
    const std::uint64_t start = offset_;
    if (!is_free(start)) refuse();
    offset_ = start ^ mark(is_near(start));
    return start;
  }

  /// Ends the lease. If the state no longer has its mark, another state was assigned to it in the
  /// meantime. The lease's words were not drawn from that one, so it must not move.
  KOKKOS_FORCEINLINE_FUNCTION void impl_release(std::uint64_t start, std::uint64_t drawn) {
    const std::uint64_t offset = offset_ ^ mark(is_near(start));
    if (is_free(offset, is_near(start))) offset_ = offset + drawn;
  }

  /// The state's engine, moved on by so many blocks' words. Make it before impl_hold(), whose check
  /// would make a GPU wait for one read after another.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::BufferedPhilox impl_engine(
      std::uint64_t blocks = 0) const {
    return {key_, stream_, offset_ / 4 + blocks, static_cast<std::uint32_t>(offset_ % 4)};
  }

  [[nodiscard]] std::uint64_t impl_key() const { return key_; }
  [[nodiscard]] std::uint64_t impl_stream() const { return stream_; }
  [[nodiscard]] std::uint64_t impl_offset() const { return offset_; }

 private:
  friend class Streams;

  static constexpr std::uint64_t first_word = 4 * detail::first_block(detail::Domain::id);
  static constexpr std::uint64_t leased = std::uint64_t{1} << 63;
  static constexpr std::uint64_t addressed = std::uint64_t{1} << 62;
  static constexpr std::uint64_t near_words = std::uint64_t{1} << 36;

  KOKKOS_FORCEINLINE_FUNCTION GeneratorState(std::uint64_t key, std::uint64_t stream)
      : key_(key), stream_(stream), offset_(first_word) {}

  /// Whether an offset is that of a state that is set and has no lease. If a mark with an address
  /// was taken off it, this also tells whether that was the right address.
  KOKKOS_FORCEINLINE_FUNCTION static bool is_free(std::uint64_t offset, bool had_address = false) {
    return offset - first_word < (had_address ? near_words : detail::words_in_domain);
  }

  /// Whether a lease's spawns cannot take its count of words to `near_words`.
  KOKKOS_FORCEINLINE_FUNCTION static bool is_near(std::uint64_t offset) {
    return offset - first_word < near_words / 2;
  }

  /// The bits that a lease flips in the offset. A leased state may spawn and its copy may not, and
  /// only their addresses tell the two apart. So the mark has a hash of the address, in the 22 high
  /// bits of the count of words, if the count is too small to need them.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t mark(bool with_address) const {
    // The factor is 2^32 over the golden ratio, as in Knuth's multiplicative hash.
    const std::uint32_t hash = detail::Target::address_bits(this) * 0x9E3779B9U >> 10;
    return with_address ? leased | addressed | hash * near_words : leased;
  }

  KOKKOS_FORCEINLINE_FUNCTION void refuse() const {
    detail::require(!is_free((offset_ ^ leased) & ~addressed) || (offset_ & leased) == 0,
                    "krng::GeneratorState: it has a lease already, or was copied while it had one; "
                    "let the lease go out of scope first");
    detail::require(false,
                    "krng::GeneratorState: it was never set, or its bytes are damaged; assign it "
                    "streams.state(id) or a parent's spawn()");
  }

  // Philox4x32(key_, stream_, offset_) gives the next words.
  std::uint64_t key_ = 0;
  std::uint64_t stream_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
