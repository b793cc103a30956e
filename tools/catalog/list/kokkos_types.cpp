// The distributions of Kokkos' own number types, in place of the list's plain ones.

#include <krng/distributions/normal_complex.hpp>
#include <krng/distributions/normal_half.hpp>
#include <krng/distributions/uniform_complex.hpp>
#include <krng/distributions/uniform_half.hpp>

#include "../compile.hpp"

namespace krng::catalog {

/// Gives the values of a 16-bit distribution as floats.
template <class Distribution>
struct Widened {
  using Half = typename Distribution::result_type;
  using block_distribution = Widened;
  static constexpr int values_per_block = Distribution::values_per_block;

  Widened(float a, float b) : narrow(Half(a), Half(b)) {}

  template <class Engine>
  KOKKOS_FUNCTION float operator()(Engine& engine) const {
    return static_cast<float>(narrow(engine));
  }

  template <int N, class Engine>
  KOKKOS_FUNCTION Kokkos::Array<float, N> block(Engine& engine) const {
    const auto halves = narrow.template block<N>(engine);
    Kokkos::Array<float, N> values{};
    for (int i = 0; i < N; ++i) values[i] = static_cast<float>(halves[i]);
    return values;
  }

  Distribution narrow;
};

namespace {

template <class T>
auto with_kokkos(FromArguments<detail::ComplexUniform<T>, T, T> /*plain*/) {
  return FromArguments<Uniform<Kokkos::complex<T>>, T, T>();
}

template <class T>
auto with_kokkos(FromArguments<detail::ComplexNormal<T>, T, T> /*plain*/) {
  return FromArguments<Normal<Kokkos::complex<T>>, T, T>();
}

/// In some builds of Kokkos a 16-bit type is float. The plain class then stays.
template <class Wide, bool is_bfloat>
auto with_kokkos(
    [[maybe_unused]] FromArguments<detail::Halves<Wide, is_bfloat>, float, float> plain) {
  using Half =
      std::conditional_t<is_bfloat, Kokkos::Experimental::bhalf_t, Kokkos::Experimental::half_t>;
  using Own = std::conditional_t<std::is_same_v<Wide, Uniform<float>>, Uniform<Half>, Normal<Half>>;
  if constexpr (detail::is_half<Half>) {
    return FromArguments<Widened<Own>, float, float>();
  } else {
    return plain;
  }
}

}  // namespace

KRNG_CATALOG_SECTION(add_kokkos_types) {
  for_each_in(detail::list::plain_types, [&](const Description& description, auto plain) {
    add_sampler<Space>(backend, description, with_kokkos(plain));
  });
}

}  // namespace krng::catalog
