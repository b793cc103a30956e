#ifndef KRNG_DISTRIBUTIONS_DETAIL_COMPLEX_MAPPED_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_COMPLEX_MAPPED_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Complex.hpp>
#include <krng/distributions/detail/mapped.hpp>

namespace krng::detail {

/// The base of a distribution of complex numbers, whose map gives the real and the imaginary part.
template <class Derived, class Map>
class ComplexMapped {
  using T = typename Map::value_type;

 public:
  using result_type = Kokkos::complex<T>;
  using block_distribution = Derived;
  using lanes_distribution = Derived;
  static constexpr int values_per_block = MapSampler<Map>::values_per_block / 2;
  static constexpr int impl_values_together = 1;
  static constexpr int impl_components = 2;

  /// Draws one value from `engine`.
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()(Engine&& engine) const {
    return block<1>(engine)[0];
  }

  /// Draws the first `N` values of a block, as `draw<N>` does.
  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> block(Engine& engine) const {
    const auto parts = sampler_.template block<2 * N>(engine);
    Kokkos::Array<result_type, N> values{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) values[i] = impl_result(&parts[2 * i]);
    return values;
  }

  [[nodiscard]] KOKKOS_FUNCTION const MapSampler<Map>& impl_sampler() const { return sampler_; }

  KOKKOS_FORCEINLINE_FUNCTION static result_type impl_result(const T* parts) {
    return {parts[0], parts[1]};
  }

 private:
  friend Derived;
  KOKKOS_FORCEINLINE_FUNCTION explicit ComplexMapped(const Map& map) : sampler_{map} {}

  MapSampler<Map> sampler_;
};

}  // namespace krng::detail

#endif
