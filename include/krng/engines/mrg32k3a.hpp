/// @file
/// Mrg32k3a and RocrandMrg32k3a, which reproduce the words of cuRAND's and rocRAND's MRG32k3a
/// engines.
#ifndef KRNG_ENGINES_MRG32K3A_HPP
#define KRNG_ENGINES_MRG32K3A_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/base/detail/whole_parameter.hpp>
#include <krng/engines/detail/jump.hpp>
#include <krng/engines/detail/jump_tables.hpp>
#include <krng/engines/philox.hpp>
#include <krng/engines/vendor.hpp>
#include <krng/math/detail/real.hpp>

namespace krng {
namespace detail {

/// One of the engine's two recurrences: s[n + 3] = -a0 s[n] + a1 s[n + 1] + a2 s[n + 2], modulo
/// 2^32 - gap. It is a Recurrence as detail/jump.hpp describes.
template <std::uint32_t gap, std::uint64_t a0, std::uint64_t a1, std::uint64_t a2>
struct MrgComponent {
  using Vector = Kokkos::Array<std::uint32_t, 3>;
  static constexpr std::uint32_t modulus = 0 - gap;
  static constexpr std::uint64_t worth_a_jump = 128;

  /// Shrinks x without changing its residue, using the fact that 2^32 is congruent to the gap.
  KOKKOS_FORCEINLINE_FUNCTION static std::uint64_t fold(std::uint64_t x) {
    return (x >> 32) * gap + (x & 0xFFFFFFFFU);
  }
  KOKKOS_FORCEINLINE_FUNCTION static std::uint64_t subtract_once(std::uint64_t x) {
    return x >= modulus ? x - modulus : x;
  }
  KOKKOS_FORCEINLINE_FUNCTION static std::uint32_t reduce(std::uint64_t x) {
    return static_cast<std::uint32_t>(subtract_once(fold(fold(x))));
  }

  KOKKOS_FORCEINLINE_FUNCTION static void step(Vector& s) {
    // The sum is below 2^54, for which one fold is enough if the gap is small.
    const std::uint64_t sum = a0 * (modulus - s[0]) + a1 * s[1] + a2 * s[2];
    const std::uint64_t folded = gap < 512 ? fold(sum) : fold(fold(sum));
    s = {s[1], s[2], static_cast<std::uint32_t>(subtract_once(folded))};
  }

  KOKKOS_FORCEINLINE_FUNCTION static void multiply_by_x(Vector& g) {
    g = {reduce(a0 * (modulus - g[2])), reduce(g[0] + a1 * g[2]), reduce(g[1] + a2 * g[2])};
  }

  template <class Step>
  KOKKOS_FORCEINLINE_FUNCTION static Vector evaluate(const Vector& g, Vector v, Step advance) {
    Vector sum{};
    KRNG_UNROLL
    for (int i = 0; i < 3; ++i) {
      KRNG_UNROLL
      for (int j = 0; j < 3; ++j) sum[j] = reduce(std::uint64_t{g[i]} * v[j] + sum[j]);
      advance(v);
    }
    return sum;
  }

  KOKKOS_FUNCTION static bool is_valid(const Vector& s) {
    return s[0] < modulus && s[1] < modulus && s[2] < modulus && (s[0] | s[1] | s[2]) != 0;
  }

  /// Scales a random word to the range from 1 to modulus - 1.
  KOKKOS_FORCEINLINE_FUNCTION static std::uint32_t nonzero(std::uint32_t word) {
    return Target::multiply_high(word, modulus - 1) + 1;
  }
};

using MrgFirst = MrgComponent<209, 810728, 1403580, 0>;
using MrgSecond = MrgComponent<22853, 1370589, 0, 527612>;

/// Computes one word of the initial state as the vendor does. `half` is a half of the seed, after
/// an exclusive or with a constant.
template <Vendor vendor, class Component>
KOKKOS_FUNCTION std::uint32_t mrg_seed_word(std::uint32_t half, std::uint64_t seed) {
  if constexpr (vendor == Vendor::curand) {
    return seed == 0 ? 12345 : Component::reduce(std::uint64_t{half} * 12345);
  } else {
    // For a small seed this is the product of `half` and `seed`. For a large one, rocRAND's two
    // partial products wrap at 2^64, and in the first component rocRAND folds only once. Both
    // quirks change its words, so they are copied here.
    const auto shrink = [](std::uint64_t x) -> std::uint64_t {
      if (Component::modulus != MrgFirst::modulus) return Component::reduce(x);
      return Component::subtract_once(Component::fold(x));
    };
    const std::uint64_t sum = (shrink((half >> 17) * seed) << 17) + shrink((half % 0x20000) * seed);
    return Component::reduce(shrink(sum) & 0xFFFFFFFFU);
  }
}

}  // namespace detail

/// The engine MRG32k3a as a vendor's library implements it, which gives 32-bit words. Use it
/// through the aliases Mrg32k3a and RocrandMrg32k3a.
///
/// Its output is the difference of two recurrences of order 3, which are called its components: P.
/// L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number
/// generators", Operations Research 47(1), 1999. That difference has 2^32 - 209 possible values,
/// and the vendors stretch them over 32 bits, so 209 words never occur. That gives every
/// distribution a relative bias of 5e-8.
///
/// It is here so that a ported program can keep its numbers. Prefer Philox4x32 in new code. cuRAND
/// has only 2^51 subsequences. Beyond them this engine carries on with the recurrence and cuRAND 13
/// does not, so their words differ there.
///
/// @requires The seed does not make both components zero, as the vendors' seeding does for
/// `0xAAAAAAAA55555555`. A few other seeds stop one component and leave a weaker engine, which
/// `is_valid_state(engine.state())` detects. A Pool and `Streams::engine` never make such a state.
/// @cost The engine takes 24 bytes, and is the slowest of krng's engines. Unless `subsequence` is
/// 0, the constructor jumps to it, which takes microseconds.
/// @fails The constructor throws `std::invalid_argument` for a seed that would give the same word
/// for ever, and so does `from_state` for a state that is not valid.
///
/// ```cpp
/// krng::Mrg32k3a engine(42, 7, 0);  // the words that follow curand_init(42, 7, 0, &state)
/// engine.discard_subsequence(1);
/// assert(engine == krng::Mrg32k3a(42, 8, 0));
/// ```
template <Vendor vendor>
class alignas(8) BasicMrg32k3a {
  using First = detail::MrgFirst;
  using Second = detail::MrgSecond;
  static constexpr bool is_curand = vendor == Vendor::curand;

 public:
  using result_type = std::uint32_t;
  /// The whole state: the three words of the first component, oldest first, and then the three of
  /// the second.
  using State = Kokkos::Array<std::uint32_t, 6>;
  /// The engine's name in a checkpoint.
  static constexpr const char* name = is_curand ? "mrg32k3a" : "rocrand_mrg32k3a";

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  /// Starts from the seed 0.
  KOKKOS_FORCEINLINE_FUNCTION BasicMrg32k3a() : BasicMrg32k3a(0) {}

  /// Starts where `curand_init` or `rocrand_init` would with the same arguments: `offset` words
  /// into one of the seed's subsequences, which are 2^76 words long.
  KOKKOS_FORCEINLINE_FUNCTION explicit BasicMrg32k3a(detail::SeedParameter seed,
                                                     detail::IdParameter subsequence = 0,
                                                     std::uint64_t offset = 0) {
    if (!is_curand && seed == 0) seed = 12345;
    const std::uint32_t low = static_cast<std::uint32_t>(seed) ^ 0x55555555U;
    const std::uint32_t high = static_cast<std::uint32_t>(seed >> 32) ^ 0xAAAAAAAAU;
    first_[0] = first_[2] = detail::mrg_seed_word<vendor, First>(low, seed);
    first_[1] = detail::mrg_seed_word<vendor, First>(high, seed);
    second_[0] = second_[2] = detail::mrg_seed_word<vendor, Second>(high, seed);
    second_[1] = detail::mrg_seed_word<vendor, Second>(low, seed);
    detail::require((first_[0] | first_[1] | second_[0] | second_[1]) != 0,
                    "krng::Mrg32k3a: this seed would give the same word for ever",
                    std::uint64_t{seed});
    discard_subsequence(subsequence);
    discard(offset);
  }

  /// Returns an engine whose state is made from the next six words of `bits`, which needs no jump.
  /// Each component takes three, and turns a word `w` into `(w (m - 1) >> 32) + 1`, where `m` is
  /// its modulus. A Pool and `Streams::engine` make their engines with this function.
  KOKKOS_FUNCTION static BasicMrg32k3a seeded_by(Philox4x32& bits) {
    const auto a = bits.words<4>();
    const auto b = bits.words<2>();
    return from_state({First::nonzero(a[0]), First::nonzero(a[1]), First::nonzero(a[2]),
                       Second::nonzero(a[3]), Second::nonzero(b[0]), Second::nonzero(b[1])});
  }

  /// Returns the next word.
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() {
    using X = detail::Real<double>;
    const std::uint32_t z = next_residue();
    const X stretched = is_curand ? X(z) * 1.000000048662 : X(z - 1) * 1.000000048661607;
    // cuRAND's largest product is above 2^32, and a GPU's conversion saturates.
    const auto whole = static_cast<std::int64_t>(stretched.value());
    return whole > 0xFFFFFFFF ? 0xFFFFFFFFU : static_cast<result_type>(whole);
  }

  /// Advances by one word, and returns the output as the paper defines it, before the vendor's
  /// stretching. It is from 1 to 2^32 - 209.
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t next_residue() {
    First::step(first_);
    Second::step(second_);
    return first_[2] - second_[2] + (first_[2] > second_[2] ? 0 : First::modulus);
  }

  /// Skips `count` words in logarithmic time.
  KOKKOS_FORCEINLINE_FUNCTION void discard(std::uint64_t count) {
    detail::Jump<First>::steps(first_, count);
    detail::Jump<Second>::steps(second_, count);
  }

  /// Skips `count` subsequences of 2^76 words, in logarithmic time.
  KOKKOS_FORCEINLINE_FUNCTION void discard_subsequence(std::uint64_t count) {
    detail::Jump<First>::repeat(first_, detail::mrg32k3a_first_jump(), count);
    detail::Jump<Second>::repeat(second_, detail::mrg32k3a_second_jump(), count);
  }

  /// Returns the state, from which `from_state` makes an equal engine.
  [[nodiscard]] KOKKOS_FUNCTION State state() const {
    return {first_[0], first_[1], first_[2], second_[0], second_[1], second_[2]};
  }

  /// Returns whether this state is valid. The three words of each component must be below its
  /// modulus and not all zero. The moduli are 2^32 - 209 and 2^32 - 22853.
  KOKKOS_FUNCTION static bool is_valid_state(const State& state) {
    return First::is_valid({state[0], state[1], state[2]}) &&
           Second::is_valid({state[3], state[4], state[5]});
  }

  /// Returns an engine with this state. An invalid state throws `std::invalid_argument` on the
  /// host, and aborts a kernel on a GPU.
  KOKKOS_FUNCTION static BasicMrg32k3a from_state(const State& state) {
    detail::require(is_valid_state(state),
                    "krng::Mrg32k3a::from_state: the three words of each component must be below "
                    "its modulus and not all zero");
    BasicMrg32k3a engine;
    engine.first_ = {state[0], state[1], state[2]};
    engine.second_ = {state[3], state[4], state[5]};
    return engine;
  }

  /// Two engines are equal if they have the same state.
  friend KOKKOS_FUNCTION bool operator==(const BasicMrg32k3a& a, const BasicMrg32k3a& b) {
    return detail::same_words(a.state(), b.state());
  }
  friend KOKKOS_FUNCTION bool operator!=(const BasicMrg32k3a& a, const BasicMrg32k3a& b) {
    return !(a == b);
  }

 private:
  First::Vector first_;
  Second::Vector second_;
};

/// The engine that gives the words of `curand()` on a `curandStateMRG32k3a_t`.
using Mrg32k3a = BasicMrg32k3a<Vendor::curand>;
/// The engine that gives the words of `rocrand()` on a `rocrand_state_mrg32k3a`.
using RocrandMrg32k3a = BasicMrg32k3a<Vendor::rocrand>;

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
