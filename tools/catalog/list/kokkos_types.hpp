// The list's distributions of Kokkos' own number types.
#ifndef KRNG_TOOLS_CATALOG_LIST_KOKKOS_TYPES_HPP
#define KRNG_TOOLS_CATALOG_LIST_KOKKOS_TYPES_HPP

#include <krng/distributions/normal_complex.hpp>
#include <krng/distributions/normal_half.hpp>
#include <krng/distributions/uniform_complex.hpp>
#include <krng/distributions/uniform_half.hpp>

#include "../entry.hpp"

namespace krng::catalog {

/// Gives the values of a 16-bit uniform or normal as floats. In some builds of Kokkos, half_t is
/// float and nothing is rounded. This class then rounds, so that one digest serves every build.
template <class Distribution, bool is_bfloat>
class Widened {
  using Half = typename Distribution::result_type;

 public:
  using block_distribution = Widened;
  static constexpr int values_per_block = Distribution::values_per_block;

  Widened(float a, float b) : narrow_(Half(rounded(a)), Half(rounded(b))) {}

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
      values[i] = detail::is_half<Half> ? value : rounded(value);
    }
    return values;
  }

 private:
  /// Rounds to 16 bits: down for a uniform, and to nearest with ties to even for a normal.
  KOKKOS_FUNCTION static float rounded(float x) {
    if constexpr (std::is_same_v<Distribution, Uniform<Half>>) {
      return is_bfloat ? detail::round_down_to_bfloat16(x) : detail::round_down_to_binary16(x);
    } else {
      using X = detail::Exact<float>;
      const std::uint32_t bits = X(x).bits();
      // Binary16's subnormals are the multiples of 2^-24, as are the floats from 0.5 to 1.
      if (!is_bfloat && abs(X(x)) < 0x1p-14F)
        return flip_sign((abs(X(x)) + 0.5F) - 0.5F, bits).value();
      constexpr int dropped = is_bfloat ? 16 : 13;
      const std::uint32_t below_half = (1U << (dropped - 1)) - 1;
      return X::from_bits((bits + below_half + (bits >> dropped & 1U)) >> dropped << dropped)
          .value();
    }
  }

  Distribution narrow_;
};

template <class Visitor>
void list_kokkos_types(const List<Visitor>& list) {
  using Half = Widened<Uniform<Kokkos::Experimental::half_t>, false>;
  using BFloat = Widened<Uniform<Kokkos::Experimental::bhalf_t>, true>;
  using Complex = Uniform<Kokkos::complex<float>>;
  using DoubleComplex = Uniform<Kokkos::complex<double>>;
  list.template add<Half, float, float>({"uniform", "half", "a,b", {"0,1", "-3,5"}});
  list.template add<BFloat, float, float>({"uniform", "bhalf", "a,b", {"0,1", "-3,5"}});
  list.template add<Complex, float, float>({"uniform", "complex_float", "a,b", {"0,1", "-3,5"}});
  list.template add<DoubleComplex, double, double>(
      {"uniform", "complex_double", "a,b", {"0,1", "-3,5"}});

  const Cases normals{"0,1", "-3,0.3"};
  list.template add<Widened<Normal<Kokkos::Experimental::half_t>, false>, float, float>(
      {"normal", "half", "mean,sigma", normals});
  list.template add<Widened<Normal<Kokkos::Experimental::bhalf_t>, true>, float, float>(
      {"normal", "bhalf", "mean,sigma", normals});
  list.template add<Normal<Kokkos::complex<float>>, float, float>(
      {"normal", "complex_float", "mean,sigma", normals});
  list.template add<Normal<Kokkos::complex<double>>, double, double>(
      {"normal", "complex_double", "mean,sigma", normals});
}

}  // namespace krng::catalog

#endif
