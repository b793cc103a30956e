#ifndef KRNG_DISTRIBUTIONS_STUDENT_T_HPP
#define KRNG_DISTRIBUTIONS_STUDENT_T_HPP

#include <Kokkos_Macros.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/expm1.hpp>
#include <krng/math/detail/log_uniform.hpp>
#include <krng/math/detail/sincos.hpp>

namespace krng {

/// Student's t with n degrees of freedom, from two words and with no rejection: a radius
/// sqrt(n (u^(-2/n) - 1)) times the cosine of a uniform angle. R. Bailey, "Polar generation of
/// random variates with the t-distribution", Mathematics of Computation 62(206), 1994.
///
/// n may be from 0.26 in float, or 0.064 in double, to 1e20. A smaller one could overflow.
template <class T = double>
class StudentT {
  static_assert(detail::is_real<T>, "krng::StudentT<T>: T must be float or double");
  using X = detail::Exact<T>;

 public:
  using result_type = T;

  KOKKOS_FORCEINLINE_FUNCTION StudentT() : StudentT(1) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit StudentT(T n) {
    detail::require(detail::is_positive(n) && X(n) >= (detail::Ieee<T>::is_float ? 0.26 : 0.064) &&
                        X(n) <= 1e20,
                    "krng::StudentT: n must be from 0.26 (0.064 in double) to 1e20", n);
    root_ = sqrt_in_range(X(n)).value();
    minus_inverse_ = (-1 / X(n)).value();
  }

  template <class Engine>
  KOKKOS_FUNCTION T operator()(Engine&& engine) const {
    const auto words = detail::next_bits<detail::BitsOf<T>, 2>(engine);
    const X x = detail::log_uniform<T>(words[0]) * minus_inverse_;
    // Beyond 20 the -1 is lost in the rounding, and the square may overflow.
    const X radius = (x > 20 ? exp(x) : sqrt(expm1(x + x))) * root_;
    return (flip_sign(radius, words[1]) * detail::on_half_circle<T>(words[1]).first).value();
  }

 private:
  T root_;
  T minus_inverse_;
};

}  // namespace krng

#endif
