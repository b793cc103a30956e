// The quantile of a truncated normal.
//
// The textbook formula inverts a difference of two values of the normal's distribution function,
// which loses every digit in a far tail, in a narrow interval and next to an end. Here the interval
// is cut at the mean into at most two *sides*, on each of which the density falls. The quantile is
// found by Newton's method as a distance from an end of its side.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_TRUNCATED_QUANTILE_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_TRUNCATED_QUANTILE_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/elementary/exponentials.hpp>
#include <krng/math/detail/elementary/quantile_series.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng::detail {

/// A side that starts `start` sigmas from the mean and is `width` sigmas wide. Its density at a
/// distance t from that start is exp(-t (start + t / 2)).
class NormalSide {
  using X = Real<double>;

 public:
  /// Masses and distances are *lifted*, which means multiplied by 2^lift, so that the smallest
  /// share of the smallest side is not subnormal.
  static constexpr int lift = 300;
  static constexpr double lifted_one = 0x1p300;

  /// A lifted distance, from the side's start or back from its far end.
  struct Place {
    X distance;
    bool is_from_far_end;
  };

  KRNG_SAMPLER_FUNCTION NormalSide(X start, X width) : start_(start), width_(width) {
    const X fall = width * fma(width, 0.5, start);
    if (fall < 800) {
      const Scaled<double> density = elementary::exp_scaled(-fall);
      far_density_ = Scaled<double>{density.value, density.exponent + lift}.in_range();
    }
    beyond_ = mills_ratio(start + width) * far_density_;
    mass_ = fall < 0.7 ? width * lifted_one * over(start, width).mean_density
                       : fma(mills_ratio(start), lifted_one, -beyond_);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X mass() const { return mass_; }

  /// Finds the point that has the mass `inner` between it and the side's start, and the mass
  /// `outer` between it and the far end.
  [[nodiscard]] KRNG_SAMPLER_FUNCTION Place place_of(X inner, X outer) const {
    const bool is_near_start = inner <= outer;
    if (!is_near_start && outer > beyond_) return {far_distance(outer + beyond_), false};
    return {near_distance(is_near_start ? start_ : -(start_ + width_),
                          is_near_start ? inner : outer * lifted_one / far_density_),
            !is_near_start};
  }

 private:
  /// Each step of Newton's method doubles the correct digits, so after a relative step this small
  /// the result is as precise as a double.
  static constexpr double last_step = 0x1p-28;

  /// The normal's mass beyond a, divided by its density at a.
  KOKKOS_FORCEINLINE_FUNCTION static X mills_ratio(X a) {
    return (1 + elementary::mills_factor((a - 4) / (a + 4))) / (1 + a);
  }

  struct Stretch {
    X mean_density;
    X last_density;
  };

  /// Returns the mean and the last value of the density exp(-s (slope + s / 2)) for s from 0 to t,
  /// by its Taylor series. The density must change by no more than a small factor on the way.
  KOKKOS_FORCEINLINE_FUNCTION static Stretch over(X slope, X t) {
    if (t < 0x1p-200) return {1, 1};
    const X linear = slope * t;
    const X square = t * t;
    X previous = 0;
    X term = 1;
    Stretch excess{0, 0};
    X inverse = 1;
    KRNG_DO_NOT_UNROLL
    for (int k = 2; abs(term) + abs(previous) > 0x1p-56; ++k) {
      const X next = -fma(linear, term, square * previous) * inverse;
      previous = term;
      term = next;
      inverse = elementary::reciprocal(X(k));
      excess = {fma(term, inverse, excess.mean_density), excess.last_density + term};
    }
    return {1 + excess.mean_density, 1 + excess.last_density};
  }

  /// Finds the distance from 0 over which the density exp(-s (slope + s / 2)) has this mass. The
  /// density must change by at most a factor of 2 on the way.
  KOKKOS_FORCEINLINE_FUNCTION static X near_distance(X slope, X mass) {
    if (mass < 0x1p100) return mass;  // so short a stretch has one density
    const X target = mass * (1 / lifted_one);
    for (X t = target;;) {
      const Stretch stretch = over(slope, t);
      const X step = fma(t, stretch.mean_density, -target) / stretch.last_density;
      t -= step;
      if (abs(step) <= t * last_step) return t * lifted_one;
    }
  }

  /// Finds the distance beyond which the uncut normal has this mass. In logarithms the equation is
  /// convex and the first guess lies above its root, so Newton's method converges.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION X far_distance(X mass) const {
    const X whole = mills_ratio(start_);
    const X fall = -close_log(mass / whole, -lift);
    for (X t = (fall + fall) / (start_ + sqrt(fma(start_, start_, fall + fall)));;) {
      const X ratio = mills_ratio(start_ + t);
      const X step = (fma(t, fma(t, 0.5, start_), -fall) - close_log(ratio / whole)) * ratio;
      t -= step;
      if (abs(step) <= t * last_step) return t * lifted_one;
    }
  }

  X start_;
  X width_;
  X far_density_ = 0;  // lifted, as the masses are
  X beyond_;           // the normal's mass beyond the side
  X mass_;
};

/// The quantile of a p in (0, 1/2], for finite bounds.
template <class T>
KRNG_SAMPLER_FUNCTION T lower_truncated_quantile(Real<double> p, Real<double> mean,
                                                 Real<double> sigma, Real<double> lo,
                                                 Real<double> hi) {
  using X = Real<double>;
  const X peak = max(lo, min(mean, hi));
  X distance = abs(peak - mean);
  // Beyond 2^40 sigmas from the mean the distribution is exponential. There sigma is reduced so
  // that the same exponential lies at exactly 2^40 sigmas, which keeps the numbers in range.
  if (distance * 0x1p-40 > sigma) {
    sigma = flush(flush(sigma / (distance * 0x1p-40)) * sigma);
    distance = sigma * 0x1p40;
  }
  if (sigma == 0) return Real<T>(peak).value();
  const auto width_to = [=](X end) {
    const X half = min(abs(end * 0.5 - peak * 0.5), sigma * 32);  // no p reaches 64 sigmas
    return flush(half / sigma) * 2;
  };
  const X below = width_to(lo);
  const X above = width_to(hi);
  if (below + above < 0x1p-100) return stretch<T>(p, (hi - lo).value(), lo.value());

  const NormalSide left(distance / sigma, below);
  const NormalSide right(distance / sigma, above);
  const X total = left.mass() + right.mass();
  // The mass from the quantile up to the peak. In this form, the first term is exactly 0 if the two
  // sides have equal masses.
  const X to_peak = fma(p, left.mass() - right.mass(), fma(p * -2, left.mass(), left.mass()));
  const bool is_left = to_peak > 0;
  const NormalSide side = is_left ? left : right;
  const auto place = side.place_of(abs(to_peak), (is_left ? p : 1 - p) * total);
  // A left side whose width in sigmas underflows is flat, so the right side starts at lo instead.
  const X origin =
      select(place.is_from_far_end, select(is_left, lo, hi), select(below == 0, lo, peak));
  const X step = is_left == place.is_from_far_end ? sigma : -sigma;
  return stretch_scaled<T>({place.distance, -NormalSide::lift}, step.value(), origin.value());
}

}  // namespace krng::detail

#endif
