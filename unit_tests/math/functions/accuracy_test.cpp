// The functions of <krng/math.hpp> against MPFR, on the default execution space. The two hidden
// cases take long, and print the largest errors. To find the worst float, all 2^32 are first
// screened with the platform's function in double.
#include <catalog/buffer.hpp>
#include <cstdio>
#include <random>

#include "reference.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Space = Kokkos::DefaultExecutionSpace;
template <class T>
using Cases = std::vector<catalog::HardCase<T>>;

/// Checks the bound, and returns the largest error.
template <class T>
double check_errors(const std::string& name, Function function, const Cases<T>& cases) {
  const catalog::Buffer<Space> arguments(cases);
  const catalog::Evaluate<T> kernel{function, arguments.as<catalog::HardCase<T>>(), nullptr};
  const catalog::Words results = catalog::written_by<Space>(kernel, cases.size());
  std::vector<double> errors(cases.size());
  const auto result = [&](std::size_t i) {
    return detail::bit_cast<T>(static_cast<detail::BitsOf<T>>(results[i]));
  };
  using Shares =
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace, Kokkos::Schedule<Kokkos::Dynamic>>;
  Kokkos::parallel_for(Shares(0, cases.size()), [&](std::size_t i) {
    errors[i] = Reference().error(function, cases[i].a, cases[i].b, result(i));
  });
  const std::size_t worst = std::max_element(errors.begin(), errors.end()) - errors.begin();
  INFO(name << std::hexfloat << '(' << cases[worst].a << ", " << cases[worst].b
            << ") = " << result(worst));
  CHECK(errors[worst] <= bound_of(function));
  return errors[worst];
}

/// Arguments spread evenly over the ranges in which the functions change their method, overflow
/// and underflow.
template <class T>
Cases<T> spread_arguments(Function function, int each) {
  const double largest = std::log(double{std::numeric_limits<T>::max()});
  std::mt19937_64 random(1);
  const auto within = [&](double size) {
    return std::uniform_real_distribution<double>(-size, size)(random);
  };
  Cases<T> cases;
  for (const double size : {0.5, 1.0, 1.5, 4.0, 11.0, 30.0, 1.6 * largest, 2e3, 2e6}) {
    for (int i = 0; i < each; ++i) {
      auto a = static_cast<T>(within(size));
      auto b = static_cast<T>(within(size));
      if (function == Function::pow) {
        // The logarithm's error counts most where x is near 1 and the power is extreme.
        a = size > 100 ? static_cast<T>(1 + within(20 / size)) : std::abs(a);
        b = static_cast<T>(within(1.2 * largest) / std::log(a));
      }
      cases.push_back({a, b});
    }
  }
  return cases;
}

/// Some values, their negatives, and the neighbours of all those.
template <class T>
Cases<T> around(const std::vector<double>& values) {
  Cases<T> cases;
  for (const double value : values) {
    for (int step = -2; step <= 2; ++step) {
      const auto x = detail::bit_cast<T>(detail::untrusted_bits(static_cast<T>(value)) + step);
      cases.insert(cases.end(), {{x, x}, {-x, 1}, {2, -x}});
    }
  }
  return cases;
}

template <class Visitor>
void for_each_checked(const Visitor& visit) {
  catalog::for_each_function([&](const std::string& name, Function function) {
    if (function != Function::formula) visit(name, function);
  });
}

TEMPLATE_TEST_CASE("the values behind the digests are within their bounds", "", float, double) {
  for_each_checked([](const std::string& name, Function function) {
    check_errors(name, function, catalog::function_arguments<TestType>(function));
  });
}

TEMPLATE_TEST_CASE("arguments from every range are within the bounds", "", float, double) {
  for_each_checked([](const std::string& name, Function function) {
    const double worst = check_errors(name, function, spread_arguments<TestType>(function, 500));
    CHECK(worst >= bound_of(function) / 5);  // or a function would be its own reference
  });
}

TEMPLATE_TEST_CASE("the bounds hold where a method ends or the range does", "", float, double) {
  using Limits = std::numeric_limits<TestType>;
  std::vector<double> edges{0.625, 0x1.6ap-1, 0x1.6ap0, 3,   6,   9,    11,  26,
                            28,    87,        125,      160, 708, 1021, 1100};
  for (int e = -130; e <= 127; ++e) edges.push_back(std::ldexp(1.0, e));
  for (const double end : {Limits::max(), Limits::min(), Limits::denorm_min()}) {
    const double ln2 = std::log(2.0);
    edges.insert(edges.end(), {std::log(end), std::log(end) + ln2, std::log(end) - ln2,
                               std::log2(end), std::log2(end) - 1});
  }
  for_each_checked([&](const std::string& name, Function function) {
    check_errors(name, function, around<TestType>(edges));
  });
}

TEMPLATE_TEST_CASE("angles next to a multiple of pi/2 keep their digits", "", float, double) {
  // The closest of all, in float and in double: J.-M. Muller, "Elementary functions".
  std::vector<double> angles{std::ldexp(16367173.0, 72)};
  if (sizeof(TestType) == 8) angles.push_back(std::ldexp(6381956970095103.0, 797));
  // Of the multiples below 2^21, those that a TestType comes closest to.
  std::vector<std::pair<TestType, double>> multiples;
  for (int k = 1; k < 1'300'000; ++k) {
    const auto x =
        static_cast<TestType>(std::fma(k, 0x1.921fb54442d18p+0, k * 0x1.1a62633145c07p-54));
    multiples.emplace_back(std::abs(k % 2 == 0 ? std::sin(x) : std::cos(x)) / k, x);
  }
  std::nth_element(multiples.begin(), multiples.begin() + 300, multiples.end());
  for (int i = 0; i < 300; ++i) angles.push_back(multiples[i].second);
  for (const Function function : {Function::sin, Function::cos, Function::tan, Function::sincos}) {
    check_errors("circular", function, around<TestType>(angles));
  }
}

TEMPLATE_TEST_CASE("sincos has the bits of sin and of cos", "", float, double) {
  int different = 0;
  for (const auto [x, unused] : spread_arguments<TestType>(Function::sincos, 2000)) {
    const auto [sine, cosine] = math::sincos(x);
    different += sine != math::sin(x) || cosine != math::cos(x) ? 1 : 0;
  }
  CHECK(different == 0);
}

TEMPLATE_TEST_CASE("lgamma keeps its bound at its zeros and poles", "", float, double) {
  std::vector<double> points;
  for (int pole = 2; pole <= 16; ++pole) {
    for (const double side : {-0.5, 0.5}) {
      double near = pole;
      double far = pole + side;
      for (int step = 0; step < 60; ++step) {
        const double middle = (near + far) / 2;
        (std::lgamma(-middle) > 0 ? near : far) = middle;
      }
      points.insert(points.end(), {far, (pole + far) / 2, 1.0 * pole});
    }
  }
  check_errors("lgamma", Function::lgamma, around<TestType>(points));
}

TEMPLATE_TEST_CASE("a result that a T can hold comes out exactly", "", float, double) {
  using T = TestType;
  for (int n = 1; n < 256; ++n) {
    const auto x = static_cast<T>(n);
    const auto k = static_cast<T>(n - 140);
    const T power = std::ldexp(T{1}, n - 140);
    INFO(n);
    CHECK((math::cbrt(-x * x * x) == -x && math::hypot(3 * x, -4 * x) == 5 * x));
    CHECK((math::pow(-x, T{3}) == -x * x * x && math::pow(x * x, T{0.5}) == x));
    CHECK((math::exp2(k) == power && math::log2(power) == k && math::pow(T{2}, k) == power));
    CHECK(math::pow(x / 7, T{1}) == x / 7);
  }
  T power = 1;
  for (int n = 0; n <= (sizeof(T) == 4 ? 10 : 22); ++n, power *= 10) {
    CHECK((math::log10(power) == n && math::pow(T{10}, static_cast<T>(n)) == power));
  }
}

TEMPLATE_TEST_CASE("millions of arguments are within the bounds", "[.][many]", float, double) {
  for_each_checked([](const std::string& name, Function function) {
    const double worst = std::max(
        check_errors(name, function, spread_arguments<TestType>(function, 200'000)),
        check_errors(name, function, catalog::function_arguments<TestType>(function, 400'000)));
    std::printf("%-7s %-7s %.3f\n", name.c_str(), sizeof(TestType) == 4 ? "float" : "double",
                worst);
  });
}

#define SKIPPED(name)

/// MPFR would take days over every float. So the platform's function in double, which is 2^28 times
/// as accurate as this needs, finds the worst argument, and MPFR judges that.
struct WorstFloat {
  using Worst = Kokkos::MaxLoc<double, std::int64_t>;

  KOKKOS_FUNCTION void operator()(std::int64_t bits, Worst::value_type& worst) const {
    const auto x = detail::bit_cast<float>(static_cast<std::uint32_t>(bits));
    const double exact = platform(x);
    const double ours = catalog::evaluate(function, x, x);
    const double largest = 0x1p128;  // what infinity stands for
    const auto clamped = [&](double y) { return Kokkos::fmin(Kokkos::fmax(y, -largest), largest); };
    const double ulp = Kokkos::exp2(Kokkos::fmax(Kokkos::logb(clamped(exact)), -126.0) - 23);
    double error = Kokkos::fabs(clamped(ours) - clamped(exact)) / ulp;
    if (Kokkos::isnan(exact) != Kokkos::isnan(ours)) error = largest;
    if (!Kokkos::isnan(exact) && Kokkos::signbit(exact) != Kokkos::signbit(ours)) error = largest;
    if (error > worst.val) worst = {error, bits};
  }

  [[nodiscard]] KOKKOS_FUNCTION double platform(double x) const {
    switch (function) {
#define ONE(name) \
  case Function::name: return Kokkos::name(x);
      KRNG_FOR_EACH_FUNCTION(ONE, SKIPPED)
#undef ONE
      default: return Kokkos::signbit(x) ? Kokkos::sin(x) : Kokkos::cos(x);
    }
  }

  Function function;
};

TEST_CASE("every float is within the bounds", "[.][every_float]") {
  const auto check = [](const std::string& name, Function function) {
    WorstFloat::Worst::value_type worst{};
    Kokkos::parallel_reduce(Range<Space>(0, std::int64_t{1} << 32), WorstFloat{function},
                            WorstFloat::Worst(worst));
    const auto x = detail::bit_cast<float>(static_cast<std::uint32_t>(worst.loc));
    const double error = check_errors<float>(name, function, {{x, x}});
    CHECK(std::abs(error - worst.val) < 1e-3);
    std::printf("%-7s %.3f at %a\n", name.c_str(), error, x);
  };
#define ONE(name) check(#name, Function::name);
  KRNG_FOR_EACH_FUNCTION(ONE, SKIPPED)
  ONE(sincos)
#undef ONE
}

}  // namespace
}  // namespace krng::test
