#ifndef KRNG_DISTRIBUTIONS_GEOMETRIC_HPP
#define KRNG_DISTRIBUTIONS_GEOMETRIC_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/expm1.hpp>
#include <krng/math/detail/log1p.hpp>
#include <krng/math/detail/reach.hpp>
#include <krng/math/detail/unit_interval.hpp>

namespace krng {

/// The number of failures before the first success: P(k) = p (1 - p)^k, by inversion of a 64-bit
/// word. It reaches 45 / p, so p may be as small as 2.1e-8 for an int and 4.9e-18 for 64 bits.
///
/// Below p = 2^-28 one double would favour some values over their neighbours. The quotient and the
/// remainder of the value by 2^28 are independent, and each is then drawn from a word of its own.
template <class Int = int>
class Geometric {
  static_assert(detail::is_count_type<Int>,
                "krng::Geometric<Int>: Int must be an integer type of 16 to 64 bits");
  using X = detail::Exact<double>;
  static constexpr std::int64_t radix = std::int64_t{1} << 28;
  static constexpr double smallest_p =
      detail::exponential_reach<double> / static_cast<double>(detail::largest_count<Int>);

 public:
  using result_type = Int;
  using block_distribution = Geometric;
  static constexpr int values_per_block = 2;

  KOKKOS_FORCEINLINE_FUNCTION Geometric() : Geometric(0.5) {}

  KOKKOS_FORCEINLINE_FUNCTION explicit Geometric(double p) {
    detail::require(detail::is_positive(p) && X(p) <= 1,
                    "krng::Geometric: p must be above 0 and at most 1", p);
    detail::require(X(p) >= smallest_p,
                    "krng::Geometric: p is so small that a value could overflow Int", p);
    if (X(p) == 1) return;
    const X log_failure = log1p(-X(p));
    scale_ = (1 / log_failure).value();
    if (sizeof(Int) == 8 && X(p) < 1.0 / radix) span_ = expm1(log_failure * radix).value();
  }

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Int operator()(Engine&& engine) const {
    return values<1, 1>(engine)[0];
  }

  /// Takes a whole block, whatever N, so that remainders come from the same words.
  template <int N, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Int, N> block(Engine& engine) const {
    return values<N, values_per_block>(engine);
  }

 private:
  template <int N, int taken, class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Int, N> values(Engine& engine) const {
    const auto words = detail::next_bits<std::uint64_t, taken>(engine);
    Kokkos::Array<Int, N> result{};
    KRNG_UNROLL
    for (int i = 0; i < N; ++i) {
      result[i] = static_cast<Int>(whole_part(log(detail::unit_tail<double>(words[i]))));
    }
    if constexpr (sizeof(Int) == 8) {
      if (X(span_) == 0) return result;
      const auto more = detail::next_bits<std::uint64_t, taken>(engine);
      KRNG_UNROLL
      for (int i = 0; i < N; ++i) result[i] = result[i] / radix * radix + remainder(more[i]);
    }
    return result;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::int64_t whole_part(X log_of_tail) const {
    return static_cast<std::int64_t>((log_of_tail * scale_).value());
  }

  /// The same law, cut off at the radix.
  [[nodiscard]] KOKKOS_FUNCTION Int remainder(std::uint64_t word) const {
    const std::int64_t k = whole_part(log1p(detail::unit_open<double>(word) * span_));
    return static_cast<Int>(k < radix ? k : radix - 1);
  }

  double scale_ = 0;  // 1 / log(1 - p)
  double span_ = 0;   // (1 - p)^radix - 1 if the value is drawn in two parts, else 0
};

}  // namespace krng

#endif
