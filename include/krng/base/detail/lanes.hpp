// Lanes: the one abstraction under all of krng's arithmetic.
//
// A *model* of lanes is a class L that computes on L::count values at once. OneLane, below, is a
// scalar or a GPU thread; src/simd/ has a wider model for each instruction set. A formula that is
// a template on its model serves them all, and gives the same bits in each lane of each.
// unit_tests/base/lanes_test.cpp runs every operation listed here on every model.
//
// Types. T is float or double (a real), or std::uint32_t or std::uint64_t (a word).
//
//   L::Register<T>  a T in each lane
//   L::Bits<T>      the Register of the word that is as wide as T
//   L::Mask<T>      true or false in each lane; types of one width share a Mask
//
// Any Register:
//
//   broadcast(x)           x in every lane
//   load(p), store(p, a)   from and to p[0] ... p[count - 1], at any alignment
//   gather(table, index)   table[index] in each lane, for Bits<T> below 2^31
//   == != < <= > >=        a Mask; words compare as unsigned, and reals must not be NaN
//   select(mask, a, b)     a where the mask is true and b elsewhere, with no branch
//   choose(mask, a, b)     like select, but OneLane may branch, which suits a predictable mask
//   convert<To>(a)         float to double or back, or one word to the other, as static_cast does
//   bit_cast<R>(a)         the same bits as another Register of that width (not a member of L)
//
// Reals. Each operation rounds once, to nearest, under any compiler flags. Formulas use these
// through the operators of Real<T, L>.
//
//   add, sub, mul, div, fma, sqrt, min, max, and unary -
//   sqrt_in_range(a)       sqrt, for a in [2^-70, 2^100], where a GPU has a faster way
//   fusable_mul(a, b)      a product that needs no rounding, and so may fuse with a later sum
//   native_fma(a, b, c)    fma without a test of the processor; if L::may_lack_fma is true, it
//                          needs L::has_native_fma()
//   hide(a)                a, with its origin hidden from the optimiser, which then cannot fuse
//                          or reorder the operations that produce and use it
//   constant(x)            broadcast(x), but perhaps not hidden, which saves a CPU an instruction;
//                          it is safe only as the addend of an fma
//   from_unsigned(w), from_signed(w)  the real nearest to a word, read without or with a sign
//   to_signed(a)           a rounded towards zero, as a two's complement word; it must fit
//   swap_if_set<bit>(w, a, b)  exchanges a and b in the lanes where that bit of w is set
//
// Words. They wrap round, and either operand of an operator may be a plain integer.
//
//   + - * & | ^ ~ << >>    a shift must be by less than the width
//   multiply_high(a, b)    the high half of the full product
//   reverse_bits(w)        a 32-bit word with its bits in the opposite order
//   join_halves(high, low) the 64-bit word of two 32-bit ones
//
// Masks:
//
//   && || ! |=             both operands are always evaluated in a wide model
//   any(mask), all(mask)
//   true_lanes(mask)       a std::uint64_t whose bit k is set if lane k is true
//   convert_mask<To>(mask) the same mask as a Mask<To>
#ifndef KRNG_BASE_DETAIL_LANES_HPP
#define KRNG_BASE_DETAIL_LANES_HPP

#include <cstdint>
#include <krng/base/detail/ieee.hpp>
#include <krng/base/target/current.hpp>
#include <type_traits>

namespace krng::detail {

/// The word that is as wide as T.
template <class T>
using WordLike = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// The model with one lane. Its registers are plain numbers and its masks are bools. The
/// operations that differ between backends come from the target.
struct OneLane : Target {
  static constexpr int count = 1;

  template <class T>
  using Register = T;
  template <class T>
  using Bits = WordLike<T>;
  template <class T>
  using Mask = bool;

  template <class T>
  KRNG_FORCEINLINE static T broadcast(T x) {
    if constexpr (is_real<T>) {
      return hide(x);
    } else {
      return x;
    }
  }

  template <class T>
  KRNG_FORCEINLINE static T load(const T* from) {
    return broadcast(*from);
  }
  template <class T>
  KRNG_FORCEINLINE static void store(T* to, T x) {
    *to = x;
  }
  template <class T>
  KRNG_FORCEINLINE static T gather(const T* table, Bits<T> index) {
    return load(table + index);
  }

  /// It selects by masking bits, since a CPU would often mispredict a branch on a random condition.
  template <class T>
  KRNG_FORCEINLINE static T select(bool mask, T a, T b) {
    const auto a_bits = bit_cast<Bits<T>>(a);
    const auto b_bits = bit_cast<Bits<T>>(b);
    return broadcast(bit_cast<T>(Bits<T>{b_bits ^ ((a_bits ^ b_bits) & (0 - Bits<T>{mask}))}));
  }

  template <class T>
  KRNG_FORCEINLINE static T choose(bool mask, T a, T b) {
    return mask ? a : b;
  }

  template <class T>
  KRNG_FORCEINLINE static T max(T a, T b) {
    return a < b ? b : a;
  }

  template <class To, class From>
  KRNG_FORCEINLINE static To convert(From x) {
    return broadcast(static_cast<To>(x));
  }

  template <class T>
  KRNG_FORCEINLINE static Bits<T> to_signed(T x) {
    return static_cast<Bits<T>>(static_cast<std::make_signed_t<Bits<T>>>(x));
  }

  KRNG_FORCEINLINE static std::uint64_t join_halves(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32 | low;
  }

  KRNG_FORCEINLINE static bool any(bool mask) { return mask; }
  KRNG_FORCEINLINE static bool all(bool mask) { return mask; }
  KRNG_FORCEINLINE static std::uint64_t true_lanes(bool mask) { return mask ? 1 : 0; }
  template <class To>
  KRNG_FORCEINLINE static bool convert_mask(bool mask) {
    return mask;
  }
};

}  // namespace krng::detail

#endif
