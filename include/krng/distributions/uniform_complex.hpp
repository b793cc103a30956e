#ifndef KRNG_DISTRIBUTIONS_UNIFORM_COMPLEX_HPP
#define KRNG_DISTRIBUTIONS_UNIFORM_COMPLEX_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Complex.hpp>
#include <krng/distributions/uniform.hpp>

namespace krng {

/// Uniform on a rectangle of the complex plane, [0, 1) x [0, 1) by default. The real part takes
/// the first word and the imaginary part the second.
template <class T>
class Uniform<Kokkos::complex<T>> {
 public:
  using result_type = Kokkos::complex<T>;
  using block_distribution = Uniform;
  using lanes_distribution = Uniform;
  static constexpr int values_per_block = Uniform<T>::values_per_block / 2;
  static constexpr int impl_values_together = 1;
  static constexpr int impl_components = 2;

  Uniform() = default;

  /// Both parts in [a, b).
  KOKKOS_FUNCTION Uniform(T a, T b) : real_(a, b), imag_(real_) {}

  /// The rectangle with lower left corner a and upper right corner b.
  KOKKOS_FUNCTION Uniform(result_type a, result_type b)
      : real_(a.real(), b.real()), imag_(a.imag(), b.imag()) {}

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()(Engine&& engine) const {
    return block<1>(engine)[0];
  }

  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> block(Engine& engine) const {
    const auto parts = impl_sampler().template block<2 * N>(engine);
    Kokkos::Array<result_type, N> values{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) values[i] = impl_result(&parts[2 * i]);
    return values;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::MapSampler<detail::UniformPairMap<T>>
  impl_sampler() const {
    return {{real_.impl_sampler().map, imag_.impl_sampler().map}};
  }

  KOKKOS_FORCEINLINE_FUNCTION static result_type impl_result(const T* parts) {
    return {parts[0], parts[1]};
  }

 private:
  Uniform<T> real_;
  Uniform<T> imag_;
};

}  // namespace krng

#endif
