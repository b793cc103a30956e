#ifndef KRNG_DISTRIBUTIONS_ON_CIRCLE_HPP
#define KRNG_DISTRIBUTIONS_ON_CIRCLE_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/sincos.hpp>

namespace krng {

/// A uniform direction in the plane, from one word. Neither coordinate is ever 0.
template <class T = double>
class OnCircle {
  static_assert(detail::is_real<T>, "krng::OnCircle<T>: T must be float or double");
  using X = detail::Exact<T>;

 public:
  using result_type = Kokkos::Array<T, 2>;

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()(Engine&& engine) const {
    const auto w = detail::next_word<detail::BitsOf<T>>(engine);
    const detail::Pair<X> point = detail::on_half_circle<T>(w);
    return {{flip_sign(point.first, w).value(), flip_sign(point.second, w).value()}};
  }
};

}  // namespace krng

#endif
