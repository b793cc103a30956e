/// @file
/// The uniform distribution for Kokkos' 16-bit types, `half_t` and `bhalf_t`. Where a build of
/// Kokkos lacks one of these types, its name means `float`, and `Uniform<float>` serves it.
#ifndef KRNG_DISTRIBUTIONS_UNIFORM_HALF_HPP
#define KRNG_DISTRIBUTIONS_UNIFORM_HALF_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <krng/distributions/detail/half_mapped.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/math/detail/round_to_half.hpp>
#include <type_traits>

namespace krng {

/// The uniform distribution on `[a, b)` in `half_t` or `bhalf_t`. A value or a quantile is that of
/// `Uniform<float>`, rounded down so that a value below `b` stays below it.
///
/// @requires `a` and `b` are finite, and `a <= b`.
/// @cost One 32-bit word a value.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// using Half = Kokkos::Experimental::half_t;
/// const Kokkos::View<Half*> weights("weights", 1000);
/// krng::fill(weights, krng::Uniform<Half>(Half(-0.5F), Half(0.5F)));
/// ```
template <class T>
class Uniform<T, std::enable_if_t<detail::is_half<T>>>
    : public detail::HalfMapped<Uniform<T>, T, Uniform<float>> {
  using Base = detail::HalfMapped<Uniform, T, Uniform<float>>;

 public:
  /// Uses the interval [0, 1).
  KOKKOS_FORCEINLINE_FUNCTION Uniform() : Base(Uniform<float>()) {}
  /// Takes the ends of the interval `[a, b)`, in the 16-bit type.
  KOKKOS_FUNCTION Uniform(T a, T b)
      : Base(Uniform<float>(static_cast<float>(a), static_cast<float>(b))) {}

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION T a() const { return T(this->wide().a()); }
  [[nodiscard]] KOKKOS_FUNCTION T b() const { return T(this->wide().b()); }

  KOKKOS_FORCEINLINE_FUNCTION static T impl_result(float value) {
    if constexpr (std::is_same_v<T, Kokkos::Experimental::half_t>) {
      return detail::to_half<T>(detail::round_down_to_binary16(value));
    } else {
      return detail::to_half<T>(detail::round_down_to_bfloat16(value));
    }
  }
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
