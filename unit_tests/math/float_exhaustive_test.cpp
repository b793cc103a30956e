// The float functions on every input that a sampler can give them, against the platform's double
// functions, on the default execution space.
#include <krng/distributions/uniform.hpp>
#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/sincos.hpp>

#include "support/scripted_engine.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using X = detail::Real<float>;
using detail::bit_cast;

KOKKOS_FUNCTION double ulps(X value, double exact) {
  // 2^(23 - e), for an exact value in [2^e, 2^(e + 1)).
  const std::uint64_t exponent = (bit_cast<std::uint64_t>(exact) >> 52) & 0x7FF;
  const double per_ulp = exact == 0 ? 1e300 : bit_cast<double>((2046 + 23 - exponent) << 52);
  const double error = Kokkos::fabs(value.value() - exact) * per_ulp;
  return detail::is_finite(value.value()) ? error : 1e300;
}

template <class Error>
struct Worst {
  KOKKOS_FUNCTION void operator()(std::int64_t bits, double& worst) const {
    const double error = Error{}(static_cast<std::uint32_t>(bits));
    if (error > worst) worst = error;
  }
};

template <class Error>
double worst_of_words(std::uint32_t first, std::uint32_t last) {
  double worst = 0;
  Kokkos::parallel_reduce(Range<Kokkos::DefaultExecutionSpace>(first, std::int64_t{last} + 1),
                          Worst<Error>{}, Kokkos::Max<double>(worst));
  return worst;
}

/// Over the floats from `first` to `last`, which have one sign and rise in magnitude.
template <class Error>
double worst_of_floats(float first, float last) {
  return worst_of_words<Error>(bit_cast<std::uint32_t>(first), bit_cast<std::uint32_t>(last));
}

struct LogError {
  KOKKOS_FUNCTION double operator()(std::uint32_t bits) const {
    return ulps(fast_log(X::from_bits(bits)), Kokkos::log(double{bit_cast<float>(bits)}));
  }
};

struct ExpError {
  KOKKOS_FUNCTION double operator()(std::uint32_t bits) const {
    return ulps(fast_exp(X::from_bits(bits)), Kokkos::exp(double{bit_cast<float>(bits)}));
  }
};

struct DistanceOfExpFromOne {
  KOKKOS_FUNCTION double operator()(std::uint32_t bits) const {
    return ulps(fast_exp(X::from_bits(bits)), 1);
  }
};

struct SinCosError {
  KOKKOS_FUNCTION double operator()(std::uint32_t bits) const {
    const double angle = bit_cast<float>(bits) * (Kokkos::numbers::pi / 2);
    const auto point = cos_sin_quarter_turns(X::from_bits(bits));
    return Kokkos::max(ulps(point.first, Kokkos::cos(angle)),
                       ulps(point.second, Kokkos::sin(angle)));
  }
};

struct SqrtDiffers {
  KOKKOS_FUNCTION double operator()(std::uint32_t bits) const {
    return sqrt_in_range(X::from_bits(bits)) == sqrt(X::from_bits(bits)) ? 0 : 1;
  }
};

struct ReciprocalDiffers {
  KOKKOS_FUNCTION double operator()(std::uint32_t bits) const {
    const X x = X::from_bits(bits);
    return X(detail::Target::reciprocal_in_range(x.value())) == 1 / x ? 0 : 1;
  }
};

struct UniformOfWord {
  KOKKOS_FUNCTION double operator()(std::uint32_t word) const {
    return uniform<float>(ConstantEngine<std::uint32_t>{word});
  }
};

TEST_CASE("log is within 2 ulp on every positive normal float") {
  const double worst = worst_of_floats<LogError>(FLT_MIN, FLT_MAX);
  CHECK(worst < 2);
  CHECK(worst > 0.5);  // or it would be comparing a function with itself
}

TEST_CASE("exp is within 2 ulp on every float with a normal result") {
  using Limits = detail::ExpConstants<float>;
  CHECK(worst_of_floats<ExpError>(0x1p-30F, Limits::highest) < 2);
  CHECK(worst_of_floats<ExpError>(-0x1p-30F, Limits::lowest) < 2);
}

// Subnormal intermediates make these slow on a CPU. Below 2^-50 nothing but the 1 is left to round.
TEST_CASE("exp of a tiny float is 1") {
  const float from =
      Kokkos::SpaceAccessibility<Kokkos::DefaultExecutionSpace, Kokkos::HostSpace>::accessible
          ? 0x1p-50F
          : 0;
  CHECK(worst_of_floats<DistanceOfExpFromOne>(from, 0x1p-30F) == 0);
  CHECK(worst_of_floats<DistanceOfExpFromOne>(-from, -0x1p-30F) == 0);
}

TEST_CASE("sine and cosine are within 2 ulp on every float angle from a word") {
  CHECK(worst_of_floats<SinCosError>(0x1p-31F, 0.5F) < 2);
  CHECK(worst_of_floats<SinCosError>(-0x1p-31F, -0.5F) < 2);
}

TEST_CASE("sqrt_in_range equals sqrt on every float in its range") {
  CHECK(worst_of_floats<SqrtDiffers>(0x1p-70F, 0x1p100F) == 0);
}

TEST_CASE("reciprocal_in_range equals 1 / x on every float in its range") {
  // On a CPU the two are the same instruction.
  const bool is_cpu =
      std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>;
  const float end = is_cpu ? 2 : 0x1p120F;
  CHECK(worst_of_floats<ReciprocalDiffers>(1 / end, end) == 0);
  CHECK(worst_of_floats<ReciprocalDiffers>(-1 / end, -end) == 0);
}

TEST_CASE("none of the 2^32 words gives a float uniform of 1") {
  CHECK(worst_of_words<UniformOfWord>(0, 0xFFFFFFFFU) == 1 - 0x1p-24);
}

}  // namespace
}  // namespace krng::test
