// The digests of Permutation, LatinHypercube and Sobol.
//
// Let s(i) be 0x9E3779B97F4A7C15 shifted right by i mod 64 bits. Fills are of 5003 points in 7
// dimensions, and are read in row-major order.
//
// - `Permutation/sizes`: for i below 4096 and n = s(i div 2), `order(i mod n)` if i is even, and
//   else `order.inverse(i mod n)`, where `order` is a `Permutation` of n
// - `LatinHypercube/points`: for i below 4096 and n = s(i) div 4096 + 1, coordinate i mod 5 of
//   point i mod n, as a float if n is at most 2^23
// - `LatinHypercube/fill`: doubles of a hypercube of 70001 points, from point 1001
// - `Sobol/plain_points`, `scrambled_points`: for each of the 21201 dimensions d, the 64-bit word
//   of point s(d)
// - `Sobol/plain_LAYOUT_TYPE`, `scrambled_LAYOUT_TYPE`: a fill from point 2^32 - 1001
#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/fill_points.hpp>

#include "../buffer.hpp"
#include "../orders.hpp"
#include "../recipe.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

constexpr int filled_points = 5003;
constexpr int filled_dimensions = 7;

template <class Space, class T, class Layout, class Sequence>
Words points_of(const Sequence& sequence, std::uint64_t first) {
  const ViewIn<Space, T**, Layout> view("krng::catalog", filled_points, filled_dimensions);
  fill(Space(), view, sequence, first);
  return row_major(view);
}

template <class Space>
Sobol<Space> make_sobol(int dimensions, bool is_scrambled, const Streams& streams) {
  return is_scrambled ? Sobol<Space>(dimensions, streams) : Sobol<Space>(dimensions);
}

/// The points lie on both sides of index 2^32.
template <class Space, class T, class Layout>
Words sobol_fill(const Streams& streams, bool is_scrambled) {
  return points_of<Space, T, Layout>(make_sobol<Space>(filled_dimensions, is_scrambled, streams),
                                     (std::uint64_t{1} << 32) - 1001);
}

template <class Space>
Words sobol_points(const Streams& streams, bool is_scrambled) {
  constexpr int dimensions = Sobol<Space>::max_dimensions;
  const Sobol<Space> sobol = make_sobol<Space>(dimensions, is_scrambled, streams);
  return returned_by<Space>(
      KOKKOS_LAMBDA(std::int64_t d) { return sobol.template point<std::uint64_t>(size_for(d), d); },
      dimensions);
}

template <class Space, class Kernel>
Words order_items(const Streams& streams) {
  return written_by<Space>(Kernel{streams, nullptr}, item_count);
}

template <class Space>
Words hypercube_fill(const Streams& streams) {
  return points_of<Space, double, Kokkos::LayoutLeft>(
      LatinHypercube(fill_length, filled_dimensions, streams), 1001);
}

}  // namespace

KRNG_CATALOG_SECTION(add_sequences) {
  using Left = Kokkos::LayoutLeft;
  using Right = Kokkos::LayoutRight;
  append(backend.calls,
         {{"Permutation", "sizes", order_items<Space, OrderItems>},
          {"LatinHypercube", "points", order_items<Space, HypercubePoints>},
          {"LatinHypercube", "fill", hypercube_fill<Space>},
          {"Sobol", "plain_points", sobol_points<Space>, false},
          {"Sobol", "plain_left_float", sobol_fill<Space, float, Left>, false},
          {"Sobol", "plain_right_double", sobol_fill<Space, double, Right>, false},
          {"Sobol", "scrambled_points", sobol_points<Space>, true},
          {"Sobol", "scrambled_left_double", sobol_fill<Space, double, Left>, true},
          {"Sobol", "scrambled_right_float", sobol_fill<Space, float, Right>, true}});
}

}  // namespace krng::catalog
