/// @file
/// Watt's spectrum of fission neutrons.
#ifndef KRNG_DISTRIBUTIONS_WATT_HPP
#define KRNG_DISTRIBUTIONS_WATT_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/mapped.hpp>
#include <krng/math/detail/fast_log.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng {

/// The Watt fission spectrum, whose density is proportional to `exp(-x / a) sinh(sqrt(b x))`.
///
/// It is the energy of a particle that leaves a moving source with a thermal velocity, and is drawn
/// as that: `x / a` is the squared length of a normal vector whose mean has the length
/// `sqrt(a b) / 2`. A `b` of 0 gives the Maxwell spectrum of energies, `sqrt(x) exp(-x / a)`.
///
/// @requires `T` is `float` or `double`. `a` and `b` are finite, not negative, and small enough
/// that no value can overflow.
/// @cost Three words a value, with no rejection.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Watt<double> uranium_235(0.988, 2.249);  // in MeV and 1 / MeV
/// assert(uranium_235(gen) > 0);
/// ```
template <class T = double>
class Watt {
  static_assert(detail::is_real<T>, "krng::Watt<T>: T must be float or double");
  using X = detail::Real<T>;

 public:
  using result_type = T;

  /// Takes `a`, which has the unit of the values, and `b`, which has its reciprocal.
  KOKKOS_FORCEINLINE_FUNCTION Watt(T a, T b) : a_(a), b_(b) {
    detail::require(detail::is_non_negative(a), "krng::Watt: a must be finite and not negative", a);
    detail::require(detail::is_non_negative(b), "krng::Watt: b must be finite and not negative", b);
    offset_ = (sqrt(flush(X(a) * b)) * 0.5).value();
    const X longest = X(offset_) + detail::normal_reach<T>;
    detail::require(detail::stays_finite<T>(0, a, longest * longest),
                    "krng::Watt: a is so large, for this b, that a value could overflow", a);
  }

  KRNG_TAKES_EXACT(Watt)

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T a() const { return a_; }
  [[nodiscard]] KOKKOS_FUNCTION T b() const { return b_; }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION detail::Drawn<T, Engine> operator()(Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Real<T, Lanes>;
    constexpr auto root_half = static_cast<T>(0x1.6a09e667f3bcdp-1);
    const Y along = detail::MapSampler<detail::NormalMap<T>>{{offset_, root_half}}(engine);
    const auto word = detail::next_word<detail::BitsOf<T>>(engine);
    return (fma(along, along, -detail::log_uniform<T, Lanes>(word)) * a_).value();
  }

 private:
  T a_;
  T b_;
  T offset_;
};
KRNG_DEDUCES_FROM_EXACT(Watt)

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
