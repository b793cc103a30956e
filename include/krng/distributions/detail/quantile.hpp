// What the distributions' quantile functions share. A quantile is computed in double, also for a
// distribution of floats, so that it keeps the digits of a p that is a double.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_QUANTILE_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_QUANTILE_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/math/detail/elementary/logarithms.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/real.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <type_traits>

namespace krng::detail {

/// The argument of a quantile function: a number from 0 to 1, which is checked in its own type. A
/// subnormal number counts as the smallest normal one, so flush-to-zero makes no difference.
class Probability {
  using X = Real<double>;

 public:
  template <class Number,
            std::enable_if_t<std::is_arithmetic_v<Number> || is_exact<Number>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION Probability(Number given) {  // NOLINT(google-explicit-constructor)
    using T = std::conditional_t<std::is_same_v<Plain<Number>, float>, float, double>;
    const auto p = static_cast<T>(plain(given));
    const BitsOf<T> size = magnitude_bits(p);
    require(size == 0 || untrusted_bits(p) <= power_of_two_bits<T, 0>,
            "krng: a quantile's p must be from 0 to 1", p);
    const bool is_subnormal = size != 0 && size <= Ieee<T>::fraction_mask;
    p_ = X(Real<T>::from_bits(is_subnormal ? Ieee<T>::fraction_mask + 1 : size));
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X value() const { return p_; }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_zero() const { return p_ == 0; }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_one() const { return p_ == 1; }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_end() const { return is_zero() || is_one(); }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_upper() const { return p_ > 0.5; }

  /// The smaller of p and 1 - p, which is exact.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X tail() const { return min(p_, 1 - p_); }

  /// Returns x if p is above 1/2, and -x otherwise.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X outwards(X x) const {
    return select(is_upper(), x, -x);
  }

  /// -log(1 - p), which is the quantile of the standard exponential law, for p below 1.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X exponential() const {
    return -X(elementary::log1p((-p_).value()));
  }

 private:
  X p_;
};

/// log(x) within 1 ulp, for a positive normal x.
KOKKOS_FORCEINLINE_FUNCTION Real<double> close_log(Real<double> x, int exponent = 0) {
  return elementary::log_parts(Scaled<double>{x, exponent}).sum();
}

/// Returns location + scale z as a T, where z has a separate exponent. If the location is 0, the
/// result is rounded with integer operations, so that it can be subnormal even under flush-to-zero.
/// The result is finite wherever it fits, even if scale z alone does not.
template <class T>
KRNG_SAMPLER_FUNCTION T stretch_scaled(Scaled<double> z, double scale, double location) {
  using X = Real<double>;
  if (z.value == 0 || X(scale) == 0) return Real<T>(X(location)).value();
  const Scaled<double> a = unpack(z.value.value());
  const Scaled<double> b = unpack(scale);
  const X factor = flip_sign(b.value, z.value.bits() ^ X(scale).bits());
  const X product = a.value * factor;
  const int exponent = z.exponent + a.exponent + b.exponent;
  if (X(location) == 0) return Scaled<T>{Real<T>(product), exponent}.rounded();
  const double offset = Scaled<double>{product, exponent}.rounded();
  if (is_finite(offset)) return Real<T>(X(offset) + location).value();
  // The location may bring the sum back into range, so the sum is formed at half its size.
  const X half = fma(X(Scaled<double>{a.value, exponent - 1}.rounded()), factor, X(location) * 0.5);
  return Real<T>(half * 2).value();
}

/// Returns location + scale z as a T, for a finite z that is not subnormal. It takes one fused
/// multiply-add, unless the result is close to underflow or overflow.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T stretch(Real<double> z, double scale, double location = 0) {
  const Real<double> x = fma(z, scale, location);
  if (elementary::has_size(x.value(), 2 * Ieee<T>::smallest_normal, Ieee<T>::largest / 2)) {
    return Real<T>(x).value();
  }
  return stretch_scaled<T>({z, 0}, scale, location);
}

/// The quantile of p = 0 or 1 on a side where the distribution has no bound. It is infinite, or the
/// location if the scale is 0.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T unbounded_end(Probability p, T scale, T location = 0) {
  if (Real<T>(scale) == 0) return location;
  return real_from_bits<T>(Ieee<T>::exponent_mask | (p.is_zero() ? Ieee<T>::sign_mask : 0));
}

}  // namespace krng::detail

#endif
