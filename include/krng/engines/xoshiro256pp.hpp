/// @file
/// Xoshiro256pp, an engine for long loops on a CPU.
#ifndef KRNG_ENGINES_XOSHIRO256PP_HPP
#define KRNG_ENGINES_XOSHIRO256PP_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/engines/detail/jump.hpp>
#include <krng/engines/detail/jump_tables.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <type_traits>

namespace krng {
namespace detail {

template <int count>
KOKKOS_FORCEINLINE_FUNCTION std::uint64_t rotate_left(std::uint64_t x) {
  return (x << count) | (x >> (64 - count));
}

struct XoshiroRecurrence : BinaryRecurrence<std::uint64_t, 4> {
  KOKKOS_FORCEINLINE_FUNCTION static void step(Vector& s) {
    const std::uint64_t even = s[0] ^ s[2];
    const std::uint64_t odd = s[1] ^ s[3];
    s = {s[0] ^ odd, s[1] ^ even, even ^ (s[1] << 17), rotate_left<45>(odd)};
  }
  KOKKOS_FORCEINLINE_FUNCTION static void multiply_by_x(Vector& g) {
    shift(g, xoshiro_reduction());
  }
};

/// Returns the n-th output of SplitMix64, counting from 1. The authors of xoshiro256++ use that
/// generator to expand a seed into a state.
KOKKOS_FORCEINLINE_FUNCTION std::uint64_t splitmix64(std::uint64_t seed, std::uint64_t n) {
  std::uint64_t z = seed + n * 0x9E3779B97F4A7C15U;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
  return z ^ (z >> 31);
}

}  // namespace detail

/// The engine xoshiro256++, which gives 64-bit words. Use it where one CPU thread draws many values
/// in a loop, since there it is faster than Philox4x32.
///
/// Its words are those of the authors' code: D. Blackman and S. Vigna, "Scrambled linear
/// pseudorandom number generators", ACM Transactions on Mathematical Software 47(4), 2021. To give
/// each work item an engine, use `streams.engine<Xoshiro256pp>(id)` or a Pool, which need no jump.
/// It is a linear generator with a simple scrambler, so a state with few bits set takes some steps
/// to mix, but that seeding avoids such states.
///
/// @requires Nothing. Every 64-bit seed, stream and offset is valid.
/// @cost The engine takes 32 bytes, and a word takes a few shifts, additions and exclusive ors. A
/// jump takes microseconds, and the constructor jumps unless `stream` is 0.
/// @fails A seed or a stream that is a real with a fraction is an error, and `from_state` can fail.
///
/// ```cpp
/// auto engine = krng::Streams(42).engine<krng::Xoshiro256pp>(0);
/// double sum = 0;
/// for (int i = 0; i < 1000; ++i) sum += krng::uniform<double>(engine);
/// assert(sum < 1000);
/// ```
class Xoshiro256pp {
  using Recurrence = detail::XoshiroRecurrence;
  using Jump = detail::Jump<Recurrence>;

 public:
  using result_type = std::uint64_t;
  /// The whole state: four 64-bit words, each stored as two halves with the low half first.
  using State = Kokkos::Array<std::uint32_t, 8>;
  /// The engine's name in a checkpoint.
  static constexpr const char* name = "xoshiro256pp";

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return ~result_type{0}; }

  /// Starts from the seed 0.
  KOKKOS_FORCEINLINE_FUNCTION Xoshiro256pp() : Xoshiro256pp(0) {}

  /// Expands the seed into a state with SplitMix64, as the authors advise. It then skips `stream`
  /// times 2^128 words, and `offset` words more.
  KOKKOS_FORCEINLINE_FUNCTION explicit Xoshiro256pp(detail::SeedParameter seed,
                                                    detail::IdParameter stream = 0,
                                                    std::uint64_t offset = 0)
      : s_{detail::splitmix64(seed, 1), detail::splitmix64(seed, 2), detail::splitmix64(seed, 3),
           detail::splitmix64(seed, 4)} {
    jump(stream);
    discard(offset);
  }

  /// Takes a random state from the next 256 bits of another engine, such as `streams(id)`. If those
  /// bits are all zero, the first word becomes 1.
  template <class Engine, class Plain = std::decay_t<Engine>, class = decltype(Plain::max()),
            std::enable_if_t<!std::is_base_of_v<Xoshiro256pp, Plain>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION explicit Xoshiro256pp(Engine&& bits) {
    const auto a = detail::next_bits<std::uint64_t, 2>(bits);
    const auto b = detail::next_bits<std::uint64_t, 2>(bits);
    s_ = {(a[0] | a[1] | b[0] | b[1]) == 0 ? 1 : a[0], a[1], b[0], b[1]};
  }

  /// Returns an engine whose state is the next 256 bits of `bits`, with the low half of each 64-bit
  /// word first. If they are all zero, its first word becomes 1. A Pool and `Streams::engine` make
  /// their engines with this function.
  KOKKOS_FUNCTION static Xoshiro256pp seeded_by(Philox4x32& bits) { return Xoshiro256pp(bits); }

  /// Returns the next word.
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() {
    const result_type result = detail::rotate_left<23>(s_[0] + s_[3]) + s_[0];
    Recurrence::step(s_);
    return result;
  }

  /// Skips `count` words in logarithmic time.
  KOKKOS_FORCEINLINE_FUNCTION void discard(std::uint64_t count) { Jump::steps(s_, count); }

  /// Skips `count` times 2^128 words, as `count` calls of the authors' `jump()` would.
  KOKKOS_FORCEINLINE_FUNCTION void jump(std::uint64_t count = 1) {
    Jump::repeat(s_, detail::xoshiro_jump(), count);
  }

  /// Skips `count` times 2^192 words, as `count` calls of the authors' `long_jump()` would.
  KOKKOS_FORCEINLINE_FUNCTION void long_jump(std::uint64_t count = 1) {
    Jump::repeat(s_, detail::xoshiro_long_jump(), count);
  }

  /// Returns the state, from which `from_state` makes an equal engine.
  [[nodiscard]] KOKKOS_FUNCTION State state() const {
    State halves{};
    for (int i = 0; i < 8; ++i) halves[i] = static_cast<std::uint32_t>(s_[i / 2] >> (i % 2 * 32));
    return halves;
  }

  /// Returns whether an engine can have this state, which it can unless every word is zero.
  KOKKOS_FUNCTION static bool is_valid_state(const State& state) {
    return !detail::same_words(state, State{});
  }

  /// Returns an engine with this state. An invalid state throws `std::invalid_argument` on the
  /// host, and aborts a kernel on a GPU.
  KOKKOS_FUNCTION static Xoshiro256pp from_state(const State& state) {
    detail::require(is_valid_state(state),
                    "krng::Xoshiro256pp::from_state: the words must not all be zero");
    Xoshiro256pp engine;
    for (int i = 0; i < 4; ++i) engine.s_[i] = state[2 * i] | (result_type{state[2 * i + 1]} << 32);
    return engine;
  }

  /// Makes an engine from four words without checking them. They must not all be zero.
  KOKKOS_FORCEINLINE_FUNCTION static Xoshiro256pp impl_from_words(const Recurrence::Vector& words) {
    Xoshiro256pp engine;
    engine.s_ = words;
    return engine;
  }

  /// Two engines are equal if they have the same state.
  friend KOKKOS_FUNCTION bool operator==(const Xoshiro256pp& a, const Xoshiro256pp& b) {
    return detail::same_words(a.s_, b.s_);
  }
  friend KOKKOS_FUNCTION bool operator!=(const Xoshiro256pp& a, const Xoshiro256pp& b) {
    return !(a == b);
  }

 private:
  Recurrence::Vector s_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
