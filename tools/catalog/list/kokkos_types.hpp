// The list's distributions of Kokkos' own number types.
#ifndef KRNG_TOOLS_CATALOG_LIST_KOKKOS_TYPES_HPP
#define KRNG_TOOLS_CATALOG_LIST_KOKKOS_TYPES_HPP

#include <krng/distributions/uniform_complex.hpp>
#include <krng/distributions/uniform_half.hpp>

#include "../entry.hpp"

namespace krng::catalog {

/// A 16-bit uniform as floats. A build of Kokkos whose half_t is float skips the rounding, so it
/// is done again here, and one digest serves both kinds of build.
template <class Half, bool is_bfloat>
class WidenedUniform {
 public:
  using block_distribution = WidenedUniform;
  static constexpr int values_per_block = Uniform<Half>::values_per_block;

  WidenedUniform(float a, float b) : narrow_(Half(round_down(a)), Half(round_down(b))) {}

  template <class Engine>
  KOKKOS_FUNCTION float operator()(Engine& engine) const {
    return block<1>(engine)[0];
  }

  template <int N, class Engine>
  KOKKOS_FUNCTION Kokkos::Array<float, N> block(Engine& engine) const {
    const auto narrow = narrow_.template block<N>(engine);
    Kokkos::Array<float, N> values{};
    for (int i = 0; i < N; ++i) {
      const auto value = static_cast<float>(narrow[i]);
      values[i] = detail::is_half<Half> ? value : round_down(value);
    }
    return values;
  }

 private:
  KOKKOS_FUNCTION static float round_down(float x) {
    return is_bfloat ? detail::round_down_to_bfloat16(x) : detail::round_down_to_binary16(x);
  }

  Uniform<Half> narrow_;
};

template <class Visitor>
void list_kokkos_types(const List<Visitor>& list) {
  using Half = WidenedUniform<Kokkos::Experimental::half_t, false>;
  using BFloat = WidenedUniform<Kokkos::Experimental::bhalf_t, true>;
  using Complex = Uniform<Kokkos::complex<float>>;
  using DoubleComplex = Uniform<Kokkos::complex<double>>;
  list.template add<Half, float, float>({"uniform", "half", "a,b", {"0,1", "-3,5"}});
  list.template add<BFloat, float, float>({"uniform", "bhalf", "a,b", {"0,1", "-3,5"}});
  list.template add<Complex, float, float>({"uniform", "complex_float", "a,b", {"0,1", "-3,5"}});
  list.template add<DoubleComplex, double, double>(
      {"uniform", "complex_double", "a,b", {"0,1", "-3,5"}});
}

}  // namespace krng::catalog

#endif
