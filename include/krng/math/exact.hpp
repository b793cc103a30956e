#ifndef KRNG_MATH_EXACT_HPP
#define KRNG_MATH_EXACT_HPP

#include <Kokkos_Macros.hpp>
#include <krng/math/detail/exact.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <krng/math/functions.hpp>
#include <type_traits>

namespace krng {

/// A float or a double whose every operation is one IEEE rounding to nearest. No backend and no
/// compiler flag can fuse, reorder or approximate it, so a formula gives the same bits everywhere.
///
/// Plain numbers convert to it, so `2 * x + 0.5` is two exact operations, and `value()` leads back
/// out. It has the size of T and is trivially copyable. It has every function that krng::math
/// has for plain numbers, called without a prefix: `exp(-x)`.
///
/// The operators, the comparisons and fma are the processor's own. With -ffast-math or
/// --use_fast_math they read and write a subnormal number as zero, and may compare a NaN wrongly.
template <class T>
class Exact {
  static_assert(detail::is_real<T>, "krng::Exact<T>: T must be float or double");

 public:
  using value_type = T;

  /// Like a plain T, `Exact<T> x;` has no value yet, and `Exact<T>{}` is zero.
  Exact() = default;

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION Exact(Number x)  // NOLINT(google-explicit-constructor)
      : value_(detail::Exact<T>(x).value()) {}

  /// From float to double or back.
  template <class Other>
  KOKKOS_FORCEINLINE_FUNCTION explicit Exact(Exact<Other> x) : Exact(x.value_) {}

  /// Every NaN comes out with the same bits.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T value() const { return detail::canonical(value_); }

  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator+(Exact a, Exact b) { return a.get() + b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator-(Exact a, Exact b) { return a.get() - b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator*(Exact a, Exact b) { return a.get() * b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator/(Exact a, Exact b) { return a.get() / b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator-(Exact a) {
    return flip_sign(a.get(), detail::Ieee<T>::sign_mask);
  }
  friend KOKKOS_FORCEINLINE_FUNCTION Exact operator+(Exact a) { return a; }

  KOKKOS_FORCEINLINE_FUNCTION Exact& operator+=(Exact b) { return *this = *this + b; }
  KOKKOS_FORCEINLINE_FUNCTION Exact& operator-=(Exact b) { return *this = *this - b; }
  KOKKOS_FORCEINLINE_FUNCTION Exact& operator*=(Exact b) { return *this = *this * b; }
  KOKKOS_FORCEINLINE_FUNCTION Exact& operator/=(Exact b) { return *this = *this / b; }

  friend KOKKOS_FORCEINLINE_FUNCTION bool operator==(Exact a, Exact b) {
    return a.get() == b.get();
  }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator!=(Exact a, Exact b) {
    return a.get() != b.get();
  }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator<(Exact a, Exact b) { return a.get() < b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator<=(Exact a, Exact b) {
    return a.get() <= b.get();
  }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator>(Exact a, Exact b) { return a.get() > b.get(); }
  friend KOKKOS_FORCEINLINE_FUNCTION bool operator>=(Exact a, Exact b) {
    return a.get() >= b.get();
  }

  friend KOKKOS_FORCEINLINE_FUNCTION Exact fma(Exact a, Exact b, Exact c) {
    return fma(a.get(), b.get(), c.get());
  }

#define KRNG_OF_ONE(name) \
  friend KOKKOS_FORCEINLINE_FUNCTION Exact name(Exact x) { return math::name(x.value_); }
#define KRNG_OF_TWO(name)                                           \
  friend KOKKOS_FORCEINLINE_FUNCTION Exact name(Exact a, Exact b) { \
    return math::name(a.value_, b.value_);                          \
  }
  KRNG_FOR_EACH_FUNCTION(KRNG_OF_ONE, KRNG_OF_TWO)
#undef KRNG_OF_ONE
#undef KRNG_OF_TWO

  friend KOKKOS_FORCEINLINE_FUNCTION math::SinCos<Exact> sincos(Exact x) {
    const auto [sine, cosine] = math::sincos(x.value_);
    return {sine, cosine};
  }
  friend KOKKOS_FORCEINLINE_FUNCTION void sincos(Exact x, Exact* sine, Exact* cosine) {
    math::sincos(x.value_, &sine->value_, &cosine->value_);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T impl_value() const { return value_; }

 private:
  template <class Other>
  friend class Exact;

  KOKKOS_FORCEINLINE_FUNCTION Exact(detail::Exact<T> x)  // NOLINT(google-explicit-constructor)
      : value_(x.value()) {}
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::Exact<T> get() const {
    return detail::Exact<T>::wrap(value_);
  }

  T value_;
};

}  // namespace krng

#endif
