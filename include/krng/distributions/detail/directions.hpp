// What the distributions of directions about an axis share.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_DIRECTIONS_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_DIRECTIONS_HPP

#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/math/detail/real.hpp>
#include <krng/math/detail/sincos.hpp>
#include <krng/math/detail/underflow.hpp>

namespace krng::detail {

/// The scalar product, in the real type X, of two arrays of three.
template <class X, class A, class B>
KOKKOS_FORCEINLINE_FUNCTION X dot(const A& a, const B& b) {
  return fma(X(a[0]), b[0], fma(X(a[1]), b[1], X(a[2]) * b[2]));
}

/// A unit vector, and the directions around it.
template <class T>
class Axis {
  using X = Real<T>;

 public:
  /// Scales a vector to length 1. The message is for one that is 0 or is not finite.
  KOKKOS_FORCEINLINE_FUNCTION Axis(T x, T y, T z, const char* message) : unit_{{x, y, z}} {
    KRNG_UNROLL
    for (int d = 0; d < 3; ++d) require(is_finite(unit_[d]), message, unit_[d]);
    const X square = dot<X>(unit_, unit_);
    if (abs(square - 1) < (Ieee<T>::is_float ? 0x1p-13 : 0x1p-27)) {
      scale(fma(square, -0.5, 1.5));  // one step of Newton's method is enough
    } else {
      const X largest = flush(max(max(abs(X(x)), abs(X(y))), abs(X(z))));
      require(largest > 0, message, largest.value());
      // A power of two first brings the largest component into [2, 4).
      scale(X::from_bits(~largest.bits() & Ieee<T>::exponent_mask));
      scale(1 / sqrt_in_range(dot<X>(unit_, unit_)));
    }
    share_ = (1 / (1 + abs(X(unit_[2])))).value();
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Kokkos::Array<T, 3>& unit() const {
    return unit_;
  }

  /// The direction at this angle to the axis, with the azimuth that a word gives.
  ///
  /// It is made about the nearer pole, and then turned with that pole onto the axis. The only
  /// divisor is at least 1, so no axis is special: T. Duff and others, "Building an orthonormal
  /// basis, revisited", Journal of Computer Graphics Techniques 6(1), 2017.
  template <class Y>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<typename Y::Register, 3> around(
      Y cosine, Y sine, typename Y::Bits word) const {
    const auto point = on_half_circle<T, typename Y::lanes_type>(word);
    const Y radius = flip_sign(sine, word);
    const Y p = radius * point.first;
    const Y q = radius * point.second;
    const Y lean = fma(p, unit_[0], q * unit_[1]);
    const Y along = fma(-lean, share_, cosine);
    const X away = flip_sign(X(-1), X(unit_[2]).bits());
    return {{fma(along, unit_[0], p).value(), fma(along, unit_[1], q).value(),
             fma(cosine, unit_[2], lean * away).value()}};
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION void scale(X factor) {
    KRNG_UNROLL
    for (int d = 0; d < 3; ++d) unit_[d] = (factor * unit_[d]).value();
  }

  Kokkos::Array<T, 3> unit_;
  T share_;  // 1 / (1 + |z|)
};

}  // namespace krng::detail

#endif
