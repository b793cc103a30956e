/// @file
/// A weighted choice with no table.
#ifndef KRNG_DISTRIBUTIONS_WEIGHTED_INDEX_HPP
#define KRNG_DISTRIBUTIONS_WEIGHTED_INDEX_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/unit_interval.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <type_traits>

namespace krng {
namespace detail {

/// Returns the index whose share of the running sums of weight(i) holds the point u.
template <class Weight>
KOKKOS_FORCEINLINE_FUNCTION int index_at(Real<double> u, Real<double> total, int count,
                                         const Weight& weight) {
  const Real<double> level = u * total;
  Real<double> sum = 0;
  int index = 0;
  for (int i = 0; i < count - 1; ++i) {
    sum += weight(i);
    index += sum <= level ? 1 : 0;
  }
  return index;
}

/// The same for weights that are bad, or that are so large or small that a sum could overflow or
/// be flushed to zero. They are scaled by a power of two first.
template <class Weight>
KOKKOS_FORCEINLINE_FUNCTION int index_at_any_scale(Real<double> u, int count, const Weight& given) {
  int top = INT32_MIN;
  for (int i = 0; i < count; ++i) {
    const auto x = given(i);
    require(is_non_negative(x), "krng::weighted_index: weights must be finite and not negative", x);
    if (magnitude_bits(x) != 0 && unpack(x).exponent > top) top = unpack(x).exponent;
  }
  require(top != INT32_MIN, "krng::weighted_index: a weight must be above zero");
  const auto weight = [&](int i) -> Real<double> {
    if (magnitude_bits(given(i)) == 0) return 0;
    const auto [value, exponent] = unpack(given(i));
    return exponent - top < -900 ? 0
                                 : Scaled<double>{Real<double>(value), exponent - top}.in_range();
  };
  Real<double> total = 0;
  for (int i = 0; i < count; ++i) total += weight(i);
  return index_at(u, total, count, weight);
}

}  // namespace detail

/// Returns the index `i` below `count` with the probability `weights[i] / sum`, and builds no
/// table. Use it in a kernel that has just computed a few weights, as for choosing a reaction.
///
/// The weights may have any scale, and a weight of zero is never chosen. They are added in order
/// in `double`, so each probability is right to within about `count` times 2^-53.
///
/// @requires `weights[i]` is a number or an `Exact`, as for a pointer, an array or a View of rank
/// 1. The weights are finite, not negative and not all 0.
/// @cost One 64-bit word, and two passes over the weights, with no branch on them. For many draws
/// from the same weights, use Discrete or DiscreteTables.
/// @fails Bad weights are an error, and so is a count that is not positive.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const double cross_sections[] = {4.2, 0.0, 1.3};  // elastic, fission and capture
/// assert(krng::weighted_index(cross_sections, gen) != 1);
/// assert(krng::weighted_index(cross_sections, 2, gen) == 0);
/// ```
template <class Weights, class Count, class Engine>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION int weighted_index(const Weights& weights, Count count,
                                                             Engine&& engine) {
  static_assert(std::is_integral_v<Count>, "krng::weighted_index: the count must be an integer");
  detail::require(count > 0 && static_cast<std::uint64_t>(count) <= INT32_MAX,
                  "krng::weighted_index: there must be from 1 to 2^31 - 1 weights", count);
  using Given = detail::Plain<decltype(weights[0])>;
  using T = std::conditional_t<std::is_same_v<Given, float>, float, double>;
  using X = detail::Real<double>;
  const auto given = [&](int i) { return static_cast<T>(detail::plain(weights[i])); };
  const auto weight = [&](int i) { return X(detail::Real<T>(given(i))); };

  const int n = static_cast<int>(count);
  const X u = detail::unit_tail<double>(detail::next_word<std::uint64_t>(engine));
  X total = 0;
  bool are_moderate = true;
  for (int i = 0; i < n; ++i) {
    are_moderate &= detail::is_moderate(given(i));
    total += weight(i);
  }
  if (!are_moderate || total == 0) return detail::index_at_any_scale(u, n, given);
  return detail::index_at(u, total, n, weight);
}

/// Chooses among all the weights of an array, a `Kokkos::Array` or a View of rank 1. For a
/// container of the standard library, which nvcc allows only in host functions, pass its `data()`
/// and a count.
template <class Weights, class Engine>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION int weighted_index(const Weights& weights,
                                                             Engine&& engine) {
  if constexpr (std::is_array_v<Weights>) {
    return krng::weighted_index(weights, std::extent_v<Weights>, engine);
  } else {
    return krng::weighted_index(weights, weights.size(), engine);
  }
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
