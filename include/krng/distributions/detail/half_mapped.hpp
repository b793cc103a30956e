#ifndef KRNG_DISTRIBUTIONS_DETAIL_HALF_MAPPED_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_HALF_MAPPED_HPP

#include <Kokkos_Core.hpp>
#include <cstring>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/math/detail/round_to_half.hpp>
#include <type_traits>

namespace krng::detail {

/// Whether T is one of the 16-bit types. A build of Kokkos that lacks half_t or bhalf_t makes that
/// name mean float.
template <class T>
inline constexpr bool is_half =
    !std::is_same_v<T, float> && (std::is_same_v<T, Kokkos::Experimental::half_t> ||
                                  std::is_same_v<T, Kokkos::Experimental::bhalf_t>);

template <class T>
[[gnu::always_inline]] inline T half_on_host(float x) {
  constexpr bool is_bfloat = !std::is_same_v<T, Kokkos::Experimental::half_t>;
  const std::uint16_t bits = half_bits<is_bfloat>(round_to_half<is_bfloat>(x));
  T result;
  static_assert(sizeof(result) == sizeof(bits));
  std::memcpy(static_cast<void*>(&result), &bits, sizeof(bits));
  return result;
}

/// Rounds to nearest. CUDA's own conversion has branches that a CPU cannot predict.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T to_half(float x) {
  KOKKOS_IF_ON_DEVICE((return T(x);))
  KOKKOS_IF_ON_HOST((return half_on_host<T>(x);))
}

/// The base of a distribution of a 16-bit type T. Its values are those of a distribution of floats,
/// as Derived::impl_result rounds them.
template <class Derived, class T, class Wide>
class HalfMapped : public Converted<Derived, T, Wide::values_per_block, Wide> {
 public:
  /// The quantile of the floats, rounded as the values are.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(Probability p) const {
    return Derived::impl_result(wide().quantile(p));
  }

 protected:
  KOKKOS_FORCEINLINE_FUNCTION explicit HalfMapped(const Wide& floats)
      : HalfMapped::Converted(floats) {}
  [[nodiscard]] KOKKOS_FUNCTION const Wide& wide() const { return this->sampler_; }
};

}  // namespace krng::detail

#endif
