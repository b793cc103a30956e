#ifndef KRNG_DISTRIBUTIONS_DETAIL_TRIANGLE_SAMPLER_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_TRIANGLE_SAMPLER_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/math/detail/unit_interval.hpp>
#include <utility>
#include <vector>

namespace krng::detail {

/// Draws a value from one triangle of a piecewise linear density. Triangle 2i falls from knot i to
/// knot i + 1, and triangle 2i + 1 rises.
template <class T, class Engine>
KOKKOS_FORCEINLINE_FUNCTION Drawn<T, Engine> in_triangle(const T* knots,
                                                         Drawn<BitsOf<T>, Engine> triangle,
                                                         Engine& engine) {
  using Lanes = LanesOf<Engine>;
  using X = Real<T, Lanes>;
  const X u = unit_tail<T, Lanes>(next_word<BitsOf<T>>(engine));
  const X left = Lanes::gather(knots, triangle >> 1);
  const X right = Lanes::gather(knots + 1, triangle >> 1);
  X tip = right;
  X base = left;
  X::template swap_if_set<0>(triangle, tip, base);
  // The square root is below 1, so the value cannot pass the triangle's base. It can round to
  // either knot, though, and one that equals the right knot is moved just below it.
  const X value = fma(sqrt_in_range(u), base - tip, tip);
  if constexpr (is_wide<Engine>) {
    set_aside(engine, value >= right);
  } else if (value >= right) {
    return next_below(right.value());
  }
  return value.value();
}

/// The sampler of a piecewise linear density, from the table that make_triangle_table gives.
template <class T>
struct TriangleSampler {
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Drawn<T, Engine> operator()(Engine& engine) const {
    const auto triangle = by_leading_words<1, 1>(triangles, engine)[0];
    return in_triangle(knots, LanesOf<Engine>::template convert<BitsOf<T>>(triangle), engine);
  }

  AliasRule triangles;
  const T* knots;
};

/// A piecewise linear density that the host can draw from. PiecewiseLinear holds a copy in Views.
template <class T>
struct TriangleTable {
  TriangleTable(std::vector<T> given, const std::vector<double>& densities)
      : knots(std::move(given)),
        triangles(make_triangle_table({knots.begin(), knots.end()}, densities, Ieee<T>::largest)) {}

  template <class Engine>
  T operator()(Engine& engine) const {
    return impl_sampler()(engine);
  }

  [[nodiscard]] TriangleSampler<T> impl_sampler() const {
    return {triangles.impl_sampler().rule, knots.data()};
  }

  std::vector<T> knots;
  AliasTable triangles;
};

}  // namespace krng::detail

#endif
