/// @file
/// The inverse Gaussian, or Wald, distribution.
#ifndef KRNG_DISTRIBUTIONS_INVERSE_GAUSSIAN_HPP
#define KRNG_DISTRIBUTIONS_INVERSE_GAUSSIAN_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {

/// The inverse Gaussian distribution, whose density is proportional to
/// `x^(-3/2) exp(-shape (x - mean)^2 / (2 mean^2 x))`.
///
/// The method is from J. Michael, W. Schucany and R. Haas, "Generating random variates using
/// transformations with multiple roots", The American Statistician 30(2), 1976.
///
/// @requires `T` is `float` or `double`. The mean is finite and positive. The shape is finite and
/// at least 1e-15 times the mean. Together they must let no value overflow or underflow.
/// @cost Three words a value, with no rejection. Two give a normal value, which determines two
/// candidates, and the third chooses between them. The candidates are computed as `mean q` and
/// `mean / q` for one factor `q`, so that no digits cancel.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::InverseGaussian<double> passage_time(2.0, 5.0);  // mean and shape
/// assert(passage_time(gen) > 0);
/// ```
template <class T = double>
class InverseGaussian {
  static_assert(detail::is_real<T>, "krng::InverseGaussian<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Uses mean 1 and shape 1.
  KOKKOS_FORCEINLINE_FUNCTION InverseGaussian() : InverseGaussian(1) {}

  /// Takes the mean, and uses shape 1.
  KOKKOS_FORCEINLINE_FUNCTION explicit InverseGaussian(T mean) : InverseGaussian(mean, 1) {}

  /// Takes the mean and the shape, which is often called lambda.
  KOKKOS_FORCEINLINE_FUNCTION InverseGaussian(T mean, T shape) : mean_(mean), shape_(shape) {
    detail::require(detail::is_positive(mean),
                    "krng::InverseGaussian: mean must be finite and positive", mean);
    detail::require(detail::is_positive(shape) && X(shape) >= X(mean) * 1e-15,
                    "krng::InverseGaussian: shape must be finite, and at least 1e-15 of the mean",
                    shape);
    half_ratio_ = (X(mean) / shape * 0.5).value();
    const X largest_q =
        fma(X(half_ratio_), 2 * detail::normal_reach<T> * detail::normal_reach<T>, 2);
    detail::require(detail::is_finite((mean * largest_q).value()) &&
                        X(mean) >= largest_q * detail::Ieee<T>::smallest_normal,
                    "krng::InverseGaussian: mean is so extreme, for this shape, that a value could "
                    "overflow or underflow",
                    mean);
  }

  KRNG_TAKES_EXACT(InverseGaussian)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T mean() const { return mean_; }
  [[nodiscard]] KOKKOS_FUNCTION T shape() const { return shape_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    const Y z = detail::standard_normal<T>(engine);
    const Y u = detail::unit_tail<T, Lanes>(detail::next_word<detail::BitsOf<T>>(engine));
    const Y y = z * z * half_ratio_;
    const Y q = 1 + (y + sqrt(y * (y + 2)));
    return select(fma(u, q, u) < 1, mean_ * q, mean_ / q).value();
  }

 private:
  T mean_;
  T shape_;
  T half_ratio_;
};
KRNG_DEDUCES_FROM_EXACT(InverseGaussian)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
