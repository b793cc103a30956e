#ifndef KRNG_DISTRIBUTIONS_DETAIL_HALF_MAPPED_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_HALF_MAPPED_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Core.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <type_traits>

namespace krng::detail {

/// Whether T is one of the 16-bit types. A build of Kokkos that lacks half_t or bhalf_t makes that
/// name mean float.
template <class T>
inline constexpr bool is_half =
    !std::is_same_v<T, float> && (std::is_same_v<T, Kokkos::Experimental::half_t> ||
                                  std::is_same_v<T, Kokkos::Experimental::bhalf_t>);

/// The base of a distribution of a 16-bit type T. Its values are those of a distribution of floats,
/// as Derived::impl_result rounds them.
template <class Derived, class T, class Wide>
class HalfMapped {
 public:
  using result_type = T;
  using block_distribution = Derived;
  using lanes_distribution = Derived;
  static constexpr int values_per_block = Wide::values_per_block;
  static constexpr int impl_values_together = Wide::impl_values_together;

  /// Draws one value from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Engine&& engine) const {
    return block<1>(engine)[0];
  }

  /// Draws the first `N` values of a block, as `draw<N>` does.
  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<T, N> block(Engine& engine) const {
    const auto wide = wide_.template block<N>(engine);
    Kokkos::Array<T, N> values{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) values[i] = Derived::impl_result(&wide[i]);
    return values;
  }

  /// The quantile of the floats, rounded as the values are.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T quantile(Probability p) const {
    const float wide = wide_.quantile(p);
    return Derived::impl_result(&wide);
  }

  [[nodiscard]] KOKKOS_FUNCTION const auto& impl_sampler() const { return wide_.impl_sampler(); }

 protected:
  KOKKOS_FORCEINLINE_FUNCTION explicit HalfMapped(const Wide& wide) : wide_(wide) {}

 private:
  Wide wide_;
};

}  // namespace krng::detail

#endif
