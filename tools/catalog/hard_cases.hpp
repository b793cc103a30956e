// The divisions and square roots that are hardest to round: their exact results lie all but halfway
// between two neighbouring values. Random operands almost never do, so they would pass an
// operation that is wrong only there. Beside them are sums and products that a compiler would like
// to fuse with a user's. This file needs no Kokkos runtime.
//
// There are about 40,000 roots and 36,000 quotients for each type. A unit test compares the results
// with MPFR on every enabled backend, and their digests hold every other target to them.
#ifndef KRNG_TOOLS_CATALOG_HARD_CASES_HPP
#define KRNG_TOOLS_CATALOG_HARD_CASES_HPP

#include <Kokkos_Macros.hpp>
#include <array>
#include <cstdint>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/math/detail/real.hpp>
#include <string>
#include <vector>

namespace krng::catalog {

/// own_product and own_sum compute a * b - 2. One of the two operations is krng's, and the other is
/// a user's plain one.
enum class Operation : std::uint8_t { divide, sqrt, sqrt_in_range, own_product, own_sum };

template <class T>
struct HardCase {
  T a;
  T b;  // a square root ignores it
};

/// Builds the cases from integers alone, so that no compiler flag can change them. With p bits of
/// precision, a value halfway between two neighbours is a power of two times a midpoint m, which is
/// an odd integer of p + 1 bits.
template <class T>
class HardCases {
 public:
  static std::vector<HardCase<T>> of(Operation operation) {
    if (operation == Operation::divide) return quotients();
    if (operation == Operation::sqrt) return squares({0, 1 - bias, bias - 3});
    if (operation == Operation::sqrt_in_range) return squares({0, -70, 98});
    return factors();
  }

 private:
  using Bits = detail::BitsOf<T>;
  static constexpr int p = detail::Ieee<T>::fraction_bits + 1;
  static constexpr int bias = detail::Ieee<T>::bias;
  static constexpr std::uint64_t top = std::uint64_t{1} << p;

  /// For a small k, the root of m^2 - k is very close to m. That operand fits p bits if m^2 = k
  /// modulo a power of two, and such an m is found bit by bit (W. Kahan, "A test for correctly
  /// rounded SQRT", 1996). The hardest cases come first. The exponents must be even.
  static std::vector<HardCase<T>> squares(const std::array<int, 3>& exponents) {
    std::vector<HardCase<T>> cases;
    for (std::int64_t step = 0; step < 20'000; ++step) {
      const std::int64_t k = 1 + 8 * (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
      std::uint64_t root = 1;
      for (int bit = 3; bit < p + 3; ++bit) {
        if ((((root * root - k) >> bit) & 1U) != 0) root += std::uint64_t{1} << (bit - 1);
      }
      for (const std::uint64_t m : {midpoint(root), midpoint(0 - root)}) {
        cases.push_back({rounded(m, m, exponents[step % 3]), 1});
      }
    }
    // The spacing of the values changes at a power of two, which a last correction may overlook.
    for (Bits x = (Bits{bias} << (p - 1)) - 8, end = x + 17; x < end; ++x) {
      cases.push_back({detail::bit_cast<T>(x), 1});
    }
    return cases;
  }

  /// Likewise (b m - k) / b is next to m, where b m = k modulo 2^p. A divisor just below a power of
  /// two has a reciprocal that is itself hard to round. The exponents reach both ends of the normal
  /// range.
  static std::vector<HardCase<T>> quotients() {
    constexpr int far = bias - 8;
    constexpr std::array<std::array<int, 2>, 7> exponents{
        {{0, 0}, {far, 0}, {-far, 0}, {0, far}, {far, bias}, {-far, 1 - bias}, {-40, 40}}};
    std::vector<HardCase<T>> cases;
    Philox4x32 random(1);
    for (std::uint64_t i = 0; i < 6000; ++i) {
      const std::array<std::uint64_t, 3> kinds{top - 1 - i / 3 * 2, 1 + i / 3 * 2,
                                               detail::next_word<std::uint64_t>(random)};
      const std::uint64_t b = kinds[i % 3] % top | top / 2 | 1U;
      std::uint64_t inverse = b;  // each step doubles its number of correct bits
      for (int step = 0; step < 5; ++step) inverse *= 2 - b * inverse;
      for (const std::int64_t k : {1, -1, 3, -3, 5, -5}) {
        const auto [above, below] = exponents[cases.size() % exponents.size()];
        const Bits sign = cases.size() % 5 == 4 ? detail::Ieee<T>::sign_mask : 0;
        const T a = rounded(2 * b, midpoint(k * inverse), above);
        cases.push_back({detail::bit_cast<T>(Bits{detail::bit_cast<Bits>(a) | sign}),
                         rounded(2 * b, top, below)});
      }
    }
    return cases;
  }

  /// Factors from 1 to 2, so that subtracting 2 from a product shows whether it was rounded first.
  static std::vector<HardCase<T>> factors() {
    Philox4x32 random(2);
    const auto next = [&] {
      return rounded(midpoint(detail::next_word<std::uint64_t>(random)), top, 0);
    };
    std::vector<HardCase<T>> cases(1000);
    for (HardCase<T>& each : cases) each = {next(), next()};
    return cases;
  }

  static std::uint64_t midpoint(std::uint64_t low_bits) { return top | low_bits % top; }

  /// The T nearest to x y 2^(exponent - 2 p), for x and y of p + 1 bits.
  static T rounded(std::uint64_t x, std::uint64_t y, int exponent) {
    __extension__ using Wide = unsigned __int128;
    const Wide product = Wide{x} * y;
    const auto carry = static_cast<int>(product >> (2 * p + 1));
    const auto significand = static_cast<Bits>(((product >> (p + carry)) + 1) / 2);
    // The significand's leading bit adds one to the exponent field.
    const auto field = static_cast<Bits>(bias + exponent + carry - 1);
    return detail::bit_cast<T>(Bits{(field << (p - 1)) + significand});
  }
};

/// A kernel that writes the bits of each case's result.
template <class T>
struct Operate {
  Operation operation;
  const HardCase<T>* cases;
  std::uint64_t* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    out[i] = detail::bit_cast<detail::BitsOf<T>>(result(cases[i].a, cases[i].b));
  }

  [[nodiscard]] KOKKOS_FUNCTION T result(T a, T b) const {
    using X = detail::Real<T>;
    if (operation == Operation::divide) return (X(a) / b).value();
    if (operation == Operation::sqrt) return sqrt(X(a)).value();
    if (operation == Operation::sqrt_in_range) return sqrt_in_range(X(a)).value();
    if (operation == Operation::own_product) return (X(a) * b).value() - 2;
    return (X(a * b) - 2).value();
  }
};

/// Calls visit(route, T{}, operation) for each digest whose key is "arithmetic/<route>".
template <class Visitor>
void for_each_operation(const Visitor& visit) {
  const auto in_both_types = [&](const std::string& name, Operation operation) {
    visit(name + "_float", float{}, operation);
    visit(name + "_double", double{}, operation);
  };
  in_both_types("divide", Operation::divide);
  in_both_types("sqrt", Operation::sqrt);
  in_both_types("sqrt_in_range", Operation::sqrt_in_range);
  in_both_types("own_product", Operation::own_product);
  in_both_types("own_sum", Operation::own_sum);
}

}  // namespace krng::catalog

#endif
