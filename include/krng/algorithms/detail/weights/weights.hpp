// Lists of weights, as the kernels that check them and add them up see them. A kind of weights has:
//
//   list(k)              list k of several, as an object of the same kind
//   summary(begin, end)  what is known of those weights
//   fault(i)             the message for a weight that is bad
//   units(i, largest)    weight i as a whole number, given the `largest` of the list's summary
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_WEIGHTS_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_WEIGHTS_HPP

#include <cstdint>
#include <krng/algorithms/detail/runtime.hpp>
#include <krng/algorithms/detail/strided_rows.hpp>
#include <krng/algorithms/detail/weights/faults.hpp>
#include <krng/math/detail/elementary/exponentials.hpp>
#include <krng/math/detail/whole_range.hpp>

namespace krng::detail {

/// to_ordered encodes a real's bits as an unsigned integer that sorts as the real does, and
/// from_ordered decodes it.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION BitsOf<T> to_ordered(BitsOf<T> bits) {
  return bits >= Ieee<T>::sign_mask ? ~bits : bits | Ieee<T>::sign_mask;
}
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T from_ordered(BitsOf<T> word) {
  return real_from_bits<T>(word >= Ieee<T>::sign_mask ? word ^ Ieee<T>::sign_mask : ~word);
}

/// The size of a finite real, which is digits 2^exponent times a factor that is fixed for its type.
struct Digits {
  std::uint64_t digits;
  int exponent;

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static Digits of(BitsOf<T> bits) {
    const BitsOf<T> size = bits & ~Ieee<T>::sign_mask;
    const BitsOf<T> above_least = Kokkos::max<BitsOf<T>>(size >> Ieee<T>::fraction_bits, 1) - 1;
    return {size - (above_least << Ieee<T>::fraction_bits), static_cast<int>(above_least)};
  }

  /// Rounds down to units of which `top`, which is no smaller, has from 2^62 to 2^63.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t units(const Digits& top) const {
    const int room = Kokkos::Experimental::countl_zero_builtin(top.digits | 1) - 1;
    return digits << room >> Kokkos::min(top.exponent - exponent, 63);
  }
};

/// Weights of zero or more. They are classified by their bits, so that no compiler flag can change
/// which of them count as zero.
template <class T>
struct PlainWeights {
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T operator[](std::int64_t i) const {
    return rows(i, 0);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION PlainWeights list(std::int64_t k) const {
    return {{rows.data + k * list_stride, rows.extents, rows.strides}, list_stride};
  }

  /// Its `largest` is the bits of the largest weight.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION WeightSummary summary(std::int64_t begin,
                                                                  std::int64_t end) const {
    WeightSummary all;
    for (std::int64_t i = begin; i < end; ++i) {
      const BitsOf<T> bits = untrusted_bits((*this)[i]);
      all.add({bits == Ieee<T>::sign_mask ? 0 : bits, BitsOf<T>(bits << 1) != 0 ? 1 : 0});
    }
    if (all.largest < Ieee<T>::exponent_mask) return all;
    while (is_non_negative((*this)[begin])) ++begin;
    return {0, 0, begin};
  }

  [[nodiscard]] KOKKOS_FUNCTION const char* fault(std::int64_t i) const {
    if (is_nan((*this)[i])) return "krng: a weight is NaN";
    return has_sign_bit((*this)[i]) ? "krng: a weight is negative" : "krng: a weight is infinite";
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t units(std::int64_t i,
                                                                std::uint64_t largest) const {
    return Digits::of<T>(untrusted_bits((*this)[i]))
        .units(Digits::of<T>(static_cast<BitsOf<T>>(largest)));
  }

  Rows<const T, 1> rows;  // the first list
  std::int64_t list_stride;
};

/// One list of weights, or of their logarithms.
template <class T>
struct Weights : PlainWeights<T> {
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_above_zero(T x) const {
    return are_logarithms ? is_finite(x) : is_positive(x);
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Weights list(std::int64_t /*only*/) const {
    return *this;
  }

  /// For logarithms, its `largest` is as to_ordered gives it.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION WeightSummary summary(std::int64_t begin,
                                                                  std::int64_t end) const {
    if (!are_logarithms) return PlainWeights<T>::summary(begin, end);
    WeightSummary all;
    for (std::int64_t i = begin; i < end; ++i) {
      const BitsOf<T> bits = untrusted_bits((*this)[i]);
      const bool is_zero = bits == (Ieee<T>::sign_mask | Ieee<T>::exponent_mask);
      all.add(is_finite((*this)[i]) ? WeightSummary{to_ordered<T>(bits), 1}
                                    : WeightSummary{0, 0, is_zero ? INT64_MAX : i});
    }
    return all;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t units(std::int64_t i,
                                                                std::uint64_t largest) const {
    if (!are_logarithms) return PlainWeights<T>::units(i, largest);
    if (!is_finite((*this)[i])) return 0;
    const T top = from_ordered<T>(static_cast<BitsOf<T>>(largest));
    const Real<double> difference = max(Real<double>((*this)[i]) - top, -50);
    return Digits::of<double>(untrusted_bits(elementary::exp_scaled(difference).in_range()))
        .units(Digits::of<double>(power_of_two_bits<double, 0>));
  }

  bool are_logarithms;
};

}  // namespace krng::detail

#endif
