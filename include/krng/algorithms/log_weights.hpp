/// @file
/// `log_weights` lets the calls that choose by weight take the logarithms of the weights.
#ifndef KRNG_ALGORITHMS_LOG_WEIGHTS_HPP
#define KRNG_ALGORITHMS_LOG_WEIGHTS_HPP

#include <krng/base/detail/hide_min_max.hpp>

namespace krng {

/// A View that `log_weights` has marked as holding the logarithms of weights.
template <class View>
struct LogWeights {
  /// The natural logarithm of each weight.
  View logarithms;
};

/// Marks a View as holding the natural logarithms of weights, such as log-likelihoods.
///
/// Pass the result as the weights of `resample` or `weighted_sample_without_replacement`. The
/// logarithms may be any finite numbers, even ones whose exponentials would overflow or underflow.
/// Minus infinity is a weight of zero.
///
/// @requires `logarithms` is a rank-1 View of `float` or `double`.
/// @cost It copies no element. The result shares the View.
/// @fails Never. The call that reads the weights refuses a NaN or plus infinity.
///
/// ```cpp
/// const Kokkos::View<double*> log_likelihood("log_likelihood", 100);
/// const Kokkos::View<int*> ancestors("ancestors", 100);
/// krng::fill(log_likelihood, krng::Normal<double>{-5000.0, 2.0});  // exp() of these is 0
/// krng::resample(ancestors, krng::log_weights(log_likelihood));
/// ```
template <class View>
LogWeights<View> log_weights(const View& logarithms) {
  return {logarithms};
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
