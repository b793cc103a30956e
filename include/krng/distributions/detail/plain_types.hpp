// The uniform and the normal distribution of complex and of 16-bit numbers, for code that has no
// Kokkos. They give the values of the classes that have Kokkos' types.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_PLAIN_TYPES_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_PLAIN_TYPES_HPP

#include <complex>
#include <cstdint>
#include <krng/distributions/normal.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/math/detail/round_to_half.hpp>
#include <type_traits>

namespace krng::detail {

template <class T>
struct ComplexUniform : Mapped<ComplexUniform<T>, UniformPairMap<T>, std::complex<T>> {
  ComplexUniform(T a, T b) : ComplexUniform(Uniform<T>(a, b).impl_sampler().map) {}
  explicit ComplexUniform(const UniformMap<T>& part) : ComplexUniform::Mapped({part, part}) {}
};

template <class T>
struct ComplexNormal : Mapped<ComplexNormal<T>, NormalPairMap<T>, std::complex<T>> {
  ComplexNormal(T mean, T sigma) : ComplexNormal::Mapped(complex_normal_map<T>(mean, 0, sigma)) {}
};

/// Gives 16-bit values as floats. Wide is Uniform<float> or Normal<float>.
template <class Wide, bool is_bfloat>
struct Halves : Converted<Halves<Wide, is_bfloat>, float, 4, Wide> {
  Halves(float a, float b) : Halves::Converted(Wide(impl_result(a), impl_result(b))) {}

  /// Rounds to 16 bits: down for a uniform, and to nearest with ties to even for a normal.
  KOKKOS_FUNCTION static float impl_result(float x) {
    if constexpr (std::is_same_v<Wide, Uniform<float>>) {
      return is_bfloat ? round_down_to_bfloat16(x) : round_down_to_binary16(x);
    } else {
      return round_to_half<is_bfloat>(x);
    }
  }
};

}  // namespace krng::detail

#endif
