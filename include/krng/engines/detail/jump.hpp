// Skipping ahead in a linear recurrence. If T is one step and p its characteristic polynomial, then
// T^n = g(T) for g = x^n mod p: H. Haramoto, M. Matsumoto, T. Nishimura, F. Panneton and
// P. L'Ecuyer, "Efficient jump ahead for F2-linear random number generators", INFORMS Journal on
// Computing 20(3), 2008.
//
// A Recurrence has a Kokkos::Array `Vector`, which holds a state or a polynomial, and
//
//     static constexpr std::uint64_t worth_a_jump;  // fewer steps are taken one by one
//     static void step(Vector& state);
//     static void multiply_by_x(Vector& polynomial);
//     template <class Step> static Vector evaluate(const Vector& g, Vector v, Step);  // g(Step) v
#ifndef KRNG_ENGINES_DETAIL_JUMP_HPP
#define KRNG_ENGINES_DETAIL_JUMP_HPP

#include <cstddef>
#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/target/current.hpp>

namespace krng::detail {

template <class Recurrence>
class Jump {
  using Vector = typename Recurrence::Vector;

 public:
  /// Advances the state by the jump whose polynomial is g.
  KOKKOS_FUNCTION static void once(Vector& state, const Vector& g) {
    state = Recurrence::evaluate(g, state, Step{});
  }

  /// Advances the state by that jump `count` times, in logarithmic time.
  KOKKOS_FORCEINLINE_FUNCTION static void repeat(Vector& state, const Vector& g,
                                                 std::uint64_t count) {
    if (count != 0) state = after_jumps(state, g, count);
  }

  /// Takes `count` steps.
  KOKKOS_FORCEINLINE_FUNCTION static void steps(Vector& state, std::uint64_t count) {
    if (count < Recurrence::worth_a_jump) {
      for (; count != 0; --count) Recurrence::step(state);
    } else {
      Vector x{1};
      Recurrence::multiply_by_x(x);
      repeat(state, x, count);
    }
  }

 private:
  /// Takes and returns the state by value. With a reference, the engine's address would escape, and
  /// the compiler would keep the engine in memory and not in registers.
  KOKKOS_FUNCTION static Vector after_jumps(Vector state, Vector g, std::uint64_t count) {
    while (true) {
      if ((count & 1U) != 0) once(state, g);
      count >>= 1;
      if (count == 0) return state;
      g = Recurrence::evaluate(g, g, MultiplyByX{});
    }
  }

  struct Step {
    KOKKOS_FORCEINLINE_FUNCTION void operator()(Vector& v) const { Recurrence::step(v); }
  };
  struct MultiplyByX {
    KOKKOS_FORCEINLINE_FUNCTION void operator()(Vector& v) const { Recurrence::multiply_by_x(v); }
  };
};

/// The common part of the recurrences over GF(2). In a polynomial, bit j of word i is the
/// coefficient of x^(width i + j).
template <class Word, int N>
struct BinaryRecurrence {
  using Vector = Kokkos::Array<Word, N>;
  static constexpr int width = 8 * sizeof(Word);
  static constexpr std::uint64_t worth_a_jump = 8192;

  template <class Step>
  KOKKOS_FORCEINLINE_FUNCTION static Vector evaluate(const Vector& g, Vector v, Step step) {
    Vector sum{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) {
      for (int j = 0; j < width; ++j) {
        add_if((g[i] >> j) & 1U, sum, v);
        step(v);
      }
    }
    return sum;
  }

  /// Multiplies g by x. `reduction` is x^(N width) modulo the characteristic polynomial.
  KOKKOS_FORCEINLINE_FUNCTION static void shift(Vector& g, const Vector& reduction) {
    const Word carry = g[N - 1] >> (width - 1);
    KRNG_UNROLL
    for (int i = N - 1; i > 0; --i) g[i] = (g[i] << 1) | (g[i - 1] >> (width - 1));
    g[0] <<= 1;
    add_if(carry, g, reduction);
  }

  KOKKOS_FORCEINLINE_FUNCTION static void add_if(Word bit, Vector& sum, const Vector& term) {
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) sum[i] ^= term[i] & (0 - bit);
  }
};

/// Compares two arrays of words. The engines' operator== uses it, because it works on a device too.
template <class Word, std::size_t N>
KOKKOS_FUNCTION bool same_words(const Kokkos::Array<Word, N>& a, const Kokkos::Array<Word, N>& b) {
  Word difference = 0;
  for (std::size_t i = 0; i < N; ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

}  // namespace krng::detail

#endif
