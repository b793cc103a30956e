// The hard cases against MPFR, on every backend. The digests carry the same comparison to the
// targets and flags that these tests are not built for.
#include <catalog/buffer.hpp>
#include <catalog/hard_cases.hpp>
#include <cmath>
#include <cstddef>
#include <limits>

#include "support/spaces.hpp"

#ifdef KRNG_TEST_MPFR
#include <mpfr.h>
#endif

namespace krng::test {
namespace {

#ifdef KRNG_TEST_MPFR
using catalog::HardCase;
using catalog::Operation;

/// The result with each operation rounded to that many bits, less `subtracted`.
template <class T>
double by_mpfr(Operation operation, HardCase<T> operands, int precision, double subtracted = 0) {
  mpfr_t a;
  mpfr_init2(a, precision);
  mpfr_set_d(a, operands.a, MPFR_RNDN);
  if (operation == Operation::divide) {
    mpfr_div_d(a, a, operands.b, MPFR_RNDN);
  } else if (operation == Operation::sqrt || operation == Operation::sqrt_in_range) {
    mpfr_sqrt(a, a, MPFR_RNDN);
  } else {
    mpfr_mul_d(a, a, operands.b, MPFR_RNDN);
    mpfr_sub_d(a, a, 2, MPFR_RNDN);
  }
  mpfr_sub_d(a, a, subtracted, MPFR_RNDN);
  const double result = mpfr_get_d(a, MPFR_RNDN);
  mpfr_clear(a);
  return result;
}

TEMPLATE_LIST_TEST_CASE("the hard cases are rounded as MPFR rounds them", "", Spaces) {
  catalog::for_each_operation([](const std::string& route, auto zero, Operation operation) {
    using T = decltype(zero);
    const auto cases = catalog::HardCases<T>::of(operation);
    const catalog::Buffer<TestType> operands(cases);
    const catalog::Words results = catalog::written_by<TestType>(
        catalog::Operate<T>{operation, operands.template as<HardCase<T>>(), nullptr}, cases.size());
    int wrong = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const auto expected = T(by_mpfr(operation, cases[i], std::numeric_limits<T>::digits));
      wrong += results[i] == catalog::word_of(expected) ? 0 : 1;
    }
    CAPTURE(route);
    CHECK(wrong == 0);
  });
}

TEST_CASE("most of the hard quotients and roots are within 2^-30 ulp of a midpoint") {
  for (const Operation operation : {Operation::divide, Operation::sqrt, Operation::sqrt_in_range}) {
    const auto cases = catalog::HardCases<double>::of(operation);
    std::size_t hard = 0;
    for (const HardCase<double>& operands : cases) {
      const double rounded = by_mpfr(operation, operands, 53);
      REQUIRE(std::isnormal(rounded));
      const double error = by_mpfr(operation, operands, 200, rounded);
      hard += std::fabs(std::ldexp(error, 52 - std::ilogb(rounded))) > 0.5 - 0x1p-30 ? 1 : 0;
    }
    CHECK(hard > cases.size() / 2);
  }
}
#else
TEST_CASE("the hard cases") { SKIP("MPFR was not found"); }
#endif

}  // namespace
}  // namespace krng::test
