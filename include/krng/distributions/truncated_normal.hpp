/// @file
/// The normal distribution restricted to an interval.
#ifndef KRNG_DISTRIBUTIONS_TRUNCATED_NORMAL_HPP
#define KRNG_DISTRIBUTIONS_TRUNCATED_NORMAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/detail/rejection.hpp>
#include <krng/distributions/detail/truncated_quantile.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>

namespace krng {

/// A normal distribution that is restricted to `[lo, hi]`. The mean and `sigma` are those of the
/// normal before it is cut.
///
/// `lo` may be minus infinity, and `hi` may be infinity. A value in a tail is computed as a
/// distance from the interval's nearer end, so it stays precise however far that is from the mean.
/// A sigma of 0 gives the point of the interval that is nearest to the mean.
///
/// The method is rejection, after C. Robert, "Simulation of truncated normal variables", Statistics
/// and Computing 5(2), 1995. The envelope, which candidates are drawn from, depends on the
/// interval:
///
/// - If the interval holds the mean, the envelope is the normal itself for a width of 2.5 sigma or
///   more, and uniform for a smaller width.
/// - If the interval lies in a tail, the envelope is Robert's exponential, which goes out as far as
///   an Exponential does. It is uniform if the interval is shorter than that exponential's mean.
///
/// @requires `T` is `float` or `double`. `lo <= hi`. With a limit `L` of 1e30 in `float` and 1e300
/// in `double`, `|mean| <= L`, `0 <= sigma <= L`, `lo <= L` and `hi >= -L`.
/// @cost Two words an attempt. At least 49% of the attempts succeed.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::TruncatedNormal<double> far_tail(0.0, 1.0, 8.0, 9.0);  // mean, sigma, lo, hi
/// const double x = far_tail(gen);
/// assert(x >= 8 && x <= 9);
/// ```
template <class T = double>
class TruncatedNormal {
  static_assert(detail::is_real<T>, "krng::TruncatedNormal<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Takes the mean and standard deviation of the whole normal, and the ends of the interval.
  KOKKOS_FORCEINLINE_FUNCTION TruncatedNormal(T mean, T sigma, T lo, T hi)
      : given_{mean, sigma, lo, hi}, lo_(finite(lo)), hi_(finite(hi)) {
    constexpr double limit = detail::Ieee<T>::is_float ? 1e30 : 1e300;
    detail::require(detail::is_finite(mean) && abs(X(mean)) <= limit,
                    "krng::TruncatedNormal: mean must be within 1e30 of 0 (1e300 in double)", mean);
    detail::require(detail::is_non_negative(sigma) && X(sigma) <= limit,
                    "krng::TruncatedNormal: sigma must be from 0 to 1e30 (1e300 in double)", sigma);
    detail::require(!detail::is_nan(lo) && X(lo_) <= limit,
                    "krng::TruncatedNormal: lo must be at most 1e30 (1e300 in double)", lo);
    detail::require(!detail::is_nan(hi) && X(hi_) >= -limit,
                    "krng::TruncatedNormal: hi must be at least -1e30 (-1e300 in double)", hi);
    detail::require(X(lo_) <= hi_, "krng::TruncatedNormal: hi must not be less than lo", hi);
    choose_hat(mean, sigma);
  }

  KRNG_TAKES_EXACT(TruncatedNormal)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T mean() const { return given_.mean; }
  [[nodiscard]] KOKKOS_FUNCTION T sigma() const { return given_.sigma; }
  [[nodiscard]] KOKKOS_FUNCTION T lo() const { return given_.lo; }
  [[nodiscard]] KOKKOS_FUNCTION T hi() const { return given_.hi; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    for (int rounds = 0;; detail::count_rejection(rounds)) {
      const auto words = detail::next_bits<detail::BitsOf<T>, 2>(engine);
      if (hat_ == Hat::normal) {
        const auto pair =
            detail::NormalMap<T>{origin_, step_}.template apply<Lanes>(words[0], words[1]);
        const auto takes_first = contains(pair.first);
        if (!detail::agree(engine, takes_first || contains(pair.second))) continue;
        return choose(takes_first, pair.first, pair.second).value();
      }
      const Y x = hat_ == Hat::uniform ? detail::unit_tail<T, Lanes>(words[0])
                                       : -detail::log_uniform<T, Lanes>(words[0]);
      const Y value = fma(x, step_, origin_);
      const Y y = fma(x, slope_, offset_);
      const Y excess = y * (y + twice_distance_);
      const auto is_accepted =
          contains(value) && fast_log(detail::unit_tail<T, Lanes>(words[1])) * -2 > excess;
      if (detail::agree(engine, is_accepted)) return value.value();
    }
  }

  /// Returns the value below which the distribution has the probability `p`. It uses Newton's
  /// method, and so costs many times as much as the quantile of Normal.
  ///
  /// The bound on its error, which distributions.hpp gives, is read as follows:
  ///
  /// - The location is the point of the interval that is nearest to the mean.
  /// - If the mean is inside the interval but not at its middle, the unit is at least the ulp of
  ///   the smaller of sigma and hi - lo.
  /// - Next to an end that is 0, the tiny quantile of a small p is also accurate in its own ulp.
  ///   The bound holds as it stands if the mean lies at or beyond that end. Otherwise it is
  ///   multiplied by 1 + z^2, where z is the distance of x from the mean, in sigmas.
  /// - More than 2^40 sigmas from the mean, a distance from the location that is below 2^-1050 may
  ///   count as 0.
  [[nodiscard]] KRNG_SAMPLER_FUNCTION T quantile(detail::Probability p) const {
    using Wide = detail::Real<double>;
    if (p.is_end() && X(given_.sigma) > 0) return p.is_zero() ? given_.lo : given_.hi;
    // For p above 1/2, mirror the distribution, take the quantile of 1 - p, and mirror the result.
    const bool is_upper = p.is_upper();
    const T x = detail::lower_truncated_quantile<T>(p.tail(), -p.outwards(given_.mean),
                                                    given_.sigma, is_upper ? -Wide(hi_) : Wide(lo_),
                                                    is_upper ? -Wide(lo_) : Wide(hi_));
    return detail::magnitude_bits(x) == 0 ? detail::real_from_bits<T>(0)
                                          : detail::times_sign_of<T>(is_upper ? -1 : 1, x);
  }

 private:
  /// The envelope that the candidates are drawn from.
  enum class Hat : std::uint8_t { normal, exponential, uniform };

  /// Replaces an infinite bound with the largest T of that sign, since -ffast-math may optimise
  /// comparisons with infinity away.
  KOKKOS_FORCEINLINE_FUNCTION static T finite(T x) {
    const auto bits = detail::untrusted_bits(x);
    return detail::bit_cast<T>(detail::is_finite(x) ? bits : bits - 1);
  }

  template <class Y>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION typename Y::Mask contains(Y x) const {
    return x >= lo_ && x <= hi_;
  }

  KOKKOS_FORCEINLINE_FUNCTION void choose_hat(X mean, X sigma) {
    const bool is_above = mean < lo_;
    const bool is_below = mean > hi_;
    origin_ = is_above ? lo_ : (is_below ? hi_ : mean.value());
    const X length = X(hi_) - lo_;
    if (sigma == 0 || length == 0) return;

    if (!is_above && !is_below) {
      // The normal and uniform envelopes succeed equally often at a width of sqrt(2 pi) sigma.
      if (length >= sigma * 2.5) {
        step_ = sigma.value();
        return;
      }
      offset_ = ((lo_ - mean) / sigma).value();
      origin_ = lo_;
      use_uniform(length, length / sigma);
      return;
    }

    const X distance = min(abs(origin_ - mean) / sigma, detail::Ieee<T>::largest);
    const X rate =
        distance > 0x1p32 ? distance : (distance + sqrt(fma(distance, distance, 4))) * 0.5;
    const X decay = sigma / rate;
    if (length < decay) {
      twice_distance_ = min(distance * 2, detail::Ieee<T>::largest).value();
      use_uniform(is_above ? length : -length, length / sigma);
      return;
    }
    hat_ = Hat::exponential;
    step_ = (is_above ? decay : -decay).value();
    slope_ = (1 / rate).value();
    offset_ = (-X(slope_)).value();
  }

  KOKKOS_FORCEINLINE_FUNCTION void use_uniform(X step, X width) {
    hat_ = Hat::uniform;
    step_ = step.value();
    slope_ = width.value();
  }

  struct Given {
    T mean, sigma, lo, hi;
  } given_;
  T lo_;
  T hi_;
  // A standard value x of the envelope gives the candidate origin + step x. For the uniform and
  // exponential envelopes, with y = offset + slope x, a candidate in the interval is accepted with
  // probability exp(-y (y + twice_distance) / 2).
  T origin_ = 0;
  T step_ = 0;
  T offset_ = 0;
  T slope_ = 0;
  T twice_distance_ = 0;
  Hat hat_ = Hat::normal;
};
KRNG_DEDUCES_FROM_EXACT(TruncatedNormal)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
