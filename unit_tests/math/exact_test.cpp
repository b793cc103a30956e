// The primitives on every backend, against the host's own IEEE operations.
#include <cmath>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/engines/philox.hpp>
#include <krng/math/detail/polynomial.hpp>
#include <krng/math/detail/round_to_half.hpp>
#include <limits>

#include "support/spaces.hpp"

namespace krng::test {
namespace {

constexpr int operations = 8;

/// Random significands, with exponents close enough for sums to round and cancel.
template <class T>
KOKKOS_FUNCTION Kokkos::Array<T, 3> operands(std::int64_t i) {
  using F = detail::Ieee<T>;
  Philox4x32 engine(7, i);
  Kokkos::Array<T, 3> x{};
  for (int k = 0; k < 3; ++k) {
    const auto word = detail::next_word<typename F::Bits>(engine);
    const typename F::Bits exponent = F::bias - 4 + engine() % 8;
    x[k] = detail::bit_cast<T>((word & ~F::exponent_mask) | (exponent << F::fraction_bits));
  }
  return x;
}

template <class T>
struct Operate {
  T* out;
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    using X = detail::Real<T>;
    const auto x = operands<T>(i);
    const X a = x[0];
    const X b = x[1];
    const X c = x[2];
    const X results[operations] = {a * b + c,
                                   (a - b) - c,
                                   fma(a, b, c),
                                   a / b,
                                   sqrt(abs(a)),
                                   sqrt_in_range(abs(b)),
                                   X::from_unsigned(a.bits()),
                                   X::from_signed(b.bits())};
    for (int k = 0; k < operations; ++k) out[i * operations + k] = results[k].value();
  }
};

template <class Space, class T>
void check_operations() {
  constexpr std::int64_t count = 200'000;
  const Kokkos::View<T*, Space> out("out", count * operations);
  Kokkos::parallel_for(Range<Space>(0, count), Operate<T>{out.data()});

  using Bits = detail::BitsOf<T>;
  std::vector<T> expected;
  for (std::int64_t i = 0; i < count; ++i) {
    const auto [a, b, c] = operands<T>(i);
    const volatile T product = a * b;
    expected.insert(expected.end(),
                    {product + c, (a - b) - c, std::fma(a, b, c), a / b, std::sqrt(std::fabs(a)),
                     std::sqrt(std::fabs(b)), static_cast<T>(detail::bit_cast<Bits>(a)),
                     static_cast<T>(detail::bit_cast<std::make_signed_t<Bits>>(b))});
  }
  CHECK(same_bits(to_vector(out), expected));
}

TEMPLATE_LIST_TEST_CASE("each operation is one IEEE rounding", "", Spaces) {
  check_operations<TestType, float>();
  check_operations<TestType, double>();
}

TEST_CASE("the fallbacks for a processor without FMA give the same bits") {
  for (std::int64_t i = 0; i < 100; ++i) {
    const auto c = operands<double>(i);
    const detail::Real<double> x = operands<double>(i + 100)[0];
    CHECK(detail::host::library_horner(x.value(), c.data(), 3) ==
          polynomial(x, c[0], c[1], c[2]).value());
    CHECK(detail::host::library_fma(x.value(), c[0], c[1]) == fma(x, c[0], c[1]).value());
  }
}

TEMPLATE_TEST_CASE("values are classified by their bits", "", float, double) {
  using Limits = std::numeric_limits<TestType>;
  for (const TestType magnitude : {TestType{0}, Limits::denorm_min(), Limits::min(), TestType{1},
                                   Limits::max(), Limits::infinity(), Limits::quiet_NaN()}) {
    for (const TestType x : {magnitude, -magnitude}) {
      CAPTURE(x);
      CHECK(detail::is_finite(x) == std::isfinite(x));
      CHECK(detail::is_nan(x) == std::isnan(x));
      CHECK(detail::is_positive(x) == (std::isfinite(x) && x > 0));
      CHECK(detail::is_non_negative(x) == (std::isfinite(x) && x >= 0));
      if (std::isfinite(x)) CHECK(detail::next_below(x) == std::nextafter(x, -Limits::infinity()));
    }
  }
}

TEST_CASE("rounding down to 16 bits is the floor on that format's grid") {
  const auto floor_on_grid = [](float x, int digits, int lowest_exponent) {
    const int spacing = std::max(std::ilogb(x), lowest_exponent) - (digits - 1);
    return std::ldexp(std::floor(std::ldexp(x, -spacing)), spacing);
  };
  int wrong = 0;
  for (std::int64_t i = 0; i < 100'000; ++i) {
    const float x = std::ldexp(operands<float>(i)[0], static_cast<int>(i % 40) - 30);
    wrong += detail::round_down_to_binary16(x) != floor_on_grid(x, 11, -14) ? 1 : 0;
    wrong += detail::round_down_to_bfloat16(x) != floor_on_grid(x, 8, -126) ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("every binary16 gets its bits, and a tie goes to the even neighbour") {
  const auto value_of = [](int bits) {
    const int exponent = std::max(bits >> 10, 1);
    return std::ldexp(static_cast<float>(bits - ((exponent - 1) << 10)), exponent - 25);
  };
  const auto bits_of = [](float x) {
    return detail::half_bits<false>(detail::round_to_half<false>(x));
  };
  constexpr int infinity = 0x7C00;
  int wrong = 0;
  for (int bits = 0; bits < infinity; ++bits) {
    wrong += bits_of(value_of(bits)) != bits ? 1 : 0;
    wrong +=
        bits_of((value_of(bits) + value_of(bits + 1)) / -2) != 0x8000 + bits + bits % 2 ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(bits_of(1e30F) == infinity);
}

}  // namespace
}  // namespace krng::test
