// MRG32k3a: P. L'Ecuyer, "Good parameters and implementations for combined multiple recursive
// random number generators", Operations Research 47(1), 1999.
#ifndef KRNG_ENGINES_MRG32K3A_HPP
#define KRNG_ENGINES_MRG32K3A_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/jump.hpp>
#include <krng/engines/detail/jump_tables.hpp>
#include <krng/engines/philox.hpp>
#include <krng/engines/vendor.hpp>
#include <krng/math/detail/exact.hpp>

namespace krng {
namespace detail {

/// s[n + 3] = -a0 s[n] + a1 s[n + 1] + a2 s[n + 2], modulo 2^32 - gap.
template <std::uint32_t gap, std::uint64_t a0, std::uint64_t a1, std::uint64_t a2>
struct MrgComponent {
  using Vector = Kokkos::Array<std::uint32_t, 3>;
  static constexpr std::uint32_t modulus = 0 - gap;
  static constexpr std::uint64_t worth_a_jump = 128;

  /// A smaller number of the same residue, since 2^32 is congruent to the gap.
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

  /// From 1 to modulus - 1.
  KOKKOS_FORCEINLINE_FUNCTION static std::uint32_t nonzero(std::uint32_t word) {
    return Target::multiply_high(word, modulus - 1) + 1;
  }
};

using MrgFirst = MrgComponent<209, 810728, 1403580, 0>;
using MrgSecond = MrgComponent<22853, 1370589, 0, 527612>;

/// One word of a seeded state, from a salted half of the seed.
template <Vendor vendor, class Component>
KOKKOS_FUNCTION std::uint32_t mrg_seed_word(std::uint32_t half, std::uint64_t seed) {
  if constexpr (vendor == Vendor::curand) {
    return seed == 0 ? 12345 : Component::reduce(std::uint64_t{half} * 12345);
  } else {
    // This is half x seed for a small seed. For a large one rocRAND's two partial products wrap at
    // 2^64, and in the first component it folds only once, both of which decide its words.
    const auto shrink = [](std::uint64_t x) -> std::uint64_t {
      if (Component::modulus != MrgFirst::modulus) return Component::reduce(x);
      return Component::subtract_once(Component::fold(x));
    };
    const std::uint64_t sum = (shrink((half >> 17) * seed) << 17) + shrink((half % 0x20000) * seed);
    return Component::reduce(shrink(sum) & 0xFFFFFFFFU);
  }
}

}  // namespace detail

/// The difference of two recurrences of order 3, stretched over 32 bits as the vendor does it. 209
/// of the 2^32 words never come: see docs/engines.md.
template <Vendor vendor>
class alignas(8) BasicMrg32k3a {
  using First = detail::MrgFirst;
  using Second = detail::MrgSecond;
  static constexpr bool is_curand = vendor == Vendor::curand;

 public:
  using result_type = std::uint32_t;
  /// The three words of the first component, oldest first, and then those of the second.
  using State = Kokkos::Array<std::uint32_t, 6>;
  static constexpr const char* name = is_curand ? "mrg32k3a" : "rocrand_mrg32k3a";

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  KOKKOS_FORCEINLINE_FUNCTION BasicMrg32k3a() : BasicMrg32k3a(0) {}

  /// As curand_init or rocrand_init: `offset` words into a subsequence of 2^76.
  KOKKOS_FORCEINLINE_FUNCTION explicit BasicMrg32k3a(std::uint64_t seed,
                                                     std::uint64_t subsequence = 0,
                                                     std::uint64_t offset = 0) {
    if (!is_curand && seed == 0) seed = 12345;
    const std::uint32_t low = static_cast<std::uint32_t>(seed) ^ 0x55555555U;
    const std::uint32_t high = static_cast<std::uint32_t>(seed >> 32) ^ 0xAAAAAAAAU;
    first_[0] = first_[2] = detail::mrg_seed_word<vendor, First>(low, seed);
    first_[1] = detail::mrg_seed_word<vendor, First>(high, seed);
    second_[0] = second_[2] = detail::mrg_seed_word<vendor, Second>(high, seed);
    second_[1] = detail::mrg_seed_word<vendor, Second>(low, seed);
    discard_subsequence(subsequence);
    discard(offset);
  }

  /// A random state, without a jump, from the next six words.
  KOKKOS_FUNCTION static BasicMrg32k3a seeded_by(Philox4x32& bits) {
    const auto a = bits.words<4>();
    const auto b = bits.words<2>();
    return from_state({First::nonzero(a[0]), First::nonzero(a[1]), First::nonzero(a[2]),
                       Second::nonzero(a[3]), Second::nonzero(b[0]), Second::nonzero(b[1])});
  }

  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() {
    using X = detail::Exact<double>;
    const std::uint32_t z = next_residue();
    const X stretched = is_curand ? X(z) * 1.000000048662 : X(z - 1) * 1.000000048661607;
    // cuRAND's largest product is above 2^32, and a GPU's conversion saturates.
    const auto whole = static_cast<std::int64_t>(stretched.value());
    return whole > 0xFFFFFFFF ? 0xFFFFFFFFU : static_cast<result_type>(whole);
  }

  /// One step, giving the paper's output before any scaling: 1 to 2^32 - 209.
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

  /// Skips `count` times 2^76 words.
  KOKKOS_FORCEINLINE_FUNCTION void discard_subsequence(std::uint64_t count) {
    detail::Jump<First>::repeat(first_, detail::mrg32k3a_first_jump(), count);
    detail::Jump<Second>::repeat(second_, detail::mrg32k3a_second_jump(), count);
  }

  [[nodiscard]] KOKKOS_FUNCTION State state() const {
    return {first_[0], first_[1], first_[2], second_[0], second_[1], second_[2]};
  }

  KOKKOS_FUNCTION static bool is_valid_state(const State& state) {
    return First::is_valid({state[0], state[1], state[2]}) &&
           Second::is_valid({state[3], state[4], state[5]});
  }

  KOKKOS_FUNCTION static BasicMrg32k3a from_state(const State& state) {
    detail::require(is_valid_state(state),
                    "krng::Mrg32k3a::from_state: the three words of each component must be below "
                    "its modulus and not all zero");
    BasicMrg32k3a engine;
    engine.first_ = {state[0], state[1], state[2]};
    engine.second_ = {state[3], state[4], state[5]};
    return engine;
  }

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

/// The words of curand() on a curandStateMRG32k3a_t.
using Mrg32k3a = BasicMrg32k3a<Vendor::curand>;
/// The words of rocrand() on a rocrand_state_mrg32k3a.
using RocrandMrg32k3a = BasicMrg32k3a<Vendor::rocrand>;

}  // namespace krng

#endif
