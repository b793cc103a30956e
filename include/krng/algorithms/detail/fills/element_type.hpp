// The rule for the type of a fill's elements: it must hold every value unchanged.
//
// For reals the two types decide that, at compile time. For integers the distribution's bounds
// decide it, before the launch. A user's distribution may have no bounds, or wrong ones, so each
// of its values is checked as it is stored.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENT_TYPE_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_ELEMENT_TYPE_HPP

#include <complex>
#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/narrowing.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/bounds.hpp>
#include <krng/distributions/detail/sampler.hpp>
#include <krng/streams/generator.hpp>
#include <limits>
#include <type_traits>
#include <utility>

#ifndef KRNG_WITHOUT_KOKKOS
#include <Kokkos_Core.hpp>
#include <krng/distributions/detail/half_mapped.hpp>
#endif

namespace krng::detail {

/// The type of the numbers in an element.
template <class T, class = void>
struct NumberOf {
  using type = T;
};
template <class T>
struct NumberOf<T, std::enable_if_t<std::is_enum_v<T>>> : std::underlying_type<T> {};
template <class T>
struct NumberOf<std::complex<T>> : NumberOf<T> {};

/// The binary digits of a 16-bit real, and 0 for any other class.
template <class T, class = void>
inline constexpr int half_digits = 0;

#ifndef KRNG_WITHOUT_KOKKOS
template <class T>
struct NumberOf<Kokkos::complex<T>> : NumberOf<T> {};
template <class T>
inline constexpr int half_digits<T, std::enable_if_t<is_half<T>>> =
    std::is_same_v<T, Kokkos::Experimental::half_t> ? 11 : 8;
#endif

/// What the rule needs to know about a number type. A user's class or an Array has only a size.
struct NumberFormat {
  int size;
  int digits;  // 0 if it is not known
  bool is_signed;
  bool is_real;
};

template <class Element>
KOKKOS_FORCEINLINE_FUNCTION constexpr NumberFormat format_of() {
  using T = typename NumberOf<Element>::type;
  if constexpr (std::is_arithmetic_v<T>) {
    return {sizeof(T), std::numeric_limits<T>::digits, std::is_signed_v<T>,
            std::is_floating_point_v<T>};
  } else {
    return {sizeof(T), half_digits<T>, half_digits<T> != 0, half_digits<T> != 0};
  }
}

/// Whether Result is a real or complex type whose values T might round.
template <class Result, class T>
constexpr bool rounds_reals() {
  constexpr NumberFormat from = format_of<Result>();
  constexpr NumberFormat to = format_of<T>();
  if (to.digits == 0) return std::is_floating_point_v<Result> && to.size < from.size;
  // Of the two 16-bit types, one has more digits and the other the wider range.
  return from.is_real && !(to.is_real && (to.size > from.size ||
                                          (to.size == from.size && to.digits == from.digits)));
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr WholeRange whole_range_of() {
  constexpr NumberFormat format = format_of<T>();
  return whole_range<format.digits == 0 ? 64 : format.digits, format.is_signed, format.is_real>();
}

/// Whether Result is an integer type with values that T lacks.
template <class Result, class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool narrows_integers() {
  constexpr WholeRange from = whole_range_of<Result>();
  constexpr WholeRange to = whole_range_of<T>();
  return std::is_integral_v<Result> && sizeof(Result) <= 8 && format_of<T>().digits != 0 &&
         (from.lowest < to.lowest || from.highest > to.highest);
}

template <class Distribution, class T>
inline constexpr bool may_not_fit = narrows_integers<ResultOf<Distribution, Generator>, T>();

/// Whether T holds the integer x exactly. Beyond the range in which a real type holds every
/// integer, it still holds those that have few enough significant bits.
template <class T, class Int>
KOKKOS_FORCEINLINE_FUNCTION bool holds_integer(Int x) {
  constexpr NumberFormat format = format_of<T>();
  constexpr WholeRange range = whole_range_of<T>();
  if (range.contains(x)) return true;
  if (!format.is_real) return false;
  const auto bits = static_cast<std::uint64_t>(x);  // NOLINT(*-signed-char-misuse)
  const std::uint64_t size = x > 0 ? bits : 0 - bits;
  constexpr std::uint64_t largest = format.digits == 11 ? 65504 : UINT64_MAX;
  return size <= largest && size / (size & (0 - size)) <= range.highest;
}

/// Each throws std::invalid_argument, with the type's name and range.
[[noreturn, gnu::cold]] void throw_does_not_fit(NumberFormat type, WholeRange range,
                                                std::int64_t value);
[[noreturn, gnu::cold]] void throw_does_not_fit(NumberFormat type, WholeRange range,
                                                std::uint64_t value);

template <class T, class Int>
KOKKOS_FORCEINLINE_FUNCTION void require_to_fit(bool fits, [[maybe_unused]] Int value) {
  if (fits) return;
  using Wide [[maybe_unused]] =
      std::conditional_t<std::is_signed_v<Int>, std::int64_t, std::uint64_t>;
  KOKKOS_IF_ON_HOST((throw_does_not_fit(format_of<T>(), whole_range_of<T>(), Wide{value});))
  KOKKOS_IF_ON_DEVICE(
      (Target::abort("krng::fill: the distribution reaches values that the View's type lacks");))
}

template <class T, class Int>
KOKKOS_FORCEINLINE_FUNCTION void check_bounds(const Bounds<Int>& bounds) {
  constexpr WholeRange range = whole_range_of<T>();
  if (bounds.lo == bounds.hi && holds_integer<T>(bounds.lo)) return;
  require_to_fit<T>(range.contains(bounds.hi), bounds.hi);
  require_to_fit<T>(range.contains(bounds.lo), bounds.lo);
}

/// Refuses one of krng's distributions if its range includes a value that T cannot hold.
template <class T, class Distribution>
KOKKOS_FORCEINLINE_FUNCTION void check_reach([[maybe_unused]] const Distribution& distribution) {
  if constexpr (may_not_fit<Distribution, T> && has_sampler<Distribution>) {
    check_bounds<T>(distribution.impl_bounds());
  }
}

/// check_reach for per_element, from the parameters alone. This runs for every element, so it first
/// tries a rough bound, which nearly always spares it the square root of the tight one.
template <class T, class Distribution, class... Parameters>
[[gnu::always_inline]] inline void check_reach_of(
    [[maybe_unused]] const Parameters&... parameters) {
  if constexpr (may_not_fit<Distribution, T>) {
    constexpr auto highest = static_cast<double>(whole_range_of<T>().highest);
    if (Distribution::impl_parameters::rough_bound(parameters...) < highest) return;
    check_bounds<T>(Distribution(parameters...).impl_bounds());
  }
}

template <class Distribution, class = void>
inline constexpr bool declares_bounds = false;
template <class D>
inline constexpr bool declares_bounds<
    D, std::enable_if_t<std::is_integral_v<decltype(std::declval<const D&>().min())> &&
                        std::is_integral_v<decltype(std::declval<const D&>().max())>>> = true;

/// check_reach on the host, where it also checks a user's distribution that has min() and max(). As
/// in <random>, a bound at the limit of the result type means that no bound is known on that side.
template <class T, class Distribution>
void check_reach_on_host(const Distribution& distribution) {
  check_reach<T>(distribution);
  if constexpr (may_not_fit<Distribution, T> && declares_bounds<Distribution>) {
    using Limits = std::numeric_limits<ResultOf<Distribution, Generator>>;
    const auto known = [](decltype(Limits::max()) bound) {
      return bound == Limits::min() || bound == Limits::max() ? decltype(bound){0} : bound;
    };
    check_bounds<T>(
        Bounds<decltype(Limits::max())>{known(distribution.min()), known(distribution.max())});
  }
}

/// Converts a value to the element type. An integer from a user's distribution is checked first.
KRNG_MAY_CALL_HOST_CODE
template <class T, class Distribution, class Value>
KOKKOS_FORCEINLINE_FUNCTION T to_element(const Value& value) {
  if constexpr (may_not_fit<Distribution, T> && !has_sampler<Distribution>) {
    require_to_fit<T>(holds_integer<T>(value), value);
  }
  return static_cast<T>(value);
}

}  // namespace krng::detail

#endif
