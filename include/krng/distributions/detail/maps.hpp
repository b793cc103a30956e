// The maps (formulas from words to values) of the uniform, exponential and normal distributions.
// Other distributions build on them.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_MAPS_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_MAPS_HPP

#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/real.hpp>
#include <krng/math/detail/sincos.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng::detail {

template <class T, class ParameterLanes = OneLane>
struct UniformMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KRNG_FORCEINLINE Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    return stretch(scaled(leading_bits<T, Lanes>(w), step));
  }

  template <class X>
  KRNG_FORCEINLINE X stretch(X u) const {
    if (is_unit) return u;
    // The fused multiply-add can round up to b, hence the minimum.
    return min(fma(u, width, a), top);
  }

  InEach<T, ParameterLanes> a;
  InEach<T, ParameterLanes> width;  // b - a, or half of that if it overflows
  InEach<T, ParameterLanes> step;   // 2^-24 or 2^-53, or twice that if the width was halved
  InEach<T, ParameterLanes> top;    // the largest value below b
  bool is_unit = false;             // whether it may skip a stretch that would change nothing
};

template <class T>
struct UniformOpenMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KRNG_FORCEINLINE Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    return unit_open<T, Lanes>(w);
  }
};

template <class T, class ParameterLanes = OneLane>
struct ExponentialMap {
  using value_type = T;
  static constexpr int words = 1;

  template <class Lanes>
  KRNG_FORCEINLINE Real<T, Lanes> apply(typename Real<T, Lanes>::Bits w) const {
    return fast_log(unit_tail<T, Lanes>(w)) * minus_mean;
  }

  InEach<T, ParameterLanes> minus_mean;
};

/// Two independent normal values with these means and one sigma: G. Box and M. Muller, Annals of
/// Mathematical Statistics 29(2), 1958.
template <class X>
KRNG_FORCEINLINE Pair<X> normal_pair(typename X::Bits radius_word, typename X::Bits angle_word,
                                     X first_mean, X second_mean, X sigma) {
  using T = typename X::value_type;
  using Lanes = typename X::lanes_type;
  const X radius = sqrt_in_range(fast_log(unit_tail<T, Lanes>(radius_word)) * -2);
  const X scale = flip_sign(radius * sigma, angle_word);
  const auto point = on_half_circle<T, Lanes>(angle_word);
  return {fma(scale, point.first, first_mean), fma(scale, point.second, second_mean)};
}

/// A pair of normal values. With wide ParameterLanes, each lane has its own mean and sigma.
template <class T, class ParameterLanes = OneLane>
struct NormalMap {
  using value_type = T;
  static constexpr int words = 2;

  template <class Lanes>
  KRNG_FORCEINLINE Pair<Real<T, Lanes>> apply(typename Real<T, Lanes>::Bits radius_word,
                                              typename Real<T, Lanes>::Bits angle_word) const {
    const Real<T, Lanes> both_means = mean;
    return normal_pair<Real<T, Lanes>>(radius_word, angle_word, both_means, both_means, sigma);
  }

  InEach<T, ParameterLanes> mean;
  InEach<T, ParameterLanes> sigma;
};

/// The real and imaginary parts of a normal complex number.
template <class T>
struct NormalPairMap {
  using value_type = T;
  static constexpr int words = 2;

  template <class Lanes>
  KRNG_FORCEINLINE Pair<Real<T, Lanes>> apply(typename Real<T, Lanes>::Bits w,
                                              typename Real<T, Lanes>::Bits v) const {
    return normal_pair<Real<T, Lanes>>(w, v, first_mean, second_mean, sigma);
  }

  T first_mean;
  T second_mean;
  T sigma;
};

/// The real and imaginary parts of a uniform complex number.
template <class T>
struct UniformPairMap {
  using value_type = T;
  static constexpr int words = 2;

  template <class Lanes>
  KRNG_FORCEINLINE Pair<Real<T, Lanes>> apply(typename Real<T, Lanes>::Bits w,
                                              typename Real<T, Lanes>::Bits v) const {
    return {first.template apply<Lanes>(w), second.template apply<Lanes>(v)};
  }

  UniformMap<T> first;
  UniformMap<T> second;
};

}  // namespace krng::detail

#endif
