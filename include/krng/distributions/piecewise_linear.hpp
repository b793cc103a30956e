#ifndef KRNG_DISTRIBUTIONS_PIECEWISE_LINEAR_HPP
#define KRNG_DISTRIBUTIONS_PIECEWISE_LINEAR_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <initializer_list>
#include <krng/base/detail/region.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <krng/distributions/detail/table_transfer.hpp>
#include <krng/distributions/detail/triangle_sampler.hpp>
#include <krng/distributions/discrete.hpp>
#include <vector>

namespace krng {

/// The density that is in proportion to densities[i] at knots[i] and linear in between, from the
/// first knot up to but not including the last. A knot given twice makes a step.
///
/// The area over each interval is two triangles. An alias table picks one, and the square root of a
/// uniform gives the distance from its tip. It is made on the host and captured by kernels.
template <class T = double, class Device = Kokkos::DefaultExecutionSpace>
class PiecewiseLinear {
  static_assert(detail::is_real<T>, "krng::PiecewiseLinear<T>: T must be float or double");
  using List = std::initializer_list<double>;

 public:
  using execution_space = typename Device::execution_space;
  using memory_space = typename Device::memory_space;
  using result_type = T;
  using lanes_distribution = PiecewiseLinear;

  /// No table, to be assigned later.
  PiecewiseLinear() = default;

  /// Each argument is a View of rank 1 in any memory space, a vector, an array or a list. The knots
  /// are rounded to T. The constructor fences `exec`, and the table is then ready on every
  /// instance.
  template <class ExecutionSpace, class Knots = List, class Densities = List>
  PiecewiseLinear(const ExecutionSpace& exec, const Knots& knots, const Densities& densities) {
    const detail::Region region("krng::PiecewiseLinear");
    const std::vector<T> rounded = detail::to_host_vector<T>(exec, knots);
    triangles_ = Triangles::impl_from_table(
        exec, detail::make_triangle_table({rounded.begin(), rounded.end()},
                                          detail::to_host_vector<double>(exec, densities),
                                          detail::Ieee<T>::largest));
    knots_ = detail::to_view<memory_space>(exec, "krng::PiecewiseLinear::knots", rounded);
  }

  template <class Knots = List, class Densities = List>
  PiecewiseLinear(const Knots& knots, const Densities& densities)
      : PiecewiseLinear(execution_space(), knots, densities) {}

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
  using Triangles = Discrete<std::uint32_t, Device>;

  Triangles triangles_;
  Kokkos::View<const T*, memory_space> knots_;
};

}  // namespace krng

#endif
