#ifndef KRNG_DISTRIBUTIONS_INVERSE_GAUSSIAN_HPP
#define KRNG_DISTRIBUTIONS_INVERSE_GAUSSIAN_HPP

#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/math/detail/reach.hpp>

namespace krng {

/// The density x^(-3/2) exp(-shape (x - mean)^2 / (2 mean^2 x)), normalised. J. Michael, W.
/// Schucany and R. Haas, "Generating random variates using transformations with multiple roots",
/// The American Statistician 30(2), 1976.
///
/// The two roots are written as mean q and mean / q, so that nothing cancels.
template <class T = double>
class InverseGaussian {
  static_assert(detail::is_real<T>, "krng::InverseGaussian<T>: T must be float or double");
  using X = detail::Exact<T>;

 public:
  using result_type = T;
  using lanes_distribution = InverseGaussian;
  using value_type = T;
  static constexpr const char* impl_name = "InverseGaussian";

  KOKKOS_FORCEINLINE_FUNCTION InverseGaussian() : InverseGaussian(1) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit InverseGaussian(T mean) : InverseGaussian(mean, 1) {}

  KOKKOS_FORCEINLINE_FUNCTION InverseGaussian(T mean, T shape) : mean_(mean) {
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

  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Exact<T, Lanes>;
    const Y z = detail::standard_normal<T>(engine);
    const Y u = detail::unit_tail<T, Lanes>(detail::next_word<detail::BitsOf<T>>(engine));
    const Y y = z * z * half_ratio_;
    const Y q = 1 + (y + sqrt(y * (y + 2)));
    return select(fma(u, q, u) < 1, mean_ * q, mean_ / q).value();
  }

  [[nodiscard]] KOKKOS_FUNCTION const InverseGaussian& impl_sampler() const { return *this; }

 private:
  T mean_;
  T half_ratio_;
};

}  // namespace krng

#endif
