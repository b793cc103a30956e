// Piecewise linear densities as lists of weights; see weights.hpp.
#ifndef KRNG_ALGORITHMS_DETAIL_WEIGHTS_TRIANGLES_HPP
#define KRNG_ALGORITHMS_DETAIL_WEIGHTS_TRIANGLES_HPP

#include <cstdint>
#include <krng/algorithms/detail/runtime.hpp>
#include <krng/algorithms/detail/weights/weights.hpp>
#include <krng/distributions/detail/triangle_area.hpp>

namespace krng::detail {

/// The weights are the areas of the triangles of in_triangle.
template <class T, class Density>
struct TriangleWeights {
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION TriangleWeights list(std::int64_t k) const {
    return {knots.list(k), densities.list(k)};
  }

  /// Its `largest` is the largest exponent of an area.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION WeightSummary summary(std::int64_t begin,
                                                                  std::int64_t end) const {
    int top = 0;
    for (std::int64_t i = begin; i < end; ++i) {
      if (!is_ordinary(i) && fault(i) != nullptr) return {0, 0, i};
      top = Kokkos::max(top, area(i).exponent);
    }
    return {static_cast<std::uint64_t>(top)};
  }

  /// Returns null for a good triangle.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const char* fault(std::int64_t i) const {
    if (!is_non_negative(height(i))) {
      if (is_nan(height(i))) return "krng: a density is NaN";
      return has_sign_bit(height(i)) ? "krng: a density is negative"
                                     : "krng: a density is infinite";
    }
    if (!is_finite(knots[i >> 1]) || !is_finite(knots[(i >> 1) + 1])) {
      return "krng: a knot is not finite";
    }
    if (flush(width(i)) < 0) return "krng: the knots decrease";
    return is_finite(width(i).value()) ? nullptr : "krng: the distance of two knots overflows";
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t units(std::int64_t i,
                                                                std::uint64_t largest) const {
    return area(i).units({Ieee<double>::fraction_mask + 1, static_cast<int>(largest)});
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Real<T> width(std::int64_t i) const {
    return Real<T>(knots[(i >> 1) + 1]) - knots[i >> 1];
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Density height(std::int64_t i) const {
    return densities[(i + 1) >> 1];
  }

  /// Whether the triangle is good, and a plain product gives its area.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool is_ordinary(std::int64_t i) const {
    return is_moderate(width(i).value()) && is_moderate(height(i));
  }

  /// An area of zero has no digits and the exponent 0, which is below all others.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Digits area(std::int64_t i) const {
    const Scaled<double> product =
        is_ordinary(i)
            ? Scaled<double>{Real<double>(width(i)) * Real<double>(Real<Density>(height(i))), 0}
            : triangle_area(width(i), height(i));
    const Digits own = Digits::of<double>(product.value.bits());
    if (own.digits == 0 || product.exponent == no_area) return {0, 0};
    return {own.digits, own.exponent + product.exponent - no_area};
  }

  PlainWeights<T> knots;
  PlainWeights<Density> densities;
};

}  // namespace krng::detail

#endif
