/// @file
/// Rounding up or down at random, without bias.
#ifndef KRNG_DISTRIBUTIONS_ROUND_RANDOMLY_HPP
#define KRNG_DISTRIBUTIONS_ROUND_RANDOMLY_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/narrowing.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/bernoulli.hpp>
#include <krng/math/detail/whole_range.hpp>
#include <type_traits>

namespace krng {

/// Returns the whole number below `x` or the one above it, with such chances that the mean is
/// exactly `x`. Use it to turn an expected number of particles or collisions into a count.
///
/// It rounds `abs(x)` down, adds 1 if `Bernoulli` of the fraction is true, and gives the result the
/// sign of `x`.
///
/// @requires `Int` is an integer type, which holds both of the whole numbers. `x` may be an
/// `Exact`.
/// @cost One 32-bit word, also if `x` is whole. Once in 2^32 times it needs more.
/// @fails It is an error if `x` is a NaN or is out of range.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const int count = krng::round_randomly(2.25, gen);  // 3 once in four times
/// assert(count == 2 || count == 3);
/// ```
template <class Int = int, class Number, class Engine>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Int round_randomly(Number x, Engine&& engine) {
  static_assert(std::is_integral_v<Int> && !std::is_same_v<Int, bool> && sizeof(Int) <= 8,
                "krng::round_randomly<Int>: Int must be an integer type of 8 to 64 bits");
  using X = detail::Real<double>;
  constexpr const char* message =
      "krng::round_randomly: x must be within the range of the result's type";
  constexpr detail::WholeRange range = detail::range_of_integer<Int>();
  const auto given = static_cast<double>(x);
  detail::require(detail::magnitude_bits(given) < detail::power_of_two_bits<double, 64>, message,
                  given);
  const X size = abs(X(given));
  const auto whole = static_cast<std::uint64_t>(size.value());
  const X fraction = size - X::from_unsigned(whole);
  const bool is_negative = detail::has_sign_bit(given);
  const std::uint64_t most =
      is_negative ? 0 - static_cast<std::uint64_t>(range.lowest) : range.highest;
  detail::require(whole + (fraction > 0 ? 1 : 0) <= most, message, given);
  const std::uint64_t rounded = whole + (Bernoulli(fraction.value())(engine) ? 1 : 0);
  return static_cast<Int>(is_negative ? 0 - rounded : rounded);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
