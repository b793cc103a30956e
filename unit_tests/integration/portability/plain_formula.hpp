// Plain arithmetic with all the ways in which a compiler may change it, for the checks of
// krng::strict.
#ifndef KRNG_UNIT_TESTS_INTEGRATION_PORTABILITY_PLAIN_FORMULA_HPP
#define KRNG_UNIT_TESTS_INTEGRATION_PORTABILITY_PLAIN_FORMULA_HPP

#include <Kokkos_Macros.hpp>
#include <cmath>
#include <cstdint>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/math.hpp>
#include <vector>

namespace krng::test {

inline constexpr int formula_values = 8;

/// Changes `formula_values` numbers in place. X is float, double or an Exact.
template <class X>
KOKKOS_FORCEINLINE_FUNCTION void plain_formula(X* x) {
  using std::sqrt;
  const X a = x[0];
  const X b = x[1];
  const X c = x[2];
  const X d = x[3];
  x[0] = a * c - b * d;  // a complex product, for which processors have fused instructions
  x[1] = a * d + b * c;
  x[2] = x[4] * x[5] + x[6];
  x[3] = x[4] / x[7];
  x[4] = sqrt(x[4]);
  x[5] = x[5] / 10;
  x[6] = (x[6] + x[7]) - x[7];
  x[7] = 1 / sqrt(x[7]);
}

/// Numbers from 1/2 to 2, for so many calls of the formula.
template <class T>
std::vector<T> formula_arguments(int items) {
  Philox4x32 random(5);
  std::vector<T> arguments(std::size_t{formula_values} * items);
  for (T& x : arguments) {
    const auto word = detail::next_word<detail::BitsOf<T>>(random);
    x = detail::bit_cast<T>(detail::power_of_two_bits<T, -1> +
                            word % (2 * detail::Ieee<T>::fraction_mask));
  }
  return arguments;
}

/// How many results differ from those of Exact, which the digests freeze and MPFR confirms.
template <class T>
int count_inexact(const std::vector<T>& arguments, const T* results) {
  std::vector<Exact<T>> exact(arguments.begin(), arguments.end());
  for (std::size_t i = 0; i < exact.size(); i += formula_values) plain_formula(&exact[i]);
  int count = 0;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    count += detail::untrusted_bits(exact[i].value()) != detail::untrusted_bits(results[i]) ? 1 : 0;
  }
  return count;
}

}  // namespace krng::test

#endif
