// The running sums of weights, as integers, so that they do not depend on the order of addition.
//
// Each weight becomes a whole number of units, on a scale where the largest weight has from 2^62 to
// 2^63 of them. The units are added exactly in 128 bits, and only then is each running sum cut down
// to 63 bits. So the errors of cutting do not accumulate.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_CUMULATIVE_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_CUMULATIVE_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/weights/summary.hpp>
#include <krng/math/detail/elementary/exponentials.hpp>

namespace krng::detail {

struct alignas(16) WideSum {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  KOKKOS_FORCEINLINE_FUNCTION void add(const WideSum& other) {
    low += other.low;
    high += other.high + (low < other.low ? 1 : 0);
  }
};

/// Stores weight i as a whole number of units, and returns that number for the running sums.
template <class T>
struct CountUnits {
  Weights<T> weights;
  const WeightSummary* summary;
  std::uint64_t* units;

  KOKKOS_FORCEINLINE_FUNCTION WideSum operator()(std::int64_t i) const {
    const T x = weights[i];
    const std::uint64_t count = weights.is_above_zero(x) ? units_of(x) : 0;
    units[i] = count;
    return {count, 0};
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t units_of(T x) const {
    const T largest = from_ordered<T>(static_cast<BitsOf<T>>(summary->largest));
    if (!weights.are_logarithms) {
      const Scaled<T> parts = unpack(x);
      return to_units(parts.value, parts.exponent - unpack(largest).exponent);
    }
    const Real<double> difference = max(Real<double>(x) - largest, -50);
    const Scaled<double> power = unpack(elementary::exp_scaled(difference).in_range());
    return to_units(power.value, power.exponent);
  }

  /// floor(x 2^(62 + exponent)), for x in [1, 2) and an exponent that is not positive.
  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION static std::uint64_t to_units(Real<U> x, int exponent) {
    using F = Ieee<U>;
    const std::uint64_t digits = (x.bits() & F::fraction_mask) | (F::fraction_mask + 1);
    return digits << (62 - F::fraction_bits) >> (exponent > -63 ? -exponent : 63);
  }
};

/// Replaces a chunk's units with their running sums, shifted right so that the total is below 2^63.
struct AccumulateUnits {
  SumTree<WideSum> tree;
  std::uint64_t* units;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t chunk) const {
    const WideSum total = *tree.total();
    const int shift =
        64 - Kokkos::Experimental::countl_zero_builtin(total.high << 1 | total.low >> 63);
    WideSum sum = tree.before(chunk);
    for (std::int64_t i = tree.chunks().begin(chunk), end = tree.chunks().end(chunk); i < end;
         ++i) {
      sum.add({units[i], 0});
      units[i] = sum.high << 1 << (63 - shift) | sum.low >> shift;
    }
  }
};

}  // namespace krng::detail

#endif
