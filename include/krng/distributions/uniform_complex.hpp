/// @file
/// The uniform distribution for `Kokkos::complex`.
#ifndef KRNG_DISTRIBUTIONS_UNIFORM_COMPLEX_HPP
#define KRNG_DISTRIBUTIONS_UNIFORM_COMPLEX_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Complex.hpp>
#include <krng/distributions/uniform.hpp>

namespace krng {

/// The uniform distribution on a rectangle of the complex plane. The real and imaginary parts are
/// independent values of `Uniform<T>`. There is no `quantile`.
///
/// @requires `T` is `float` or `double`. For each part, the bounds are finite and the lower is not
/// above the upper.
/// @cost Two words a value: the first for the real part, and the second for the imaginary part.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// using Complex = Kokkos::complex<double>;
/// const Kokkos::View<Complex*> z("z", 1000);
/// krng::fill(z, krng::Uniform<Complex>(Complex(-2.0, -1.0), Complex(1.0, 1.0)));
/// ```
template <class T>
class Uniform<Kokkos::complex<T>>
    : public detail::Mapped<Uniform<Kokkos::complex<T>>, detail::UniformPairMap<T>,
                            Kokkos::complex<T>> {
  using Map = detail::UniformPairMap<T>;
  using Base = detail::Mapped<Uniform, Map, Kokkos::complex<T>>;

 public:
  /// Puts both parts in [0, 1).
  KOKKOS_FORCEINLINE_FUNCTION Uniform() : Uniform(Uniform<T>(), Uniform<T>()) {}

  /// Puts both parts in `[a, b)`.
  KOKKOS_FUNCTION Uniform(T a, T b) : Uniform(Uniform<T>(a, b), Uniform<T>(a, b)) {}

  /// Takes the rectangle's lower left corner `a` and its upper right corner `b`.
  KOKKOS_FUNCTION Uniform(Kokkos::complex<T> a, Kokkos::complex<T> b)
      : Uniform(Uniform<T>(a.real(), b.real()), Uniform<T>(a.imag(), b.imag())) {}

  /// These return the corners.
  [[nodiscard]] KOKKOS_FUNCTION Kokkos::complex<T> a() const {
    return {this->formula().first.a, this->formula().second.a};
  }
  [[nodiscard]] KOKKOS_FUNCTION Kokkos::complex<T> b() const { return b_; }

 private:
  KOKKOS_FORCEINLINE_FUNCTION Uniform(const Uniform<T>& real, const Uniform<T>& imag)
      : Base(Map{real.impl_sampler().map, imag.impl_sampler().map}), b_(real.b(), imag.b()) {}

  Kokkos::complex<T> b_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
