// The functions of <krng/math.hpp> as one kernel, and the arguments whose results are frozen. This
// file needs no Kokkos runtime.
#ifndef KRNG_TOOLS_CATALOG_FUNCTIONS_HPP
#define KRNG_TOOLS_CATALOG_FUNCTIONS_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/math.hpp>
#include <string>
#include <vector>
#include "hard_cases.hpp"

namespace krng::catalog {

#define KRNG_ENUMERATOR(name) name,
enum class Function : std::uint8_t {
  KRNG_FOR_EACH_FUNCTION(KRNG_ENUMERATOR, KRNG_ENUMERATOR) sincos,
  formula
};
#undef KRNG_ENUMERATOR

/// Calls visit(name, function) for each function.
template <class Visitor>
void for_each_function(const Visitor& visit) {
#define KRNG_VISIT(name) visit(std::string(#name), Function::name);
  KRNG_FOR_EACH_FUNCTION(KRNG_VISIT, KRNG_VISIT)
  KRNG_VISIT(sincos)
  KRNG_VISIT(formula)
#undef KRNG_VISIT
}

/// A function of one argument ignores b. sincos gives the sine if b is negative, else the cosine.
template <class T>
KRNG_SAMPLER_FUNCTION T evaluate(Function function, T a, T b) {
  switch (function) {
#define KRNG_OF_ONE(name) \
  case Function::name: return math::name(a);
#define KRNG_OF_TWO(name) \
  case Function::name: return math::name(a, b);
    KRNG_FOR_EACH_FUNCTION(KRNG_OF_ONE, KRNG_OF_TWO)
#undef KRNG_OF_ONE
#undef KRNG_OF_TWO
    case Function::sincos: {
      const auto [sine, cosine] = math::sincos(a);
      return detail::has_sign_bit(b) ? sine : cosine;
    }
    case Function::formula: break;
  }
  // Without Exact, a compiler could fuse, cancel and reorder these operations, and turn the
  // division into a product.
  const Exact<T> x = a;
  const Exact<T> y = b;
  return (fma(x, y, -(x * y)) + ((x + y) - x) * 3 + x / 10 - x / y).value();
}

/// A kernel that writes the bits of the function's result for each pair of arguments.
template <class T>
struct Evaluate {
  Function function;
  const HardCase<T>* cases;
  std::uint64_t* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    out[i] = detail::untrusted_bits(evaluate(function, cases[i].a, cases[i].b));
  }
};

/// Every pair of some special values, and then `count` random pairs. They are built from integers,
/// so that no compiler flag can change them.
template <class T>
std::vector<HardCase<T>> function_arguments(Function function, int count = 4096) {
  using F = detail::Ieee<T>;
  using Bits = detail::BitsOf<T>;
  constexpr Bits unit = F::fraction_mask + 1;  // adds one to the exponent
  constexpr Bits one = F::bias * unit;
  // The formula gets no subnormal arguments, since Exact's operators promise nothing for them.
  const bool is_formula = function == Function::formula;

  std::vector<Bits> special{0, one, F::exponent_mask, F::exponent_mask + unit / 2 + 5};
  if (!is_formula) {
    special.insert(special.end(), {1, unit - 1, unit, one - unit, one - 1, one + 1, one + unit,
                                   one + unit + unit / 2, one + F::fraction_bits * unit + 1,
                                   F::exponent_mask - 1});
  }
  std::vector<Bits> words;
  for (const Bits a : special) {
    for (const Bits b : special) {
      const Bits sign = F::sign_mask;
      words.insert(words.end(), {a, b, a | sign, b, a, b | sign, a | sign, b | sign});
    }
  }

  Philox4x32 random(3);
  for (int i = 0; i < 2 * count; ++i) {
    const Bits word = detail::next_word<Bits>(random);
    const Bits sign = word & F::sign_mask;
    const Bits fraction = (word & F::fraction_mask) >> random() % F::fraction_bits;
    const Bits moderate = sign | (one - 5 * unit + word % (16 * unit));
    const Bits kinds[] = {moderate,
                          moderate,
                          moderate,
                          moderate & ~(unit / 32 - 1),
                          word,
                          word,
                          sign | (word % 2 == 0 ? one + fraction : one - fraction),
                          sign | fraction};
    words.push_back(is_formula ? moderate : kinds[random() % 8]);
  }

  std::vector<HardCase<T>> cases(words.size() / 2);
  __builtin_memcpy(cases.data(), words.data(), words.size() * sizeof(Bits));
  return cases;
}

}  // namespace krng::catalog

#endif
