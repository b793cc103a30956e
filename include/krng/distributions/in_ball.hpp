#ifndef KRNG_DISTRIBUTIONS_IN_BALL_HPP
#define KRNG_DISTRIBUTIONS_IN_BALL_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <krng/distributions/detail/lockstep.hpp>
#include <krng/distributions/on_circle.hpp>
#include <krng/distributions/on_sphere.hpp>
#include <krng/math/detail/exp.hpp>
#include <krng/math/detail/log.hpp>
#include <type_traits>

namespace krng {

/// A uniform point strictly inside the unit ball, or for N = 2 the unit disc: a direction, and one
/// more word for the radius u^(1/N).
template <class T = double, std::size_t N = 3>
class InBall {
  static_assert(detail::is_real<T>, "krng::InBall<T, N>: T must be float or double");
  static_assert(N == 2 || N == 3, "krng::InBall<T, N>: N must be 2 or 3");

 public:
  using result_type = Kokkos::Array<T, N>;
  using lanes_distribution = InBall;
  using value_type = T;
  static constexpr const char* impl_name = N == 2 ? "InDisc" : "InBall";

  template <class Engine>
  KRNG_SAMPLER_FUNCTION Kokkos::Array<detail::Drawn<T, Engine>, N> operator()(
      Engine&& engine) const {
    using Lanes = detail::LanesOf<Engine>;
    using Y = detail::Exact<T, Lanes>;
    // Rounding cannot lengthen a direction by as much as this shortens it.
    constexpr double largest_radius = 1 - (detail::Ieee<T>::is_float ? 0x1p-20 : 0x1p-49);
    auto point = std::conditional_t<N == 2, OnCircle<T>, OnSphere<T>>{}(engine);
    const Y u = detail::unit_tail<T, Lanes>(detail::next_word<detail::BitsOf<T>>(engine));
    const Y root = N == 2 ? sqrt_in_range(u) : exp_in_range(log(u) * (1.0 / 3));
    const Y radius = min(root, largest_radius);
    for (std::size_t i = 0; i < N; ++i) point[i] = (radius * point[i]).value();
    return point;
  }

  [[nodiscard]] KOKKOS_FUNCTION const InBall& impl_sampler() const { return *this; }
};

}  // namespace krng

#endif
