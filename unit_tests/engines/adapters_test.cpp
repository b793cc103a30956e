#include <Kokkos_Random.hpp>
#include <array>
#include <cmath>
#include <krng/krng.hpp>
#include <limits>
#include <random>

#include "support/errors.hpp"
#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

TEMPLATE_TEST_CASE("to_half_open moves 1 to 0 and nothing else", "", float, double) {
  using T = TestType;
  CHECK(to_half_open(T{1}) == 0);
  for (const T u :
       {std::numeric_limits<T>::min(), T{0x1p-33}, T{0.5}, std::nextafter(T{1}, T{0})}) {
    CHECK(to_half_open(u) == u);
  }
  for (const T u : {T{-0.25}, std::nextafter(T{1}, T{2}), std::numeric_limits<T>::quiet_NaN()}) {
    KRNG_CHECK_INVALID("u must be between 0 and 1", to_half_open(u));
  }
}

TEST_CASE("a standard engine of full range passes through") {
  std::mt19937 narrow;
  std::mt19937_64 wide;
  CHECK(from_std(narrow)() == std::mt19937()());
  CHECK(from_std(wide)() == std::mt19937_64()());
  ConstantEngine<std::uint64_t> ones{UINT64_MAX};
  CHECK(uniform<float>(from_std(ones)) < 1);
  CHECK(uniform<double>(from_std(ones)) < 1);
}

TEMPLATE_TEST_CASE("a standard engine of another range gives 32 even bits", "", std::minstd_rand,
                   std::ranlux24_base, std::ranlux48_base) {
  constexpr int count = 20'000;
  TestType engine;
  std::array<int, 32> ones{};
  for (int i = 0; i < count; ++i) {
    const std::uint32_t word = from_std(engine)();
    for (int bit = 0; bit < 32; ++bit) ones[bit] += (word >> bit) & 1U;
  }
  for (const int set : ones) CHECK(std::abs(set - count / 2) < 2.5 * std::sqrt(count));
}

template <class Space>
struct CountDisagreements {
  KOKKOS_FUNCTION void operator()(std::int64_t i, int& count) const {
    Kokkos::Random_XorShift64<Space> adapted(i + 1, 0);
    Kokkos::Random_XorShift64<Space> plain = adapted;
    for (int k = 0; k < 3; ++k) {
      const double expected = static_cast<double>(plain.urand64() >> 11) * 0x1p-53;
      count += uniform<double>(from_kokkos(adapted)) != expected;
    }
  }
};

TEMPLATE_LIST_TEST_CASE("distributions draw from a Kokkos generator", "", Spaces) {
  int disagreements = -1;
  Kokkos::parallel_reduce(Range<TestType>(0, 1000), CountDisagreements<TestType>{}, disagreements);
  CHECK(disagreements == 0);
}

}  // namespace
}  // namespace krng::test
