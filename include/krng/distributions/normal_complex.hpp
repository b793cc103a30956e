/// @file
/// The normal distribution for `Kokkos::complex`.
#ifndef KRNG_DISTRIBUTIONS_NORMAL_COMPLEX_HPP
#define KRNG_DISTRIBUTIONS_NORMAL_COMPLEX_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Complex.hpp>
#include <krng/distributions/normal.hpp>

namespace krng {

/// The circular complex normal distribution, with a complex mean and a real `sigma`.
///
/// `sigma^2` is the total variance, the mean of `|value - mean|^2`, as in PyTorch's `randn`. The
/// real and imaginary parts are independent, and each has the standard deviation `sigma / sqrt(2)`.
/// There is no `quantile`.
///
/// @requires `T` is `float` or `double`. `Normal<T>` accepts `sigma` together with either part of
/// the mean.
/// @cost Two words a value. Its parts are the two values of one normal pair.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// using Complex = Kokkos::complex<double>;
/// const Kokkos::View<Complex*> noise("noise", 1000);
/// krng::fill(noise, krng::Normal<Complex>(Complex(0.0, 0.0), 0.1));
/// ```
template <class T>
class Normal<Kokkos::complex<T>>
    : public detail::Mapped<Normal<Kokkos::complex<T>>, detail::NormalPairMap<T>,
                            Kokkos::complex<T>> {
  using Map = detail::NormalPairMap<T>;
  using Base = detail::Mapped<Normal, Map, Kokkos::complex<T>>;

 public:
  /// Uses mean 0 and sigma 1.
  KOKKOS_FUNCTION Normal() : Normal(Kokkos::complex<T>(0, 0)) {}

  /// Takes the mean, and uses sigma 1.
  KOKKOS_FUNCTION explicit Normal(Kokkos::complex<T> mean) : Normal(mean, 1) {}

  /// Takes the mean and `sigma`, the square root of the total variance.
  KOKKOS_FUNCTION Normal(Kokkos::complex<T> mean, T sigma)
      : Base(detail::complex_normal_map(mean.real(), mean.imag(), sigma)), sigma_(sigma) {}

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION Kokkos::complex<T> mean() const {
    return {this->formula().first_mean, this->formula().second_mean};
  }
  [[nodiscard]] KOKKOS_FUNCTION T sigma() const { return sigma_; }

 private:
  T sigma_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
