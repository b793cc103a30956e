// detail::Real<T, Lanes> is a float or double whose every operation is one IEEE rounding, on any
// backend and under any flags. All arithmetic that feeds a draw is done in this type. The public
// krng::Exact<T> is built on its one-lane form.
#ifndef KRNG_MATH_DETAIL_REAL_HPP
#define KRNG_MATH_DETAIL_REAL_HPP

#include <krng/base/detail/bits.hpp>
#include <krng/base/detail/lanes.hpp>

namespace krng::detail {

/// Holds a T in each lane. Literals and plain values convert to it, so `2 * x + 0.5` is two exact
/// operations, and `value()` returns the plain contents. A comparison gives a Mask, which for one
/// lane is a bool.
template <class T, class Lanes = OneLane>
class Real {
 public:
  using value_type = T;
  using lanes_type = Lanes;
  using Register = typename Lanes::template Register<T>;
  using Bits = typename Lanes::template Bits<T>;
  using Mask = typename Lanes::template Mask<T>;
  /// The bits of a real on their way into another real. Unlike Bits, it has only + - & ^ << >> and
  /// bit_cast.
#ifdef KRNG_HAS_HOST_PATTERNS
  using Pattern = std::conditional_t<Lanes::count == 1, HostPattern<T>, Bits>;
#else
  using Pattern = Bits;
#endif

  Real() = default;

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  KRNG_FORCEINLINE Real(Number x)  // NOLINT(google-explicit-constructor)
      : value_(Lanes::broadcast(static_cast<T>(x))) {}

#ifdef KRNG_IF_CONSTANT
  /// This overload is chosen for a constant. A constant is the same in all threads, so the target
  /// has a cheaper way to hide it from the optimiser.
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  KRNG_FORCEINLINE Real(Number x) KRNG_IF_CONSTANT(x)
      : value_(Lanes::hide_constant(static_cast<T>(x))) {}
#endif

  /// With several lanes, these convert from a Register, and from a one-lane Real, which is copied
  /// to every lane.
  template <class R, std::enable_if_t<(Lanes::count > 1) && std::is_same_v<R, Register>, int> = 0>
  KRNG_FORCEINLINE Real(const R& x) : value_(x) {}  // NOLINT(google-explicit-constructor)
  template <class One, std::enable_if_t<(Lanes::count > One::count), int> = 0>
  KRNG_FORCEINLINE Real(Real<T, One> x)  // NOLINT(google-explicit-constructor)
      : value_(Lanes::broadcast(x.value())) {}

  /// From float to double or back.
  template <class Other>
  KRNG_FORCEINLINE explicit Real(Real<Other, Lanes> x)
      : value_(Lanes::template convert<T>(x.value())) {}

  /// Wraps the result of an operation of Lanes, which is already hidden from the optimiser.
  KRNG_FORCEINLINE static Real wrap(Register x) {
    Real result;
    result.value_ = x;
    return result;
  }
  KRNG_FORCEINLINE static Real from_bits(Bits bits) {
    return wrap(Lanes::hide(bit_cast<Register>(bits)));
  }
  KRNG_FORCEINLINE static Real from_pattern(Pattern pattern) {
    return wrap(Lanes::hide(bit_cast<Register>(pattern)));
  }
  /// The nearest T to a word read as an unsigned integer.
  KRNG_FORCEINLINE static Real from_unsigned(Bits w) { return wrap(Lanes::from_unsigned(w)); }
  /// The nearest T to a word read as a two's complement integer.
  KRNG_FORCEINLINE static Real from_signed(Bits w) { return wrap(Lanes::from_signed(w)); }

  [[nodiscard]] KRNG_FORCEINLINE Register value() const { return value_; }
  [[nodiscard]] KRNG_FORCEINLINE Bits bits() const { return bit_cast<Bits>(value_); }
  [[nodiscard]] KRNG_FORCEINLINE Pattern pattern() const { return bit_cast<Pattern>(value_); }

  friend KRNG_FORCEINLINE Real operator+(Real a, Real b) {
    return wrap(Lanes::add(a.value_, b.value_));
  }
  friend KRNG_FORCEINLINE Real operator-(Real a, Real b) {
    return wrap(Lanes::sub(a.value_, b.value_));
  }
  friend KRNG_FORCEINLINE Real operator*(Real a, Real b) {
    return wrap(Lanes::mul(a.value_, b.value_));
  }
  friend KRNG_FORCEINLINE Real operator/(Real a, Real b) {
    return wrap(Lanes::div(a.value_, b.value_));
  }
  friend KRNG_FORCEINLINE Real operator-(Real a) { return wrap(Lanes::hide(-a.value_)); }

  KRNG_FORCEINLINE Real& operator+=(Real b) { return *this = *this + b; }
  KRNG_FORCEINLINE Real& operator-=(Real b) { return *this = *this - b; }
  KRNG_FORCEINLINE Real& operator*=(Real b) { return *this = *this * b; }
  KRNG_FORCEINLINE Real& operator/=(Real b) { return *this = *this / b; }

  /// a * b + c with one rounding.
  friend KRNG_FORCEINLINE Real fma(Real a, Real b, Real c) {
    return wrap(Lanes::fma(a.value_, b.value_, c.value_));
  }
  /// x * power_of_two, where the product needs no rounding. CUDA may fuse it with the user's next
  /// addition, which for such a product gives the same result.
  friend KRNG_FORCEINLINE Real scaled(Real x, Real power_of_two) {
    return wrap(Lanes::fusable_mul(x.value_, power_of_two.value_));
  }
  friend KRNG_FORCEINLINE Real sqrt(Real x) { return wrap(Lanes::sqrt(x.value_)); }
  /// Gives the value of sqrt for x in [2^-70, 2^100], and is faster on a GPU. The last step rounds
  /// by a remainder. For a smaller x that remainder could be subnormal, and a GPU might flush it.
  friend KRNG_FORCEINLINE Real sqrt_in_range(Real x) {
    return wrap(Lanes::sqrt_in_range(x.value_));
  }
  friend KRNG_FORCEINLINE Real abs(Real x) {
    return from_pattern(x.pattern() & ~Ieee<T>::sign_mask);
  }

  // Given +0 and -0, min and max may return either, depending on the backend and the flags.
  friend KRNG_FORCEINLINE Real min(Real a, Real b) { return wrap(Lanes::min(a.value_, b.value_)); }
  friend KRNG_FORCEINLINE Real max(Real a, Real b) { return wrap(Lanes::max(a.value_, b.value_)); }

  friend KRNG_FORCEINLINE Mask operator<(Real a, Real b) { return a.value_ < b.value_; }
  friend KRNG_FORCEINLINE Mask operator>(Real a, Real b) { return a.value_ > b.value_; }
  friend KRNG_FORCEINLINE Mask operator<=(Real a, Real b) { return a.value_ <= b.value_; }
  friend KRNG_FORCEINLINE Mask operator>=(Real a, Real b) { return a.value_ >= b.value_; }
  friend KRNG_FORCEINLINE Mask operator==(Real a, Real b) { return a.value_ == b.value_; }
  friend KRNG_FORCEINLINE Mask operator!=(Real a, Real b) { return a.value_ != b.value_; }

  /// `condition ? a : b` in each lane, with no branch.
  friend KRNG_FORCEINLINE Real select(Mask condition, Real a, Real b) {
    return wrap(Lanes::select(condition, a.value_, b.value_));
  }

  /// Like select, but a single lane may branch, which suits a condition that is easy to predict.
  friend KRNG_FORCEINLINE Real choose(Mask condition, Real a, Real b) {
    return wrap(Lanes::choose(condition, a.value_, b.value_));
  }

  /// x, negated if the top bit of w is set.
  friend KRNG_FORCEINLINE Real flip_sign(Real x, Bits w) {
    return from_pattern(x.pattern() ^ (w & Ieee<T>::sign_mask));
  }

  template <int bit>
  KRNG_FORCEINLINE static void swap_if_set(Bits w, Real& a, Real& b) {
    Lanes::template swap_if_set<bit>(w, a.value_, b.value_);
  }

 private:
  Register value_;
};

/// The storage for a T in each lane, such as a parameter of a sampler. For one lane it is T itself.
template <class T, class Lanes>
using InEach = typename Lanes::template Register<T>;

/// Two results of one computation.
template <class X>
struct Pair {
  X first;
  X second;
};

}  // namespace krng::detail

#endif
