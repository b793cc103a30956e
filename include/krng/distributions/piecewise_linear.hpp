/// @file
/// A distribution whose density is given at some points and is linear between them.
#ifndef KRNG_DISTRIBUTIONS_PIECEWISE_LINEAR_HPP
#define KRNG_DISTRIBUTIONS_PIECEWISE_LINEAR_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <initializer_list>
#include <krng/base/detail/region.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/distributions/detail/table_transfer.hpp>
#include <krng/distributions/detail/triangle_sampler.hpp>
#include <krng/distributions/discrete.hpp>

namespace krng {

/// The distribution whose density is proportional to `densities[i]` at `knots[i]`, and linear
/// between the knots.
///
/// Values go from the first knot up to, but not including, the last. A knot that is given twice
/// makes a step in the density. Make the object on the host, and capture it in kernels or pass it
/// to `fill`. Its table is in the memory of `Device`, and copies share that table.
///
/// @requires `T` is `float` or `double`. There are from 2 to 2^30 knots, and as many densities. The
/// knots are finite and do not decrease, and the distance between neighbours fits `T`. The
/// densities are finite and not negative, and the area under them is not 0.
/// @cost The area over each interval is two triangles, and the constructor builds a Discrete of all
/// the triangles. A draw takes constant time: a 32-bit word picks a triangle, and `sqrt(u)` from
/// one more word gives the distance from its tip.
/// @fails The constructor throws `std::invalid_argument` for bad knots or densities. It is an error
/// to draw without a table, or from code that cannot access the table's memory.
///
/// ```cpp
/// const std::vector<double> energy = {1.0, 2.0, 5.0};
/// const std::vector<double> flux = {0.0, 3.0, 1.0};
/// const Kokkos::View<double*> samples("samples", 1000);
/// krng::fill(samples, krng::PiecewiseLinear<double>(energy, flux));
/// ```
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class PiecewiseLinear {
  static_assert(detail::is_real<T>, "krng::PiecewiseLinear<T>: T must be float or double");
  using List = std::initializer_list<double>;

 public:
  /// The execution space that a constructor uses if it is given no instance.
  using execution_space = typename Device::execution_space;
  /// The memory space that holds the table.
  using memory_space = typename Device::memory_space;
  using result_type = T;

  /// Makes an object with no table, to be assigned later. An object that was moved from is in the
  /// same state.
  PiecewiseLinear() = default;

  /// Builds the table. `knots` and `densities` are each a View of rank 1 in any memory space, a
  /// vector, an array or a braced list, and the knots are rounded to `T`. It fences `exec`, so the
  /// table is then ready for kernels on any instance.
  template <class ExecutionSpace, class Knots = List, class Densities = List>
  PiecewiseLinear(const ExecutionSpace& exec, const Knots& knots, const Densities& densities) {
    const detail::Region region("krng::PiecewiseLinear");
    const detail::TriangleTable<T> table(detail::to_host_vector<T>(exec, knots),
                                         detail::to_host_vector<double>(exec, densities));
    triangles_.impl_assign(exec, table.triangles);
    knots_ = detail::to_view<memory_space>(exec, "krng::PiecewiseLinear::knots", table.knots);
  }

  /// Builds the table from `knots` and `densities`, and fences the default instance of
  /// `execution_space`.
  template <class Knots = List, class Densities = List>
  PiecewiseLinear(const Knots& knots, const Densities& densities)
      : PiecewiseLinear(execution_space(), knots, densities) {}

  /// These return the parameters, which are in `memory_space`.
  [[nodiscard]] KOKKOS_FUNCTION const Kokkos::View<const T*, memory_space>& knots() const {
    return knots_;
  }
  [[nodiscard]] KOKKOS_FUNCTION const Kokkos::View<const double*, memory_space>& densities() const {
    return triangles_.weights();
  }

  /// Draws one value from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION T operator()(Engine&& engine) const {
    return impl_sampler()(engine);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::TriangleSampler<T> impl_sampler() const {
    return {triangles_.impl_sampler().rule, knots_.data()};
  }

  template <class ExecutionSpace>
  void impl_check_table() const {
    triangles_.template impl_check_table<ExecutionSpace>();
  }

 private:
  Discrete<std::uint32_t, Device> triangles_;
  Kokkos::View<const T*, memory_space> knots_;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
