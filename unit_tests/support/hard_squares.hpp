#ifndef KRNG_UNIT_TESTS_SUPPORT_HARD_SQUARES_HPP
#define KRNG_UNIT_TESTS_SUPPORT_HARD_SQUARES_HPP

#include <cmath>
#include <cstdint>
#include <vector>

namespace krng::test {

/// Doubles from about 1 to 4 whose roots are the hardest to round.
///
/// The root of (m^2 - k) / 2^n is all but halfway between two doubles if m is odd, has 54 bits, and
/// its square is a small k modulo 2^n. Such an m is found bit by bit (W. Kahan, "A test for
/// correctly rounded SQRT", 1996).
inline std::vector<double> hard_squares() {
  std::vector<double> squares;
  for (std::int64_t k = 1 - 80'000; k < 80'000; k += 8) {
    std::uint64_t root = 1;
    for (int bit = 3; bit < 56; ++bit) {
      if ((((root * root - k) >> bit) & 1U) != 0) root += std::uint64_t{1} << (bit - 1);
    }
    constexpr std::uint64_t top = std::uint64_t{1} << 53;
    for (const std::uint64_t low : {root, 0 - root}) {
      const auto m = static_cast<long double>(top | (low & (top - 1)));
      squares.push_back(static_cast<double>(std::ldexp(m * m, -106)));
    }
  }
  for (int i = 1; i < 1000; ++i) squares.insert(squares.end(), {1 + i * 0x1p-52, 1 - i * 0x1p-53});
  return squares;
}

}  // namespace krng::test

#endif
