/// @file
/// Xorwow and RocrandXorwow, which reproduce the words of cuRAND's and rocRAND's XORWOW engines.
#ifndef KRNG_ENGINES_XORWOW_HPP
#define KRNG_ENGINES_XORWOW_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/engines/detail/jump.hpp>
#include <krng/engines/detail/jump_tables.hpp>
#include <krng/engines/philox.hpp>
#include <krng/engines/vendor.hpp>

namespace krng {
namespace detail {

struct XorwowRecurrence : BinaryRecurrence<std::uint32_t, 5> {
  KOKKOS_FORCEINLINE_FUNCTION static void step(Vector& x) {
    const std::uint32_t t = x[0] ^ (x[0] >> 2);
    x = {x[1], x[2], x[3], x[4], (x[4] ^ (x[4] << 4)) ^ (t ^ (t << 1))};
  }
  KOKKOS_FORCEINLINE_FUNCTION static void multiply_by_x(Vector& g) { shift(g, xorwow_reduction()); }
};

}  // namespace detail

/// The engine XORWOW as a vendor's library implements it, which gives 32-bit words. Use it through
/// the aliases Xorwow and RocrandXorwow.
///
/// It is a xorshift generator of 160 bits, plus a counter: G. Marsaglia, "Xorshift RNGs", Journal
/// of Statistical Software 8(14), 2003. It is here so that a ported program can keep its numbers.
/// Prefer Philox4x32 in new code, since XORWOW's lowest bit is linear. Streams that start from
/// random states, as those of a Pool do, could overlap: for n streams of L words, the chance is
/// about n^2 L / 2^160, and it is smaller for the other engines.
///
/// @requires Nothing. Every seed, subsequence and offset is valid. For independent streams, vary
/// the subsequence and not the seed, because the vendors' seeding leaves the states of neighbouring
/// seeds close together.
/// @cost The engine takes 24 bytes, and a word takes a few shifts, additions and exclusive ors.
/// Unless `subsequence` is 0, the constructor jumps to it, which takes microseconds.
/// @fails Only `from_state` can fail.
///
/// ```cpp
/// krng::Xorwow engine(42, 7, 0);  // the words that follow curand_init(42, 7, 0, &state)
/// const krng::Xorwow::State saved = engine.state();
/// assert(engine() == krng::Xorwow::from_state(saved)());
/// ```
template <Vendor vendor>
class alignas(8) BasicXorwow {
  using Recurrence = detail::XorwowRecurrence;
  using Jump = detail::Jump<Recurrence>;
  static constexpr bool is_curand = vendor == Vendor::curand;

 public:
  using result_type = std::uint32_t;
  /// The whole state: the five xorshift words, oldest first, and then the counter.
  using State = Kokkos::Array<std::uint32_t, 6>;
  /// The engine's name in a checkpoint.
  static constexpr const char* name = is_curand ? "xorwow" : "rocrand_xorwow";

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  /// Starts from the seed 0.
  KOKKOS_FORCEINLINE_FUNCTION BasicXorwow() : BasicXorwow(0) {}

  /// Starts where `curand_init` or `rocrand_init` would with the same arguments: `offset` words
  /// into one of the seed's subsequences, which are 2^67 words long.
  KOKKOS_FORCEINLINE_FUNCTION explicit BasicXorwow(detail::SeedParameter seed,
                                                   detail::IdParameter subsequence = 0,
                                                   std::uint64_t offset = 0) {
    // Both vendors stir the halves of the seed into the paper's initial state.
    auto low = static_cast<std::uint32_t>(seed);
    auto high = static_cast<std::uint32_t>(seed >> 32);
    low = is_curand ? (low ^ 0xAAD26B49U) * 1099087573U : (low ^ 0x2C7F967FU) * 1228688033U;
    high = is_curand ? (high ^ 0xF7DCEFDDU) * 2591861531U : (high ^ 0xA03697CBU) * 2073658381U;
    x_ = {123456789U + low, 362436069U ^ low, 521288629U + high, 88675123U ^ high, 5783321U + low};
    counter_ = 6615241U + low + high;
    discard_subsequence(subsequence);
    discard(offset);
  }

  /// Returns an engine whose state is the next six words of `bits`, which needs no jump. The last
  /// is the counter, and if the others are all zero, the first becomes 1. A Pool and
  /// `Streams::engine` make their engines with this function.
  KOKKOS_FUNCTION static BasicXorwow seeded_by(Philox4x32& bits) {
    const auto a = bits.words<4>();
    const auto b = bits.words<2>();
    State state{a[0], a[1], a[2], a[3], b[0], b[1]};
    if (!is_valid_state(state)) state[0] = 1;
    return from_state(state);
  }

  /// Returns the next word.
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() {
    Recurrence::step(x_);
    counter_ += increment;
    return x_[4] + counter_;
  }

  /// Skips `count` words in logarithmic time.
  KOKKOS_FORCEINLINE_FUNCTION void discard(std::uint64_t count) {
    Jump::steps(x_, count);
    counter_ += static_cast<std::uint32_t>(count) * increment;
  }

  /// Skips `count` subsequences of 2^67 words, in logarithmic time. The 32-bit counter does not
  /// change, since 2^67 steps bring it back to where it was.
  KOKKOS_FUNCTION void discard_subsequence(std::uint64_t count) {
    for (int k = 0; count != 0; ++k, count >>= 1) {
      if ((count & 1U) != 0) Jump::once(x_, detail::xorwow_jump(k));
    }
  }

  /// Returns the state, from which `from_state` makes an equal engine.
  [[nodiscard]] KOKKOS_FUNCTION State state() const {
    return {x_[0], x_[1], x_[2], x_[3], x_[4], counter_};
  }

  /// Returns whether an engine can have this state, which it can unless the five xorshift words are
  /// all zero.
  KOKKOS_FUNCTION static bool is_valid_state(const State& state) {
    return (state[0] | state[1] | state[2] | state[3] | state[4]) != 0;
  }

  /// Returns an engine with this state. An invalid state throws `std::invalid_argument` on the
  /// host, and aborts a kernel on a GPU.
  KOKKOS_FUNCTION static BasicXorwow from_state(const State& state) {
    detail::require(is_valid_state(state),
                    "krng::Xorwow::from_state: the first five words must not all be zero");
    BasicXorwow engine;
    engine.x_ = {state[0], state[1], state[2], state[3], state[4]};
    engine.counter_ = state[5];
    return engine;
  }

  /// Two engines are equal if they have the same state.
  friend KOKKOS_FUNCTION bool operator==(const BasicXorwow& a, const BasicXorwow& b) {
    return detail::same_words(a.state(), b.state());
  }
  friend KOKKOS_FUNCTION bool operator!=(const BasicXorwow& a, const BasicXorwow& b) {
    return !(a == b);
  }

 private:
  static constexpr std::uint32_t increment = 362437;

  Recurrence::Vector x_;
  std::uint32_t counter_;
};

/// The engine that gives the words of `curand()` on a `curandState` or a `curandStateXORWOW_t`.
using Xorwow = BasicXorwow<Vendor::curand>;
/// The engine that gives the words of `rocrand()` on a `rocrand_state_xorwow`.
using RocrandXorwow = BasicXorwow<Vendor::rocrand>;

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
