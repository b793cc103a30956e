/// @file
/// The overloads of `fill` that write the points of a Sobol sequence or a Latin hypercube into a
/// View. They come with `<krng/sequences.hpp>`, and docs/sampling.md says how to use the points.
#ifndef KRNG_ALGORITHMS_FILL_POINTS_HPP
#define KRNG_ALGORITHMS_FILL_POINTS_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/fills/sobol.hpp>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/rows.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/algorithms/fill.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/sequences/latin_hypercube.hpp>
#include <krng/sequences/sobol.hpp>

namespace krng {
namespace detail {

template <class Device>
inline constexpr bool is_points<Sobol<Device>> = true;
template <>
inline constexpr bool is_points<LatinHypercube> = true;

using FirstPoint = IntegerParameter<std::uint64_t>;

/// A View as rows of coordinates, and the number of the point that goes in its first row.
template <class T>
struct PointRows {
  Rows<T, 2> rows;
  std::uint64_t first;
};

template <class ExecutionSpace, class View>
PointRows<typename View::value_type> point_rows(const View& view, int dimensions,
                                                FirstPoint first) {
  static_assert(
      View::rank() == 1 || View::rank() == 2,
      "krng::fill: a View of points has a row for each point and a column for each dimension");
  static_assert(!std::is_const_v<typename View::value_type>,
                "krng::fill: the View's elements are const");
  const auto rows = checked_rows<ExecutionSpace>(view, "krng::fill: the View is not allocated");
  require(rows.width() == dimensions,
          "krng::fill: a View of points must have one column for each dimension", rows.width());
  return {
      {rows.data, {rows.count(), dimensions}, {rows.strides[0], rows.strides[View::rank() - 1]}},
      first.checked("krng::fill: the first point must be a whole number from 0 to 2^64 - 1")};
}

template <class ExecutionSpace, class T>
void fill_sobol_on_device(const ExecutionSpace& exec, SobolFill fill) {
  fill.divide(false);
  const std::int64_t threads = fill.tiles * fill.width << fill.block_bits;
  if (fill.table.is_scrambled) {
    launch_in_slices("krng::fill::sobol", exec, threads, FollowSobolTrack<T, true>{fill});
  } else {
    launch_in_slices("krng::fill::sobol", exec, threads, FollowSobolTrack<T, false>{fill});
  }
}

struct WriteSobolTile {
  SobolFill fill;
  SobolKernel kernel;

  void operator()(std::int64_t tile) const { kernel(fill, tile); }
};

template <class T>
struct WriteHypercube {
  PointRows<T> out;
  LatinHypercube cube;

  /// Numbers the elements along the smaller stride, so that neighbouring threads write to
  /// neighbouring addresses.
  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t element) const {
    const bool by_columns = out.rows.strides[0] < out.rows.strides[1];
    const std::int64_t line = by_columns ? out.rows.count() : out.rows.width();
    const std::int64_t i = by_columns ? element % line : element / line;
    const std::int64_t d = by_columns ? element / line : element % line;
    out.rows(i, d) = cube.point<T>(out.first + i, d);
  }
};

template <class ExecutionSpace, class View, class Device>
void fill_points(const ExecutionSpace& exec, const View& view, const Sobol<Device>& sobol,
                 FirstPoint first) {
  using T = typename View::value_type;
  static_assert(is_sobol_coordinate<T>,
                "krng::fill: Sobol's coordinates are floats, doubles, uint32_t or uint64_t");
  static_assert(
      Kokkos::SpaceAccessibility<ExecutionSpace, typename Device::memory_space>::accessible,
      "krng::fill: the execution space cannot access the memory of the Sobol's table");
  const SobolTable table = sobol.impl_table();
  const auto [rows, start] = point_rows<ExecutionSpace>(view, table.dimensions, first);
  const auto count = static_cast<std::uint64_t>(rows.count());
  const Region region("krng::fill");
  if (count == 0) return;
  require(count - 1 <= ~start,
          "krng::fill: Sobol's sequence ends at point 2^64 - 1, and the View would pass that",
          start);
  SobolFill plan{table,           rows.data,       sizeof(T), is_real<T>,
                 rows.strides[0], rows.strides[1], start,     count};
  if constexpr (runs_on_host<ExecutionSpace>) {
    plan.divide(true);
    for_each_index("krng::fill::sobol", exec, plan.tiles,
                   WriteSobolTile{plan, sobol_kernel(simd_path())});
  } else {
    fill_sobol_on_device<ExecutionSpace, T>(exec, plan);
  }
}

template <class ExecutionSpace, class View>
void fill_points(const ExecutionSpace& exec, const View& view, const LatinHypercube& cube,
                 FirstPoint first) {
  using T = typename View::value_type;
  cube.impl_check_type<T>();
  const auto out = point_rows<ExecutionSpace>(view, cube.dimensions(), first);
  require(
      out.first <= cube.size() && view.extent(0) <= cube.size() - out.first,
      "krng::fill: the View would pass the last point of the LatinHypercube; its size is too small",
      cube.size());
  const Region region("krng::fill");
  launch_in_slices("krng::fill::hypercube", exec, out.rows.count() * out.rows.width(),
                   WriteHypercube<T>{out, cube});
}

}  // namespace detail

/// Fills a View with consecutive points of a Sobol sequence or a Latin hypercube, one point a row.
///
/// The call is `fill([exec,] view, points [, first])`. Element `view(i, d)` becomes coordinate `d`
/// of point `first + i`, in any layout. With `first`, each rank can write its own share of the
/// points. The call is asynchronous on the execution-space instance `exec`. It takes no step of any
/// source, since the points were fixed when they were constructed.
///
/// @requires The View has one column for each dimension, and may have rank 1 if there is only one.
/// Its elements are `float` or `double`; a Sobol also fills `uint32_t` or `uint64_t` with the
/// leading binary digits. `exec` can access the View's memory and a Sobol's table.
/// @cost It neither allocates nor fences. Each of a Sobol's values takes constant time, whereas
/// `point(i, d)` takes longer as `i` grows.
/// @fails It throws `std::invalid_argument` before the launch if the View has the wrong number of
/// columns or is not allocated, if `first` is negative, or if the View would pass the last point.
/// It also refuses `float` elements for a hypercube of more than 2^23 points.
///
/// ```cpp
/// const krng::Sobol<> sobol(3, krng::Source(42));
/// const Kokkos::View<double**> points("points", 1024, 3);
/// krng::fill(points, sobol);        // points 0 to 1023
/// krng::fill(points, sobol, 1024);  // the next 1024
/// ```
template <class ExecutionSpace, class View, class Points,
          detail::IfExecutionSpace<ExecutionSpace> = 0,
          std::enable_if_t<detail::is_points<Points>, int> = 0>
void fill(const ExecutionSpace& exec, const View& view, const Points& points,
          detail::FirstPoint first = 0) {
  detail::fill_points(exec, view, points, first);
}

/// Fills a View with points, on the default instance of the View's execution space.
template <class View, class Points, detail::IfKindOfView<View> = 0,
          std::enable_if_t<detail::is_points<Points>, int> = 0>
void fill(const View& view, const Points& points, detail::FirstPoint first = 0) {
  detail::fill_points(typename View::execution_space(), view, points, first);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
