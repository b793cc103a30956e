/// @file
/// Student's t distribution.
#ifndef KRNG_DISTRIBUTIONS_STUDENT_T_HPP
#define KRNG_DISTRIBUTIONS_STUDENT_T_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/fast_exp.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/sincos.hpp>

namespace krng {

/// Student's t distribution with `n` degrees of freedom, which need not be a whole number.
///
/// The method is from R. Bailey, "Polar generation of random variates with the t-distribution",
/// Mathematics of Computation 62(206), 1994.
///
/// @requires `T` is `float` or `double`. `n` is from 0.26 in `float`, or 0.064 in `double`, to
/// 1e20. With a smaller `n` a value could overflow.
/// @cost Two words a value, with no rejection. The first gives a radius `sqrt(n (u^(-2 / n) - 1))`,
/// which is multiplied by the cosine of a uniform angle from the second.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// const Kokkos::View<double*> residuals("residuals", 1000);
/// krng::fill(residuals, krng::StudentT<double>(4.0));  // degrees of freedom
/// ```
template <class T = double>
class StudentT {
  static_assert(detail::is_real<T>, "krng::StudentT<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Uses one degree of freedom.
  KOKKOS_FORCEINLINE_FUNCTION StudentT() : StudentT(1) {}

  /// Takes the number of degrees of freedom.
  KOKKOS_FORCEINLINE_FUNCTION explicit StudentT(T n) : n_(n) {
    detail::require(detail::is_positive(n) && X(n) >= (detail::Ieee<T>::is_float ? 0.26 : 0.064) &&
                        X(n) <= 1e20,
                    "krng::StudentT: n must be from 0.26 (0.064 in double) to 1e20", n);
    root_ = sqrt_in_range(X(n)).value();
    minus_inverse_ = (-1 / X(n)).value();
  }

  KRNG_TAKES_EXACT(StudentT)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FUNCTION T n() const { return n_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    const auto words = detail::next_bits<detail::BitsOf<T>, 2>(engine);
    const Y x = detail::log_uniform<T, Lanes>(words[0]) * minus_inverse_;
    // The radius is sqrt(exp(2 x) - 1). Above x = 20 the -1 is lost in the rounding and exp(2 x)
    // could overflow, so exp(x) is used.
    const auto is_far = x > 20;
    Y radius = Lanes::all(is_far) ? x : sqrt(expm1_in_range(x + x));
    if (Lanes::any(is_far)) radius = choose(is_far, fast_exp(x), radius);
    const Y cosine = detail::on_half_circle<T, Lanes>(words[1]).first;
    return (flip_sign(radius * root_, words[1]) * cosine).value();
  }

 private:
  T n_;
  T root_;
  T minus_inverse_;
};
KRNG_DEDUCES_FROM_EXACT(StudentT)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
