/// @file
/// The normal distribution for Kokkos' 16-bit types, `half_t` and `bhalf_t`. Where a build of
/// Kokkos lacks one of these types, its name means `float`, and `Normal<float>` serves it.
#ifndef KRNG_DISTRIBUTIONS_NORMAL_HALF_HPP
#define KRNG_DISTRIBUTIONS_NORMAL_HALF_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <krng/distributions/detail/half_mapped.hpp>
#include <krng/distributions/normal.hpp>
#include <type_traits>

namespace krng {
namespace detail {

/// Normal<T> for a 16-bit type: the value of Normal<float>, rounded to nearest.
template <class T>
class HalfNormal : public HalfMapped<Normal<T>, T, Normal<float>> {
  using Base = HalfMapped<Normal<T>, T, Normal<float>>;

 public:
  /// Makes the standard normal.
  KOKKOS_FORCEINLINE_FUNCTION HalfNormal() : Base(Normal<float>()) {}

  /// Makes the normal with this mean and sigma 1.
  KOKKOS_FUNCTION explicit HalfNormal(T mean) : HalfNormal(mean, T(1.0F)) {}

  /// Makes the normal with this mean and standard deviation.
  KOKKOS_FUNCTION HalfNormal(T mean, T sigma)
      : Base(Normal<float>(static_cast<float>(mean), static_cast<float>(sigma))) {
    constexpr float largest = std::is_same_v<T, Kokkos::Experimental::half_t> ? 65504 : 0x1.fep127F;
    const Real<float> reach = Real<float>(static_cast<float>(sigma)) * float{normal_reach<float>};
    require(abs(Real<float>(static_cast<float>(mean))) + reach <= largest,
            "krng::Normal: sigma is so large that a value could overflow",
            static_cast<float>(sigma));
  }

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T mean() const { return T(this->wide().mean()); }
  [[nodiscard]] KOKKOS_FUNCTION T sigma() const { return T(this->wide().sigma()); }

  KOKKOS_FORCEINLINE_FUNCTION static T impl_result(float value) { return to_half<T>(value); }
};

}  // namespace detail

// A type that is only another name for float must not be specialised.

#if !KOKKOS_HALF_T_IS_FLOAT
/// The normal distribution in `half_t`. A value or a quantile is that of `Normal<float>`, rounded
/// to nearest.
///
/// The constructors are `Normal()`, `Normal(mean)` and `Normal(mean, sigma)`. They take parameters
/// of the 16-bit type, and the defaults are mean 0 and sigma 1.
///
/// @requires The mean is finite and `sigma` is not negative. `|mean| + 6.77 sigma` is at most the
/// largest value of the 16-bit type, which is 65504 for `half_t`.
/// @cost Two 32-bit words give two values, as for `Normal<float>`.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// using Half = Kokkos::Experimental::half_t;
/// const Kokkos::View<Half*> weights("weights", 1000);
/// krng::fill(weights, krng::Normal<Half>(Half(0.0F), Half(0.02F)));
/// ```
template <>
class Normal<Kokkos::Experimental::half_t>
    : public detail::HalfNormal<Kokkos::Experimental::half_t> {
 public:
  using HalfNormal::HalfNormal;
};
#endif

#if !KOKKOS_BHALF_T_IS_FLOAT
/// The normal distribution in `bhalf_t`, with the same constructors and rules as for `half_t`.
template <>
class Normal<Kokkos::Experimental::bhalf_t>
    : public detail::HalfNormal<Kokkos::Experimental::bhalf_t> {
 public:
  using HalfNormal::HalfNormal;
};
#endif

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
