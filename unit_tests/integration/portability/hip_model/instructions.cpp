// The arithmetic intrinsics, after AMD's "RDNA3 Instruction Set Architecture" reference guide. The
// function amdgcn_rcp_f64 stands for llvm.amdgcn.rcp.f64, and so on. A truth value from the device
// code has only its lowest bit defined.

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>

#include "model.hpp"

namespace krng::hip_model {
namespace {

Direction error_direction = Direction::mixed;
int error_bits_lost = 0;

/// The exact result, which is not rounded, with an error of up to 2^log2_ulps units in the last
/// place of a T.
template <class T>
T with_error(long double exact, int log2_ulps, T operand) {
  const auto rounded = static_cast<T>(exact);
  if (!std::isnormal(rounded)) return rounded;
  double share = error_direction == Direction::up ? 1 : -1;
  if (error_direction == Direction::mixed) {
    // Small errors matter as much as large ones, since they may round differently.
    const std::size_t hash = std::hash<std::string_view>()(
        std::string_view(reinterpret_cast<const char*>(&operand), sizeof(T)));
    share = std::ldexp(static_cast<double>(hash % 2001) / 1000 - 1,
                       -static_cast<int>(hash / 2001 % (log2_ulps + 1)));
  }
  const int last_place = std::ilogb(exact) - (std::numeric_limits<T>::digits - 1);
  return static_cast<T>(exact + std::ldexp(share, last_place + log2_ulps + error_bits_lost));
}

bool is_subnormal(double x) { return std::fpclassify(x) == FP_SUBNORMAL; }

/// The biased exponent, as it is stored.
int exponent(double x) {
  return std::isnormal(x) ? std::ilogb(x) + 1023 : std::isfinite(x) ? 0 : 2047;
}

}  // namespace

void set_errors(Direction direction, int bits_lost) {
  error_direction = direction;
  error_bits_lost = bits_lost;
}

extern "C" {

double amdgcn_rcp_f64(double x) { return with_error(1.0L / x, 29, x); }

double amdgcn_rsq_f64(double x) {
  return with_error(1 / std::sqrt(static_cast<long double>(x)), 29, x);
}

float amdgcn_rsq_f32(float x) {
  return with_error(1 / std::sqrt(static_cast<long double>(x)), 0, x);
}

struct Scaled {
  double value;
  bool quotient_is_scaled;
};

/// Moves one operand of a division away from the ends of the range. Either both operands move
/// alike, or one moves so that the quotient comes nearer to 1, and div_fmas moves that back.
Scaled amdgcn_div_scale_f64(double a, double b, std::uint8_t wants_numerator) {
  const auto scaled = [&](int a_by, int b_by) {
    return Scaled{(wants_numerator & 1U) != 0 ? std::ldexp(a, a_by) : std::ldexp(b, b_by),
                  a_by != b_by};
  };
  if (a == 0 || b == 0) return {std::numeric_limits<double>::quiet_NaN(), false};
  if (exponent(a) - exponent(b) >= 768) return scaled(0, 128);
  if (is_subnormal(b)) return scaled(128, 128);
  if (is_subnormal(1 / b)) return is_subnormal(a / b) ? scaled(0, -128) : scaled(-128, -128);
  if (is_subnormal(a / b)) return scaled(128, 0);
  return exponent(a) <= 53 ? scaled(128, 128) : scaled(0, 0);
}

/// A subnormal result is rounded twice here. Those are outside krng's promise.
double amdgcn_div_fmas_f64(double a, double b, double quotient, std::uint8_t is_scaled) {
  const double sum = std::fma(a, b, quotient);
  return (is_scaled & 1U) == 0 ? sum : std::ldexp(sum, std::fabs(quotient) >= 1 ? 128 : -128);
}

/// Puts in the result of a division that the iteration cannot do: one with a zero, an infinity or a
/// NaN, or one that overflows or underflows completely.
double amdgcn_div_fixup_f64(double quotient, double b, double a) {
  const double exact = a / b;
  return exact == 0 || !std::isfinite(exact) ? exact : std::copysign(quotient, exact);
}

}  // extern "C"

}  // namespace krng::hip_model
