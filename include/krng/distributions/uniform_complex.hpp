/// @file
/// The uniform distribution for `Kokkos::complex`.
#ifndef KRNG_DISTRIBUTIONS_UNIFORM_COMPLEX_HPP
#define KRNG_DISTRIBUTIONS_UNIFORM_COMPLEX_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Array.hpp>
#include <Kokkos_Complex.hpp>
#include <krng/distributions/detail/complex_mapped.hpp>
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
    : public detail::ComplexMapped<Uniform<Kokkos::complex<T>>, detail::UniformPairMap<T>> {
  using Map = detail::UniformPairMap<T>;
  using Base = detail::ComplexMapped<Uniform, Map>;

 public:
  /// Puts both parts in [0, 1).
  KOKKOS_FORCEINLINE_FUNCTION Uniform() : Base(maps_of(Uniform<T>(), Uniform<T>())) {}

  /// Puts both parts in `[a, b)`.
  KOKKOS_FUNCTION Uniform(T a, T b) : Base(maps_of(Uniform<T>(a, b), Uniform<T>(a, b))) {}

  /// Takes the rectangle's lower left corner `a` and its upper right corner `b`.
  KOKKOS_FUNCTION Uniform(Kokkos::complex<T> a, Kokkos::complex<T> b)
      : Base(maps_of(Uniform<T>(a.real(), b.real()), Uniform<T>(a.imag(), b.imag()))) {}

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Map maps_of(const Uniform<T>& real, const Uniform<T>& imag) {
    return {real.impl_sampler().map, imag.impl_sampler().map};
  }
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
