// Tells the bytes of a type that hold its value from its padding, at compile time.
#ifndef KRNG_ALGORITHMS_DETAIL_ELEMENT_BYTES_HPP
#define KRNG_ALGORITHMS_DETAIL_ELEMENT_BYTES_HPP

#include <Kokkos_Core.hpp>
#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/math/exact.hpp>
#include <limits>
#include <type_traits>
#include <utility>

namespace krng::detail {

template <class T, class = void>
inline constexpr bool is_legible = false;
template <class T, std::size_t k, class = void>
inline constexpr bool has_byte = false;

#if defined(__clang__) || __GNUC__ >= 11
#define KRNG_FINDS_PADDING

template <class T>
struct BytesOf {
  unsigned char at[sizeof(T)];
};

/// A constant expression may not read padding, nor make a member from it. So `has_byte` is true
/// just for the bytes of a value, and `is_legible` is false for a type that cannot be told apart in
/// this way: one with a bit-field, a pointer or a union, or with no constexpr constructor.
template <class T>
constexpr BytesOf<T> bytes_of_zero() {
  return __builtin_bit_cast(BytesOf<T>, __builtin_bit_cast(T, BytesOf<T>{}));
}

template <class T>
constexpr bool is_made_again() {
  [[maybe_unused]] const T again = __builtin_bit_cast(T, bytes_of_zero<T>());
  return true;
}

template <class T>
inline constexpr bool is_legible<T, std::enable_if_t<is_made_again<T>()>> = true;
template <class T, std::size_t k>
inline constexpr bool has_byte<T, k, std::enable_if_t<bytes_of_zero<T>().at[k] == 0>> = true;
#endif

/// Whether T is known to have no padding, without a look at each byte.
template <class T>
inline constexpr bool is_solid =
    std::is_arithmetic_v<T> || std::is_enum_v<T> ||
    (std::is_class_v<T> && std::has_unique_object_representations_v<T>) ||
    std::is_same_v<T, Kokkos::Experimental::half_t> ||
    std::is_same_v<T, Kokkos::Experimental::bhalf_t>;
template <class T>
inline constexpr bool is_solid<Kokkos::complex<T>> = is_solid<T>;
template <class T>
inline constexpr bool is_solid<Exact<T>> = true;
template <class T, std::size_t N>
inline constexpr bool is_solid<Kokkos::Array<T, N>> = is_solid<T>;
template <>
inline constexpr bool is_solid<long double> = std::numeric_limits<long double>::digits != 64;

#ifndef KRNG_FINDS_PADDING
/// Initialises any solid member of an aggregate, and counts its bytes.
struct AnyMember {
  template <class Member, std::enable_if_t<is_solid<Member>, int> = 0>
  constexpr operator Member() const {
    *bytes += sizeof(Member);
    return Member{};
  }
  std::size_t* bytes;
};

/// The bytes in the solid members of an aggregate. The second overload adds initialisers until T
/// can take no more.
template <class T, class... Members>
constexpr std::size_t bytes_in_members(long /*otherwise*/, Members... members) {
  std::size_t bytes = 0;
  ((members.bytes = &bytes), ...);
  [[maybe_unused]] const T whole{members...};
  return bytes;
}
template <class T, class... Members>
constexpr auto bytes_in_members(int /*preferred*/, Members... members)
    -> decltype(T{members..., AnyMember{}}, std::size_t{}) {
  return bytes_in_members<T>(0, members..., AnyMember{});
}
#endif

/// Whether T is known to have no padding. An older GCC can at least tell that of an aggregate.
template <class T>
constexpr bool is_gapless() {
#ifndef KRNG_FINDS_PADDING
  if constexpr (!is_solid<T> && std::is_aggregate_v<T>) return bytes_in_members<T>(0) == sizeof(T);
#endif
  return is_solid<T>;
}

/// An element is read as words of its alignment, or of 8 bytes if that is more.
template <class T>
inline constexpr std::size_t word_size_of = alignof(T) < 8 ? alignof(T) : 8;
template <class T>
inline constexpr std::size_t word_size_of<Kokkos::complex<T>> = word_size_of<T>;

/// The lowest bit that a byte of a T has in its word.
template <class T>
constexpr std::size_t shift_of_byte(std::size_t byte) {
  return 8 * ((__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ~byte : byte) % word_size_of<T>);
}

template <class T, std::size_t... k>
constexpr auto masks_of_bytes(std::index_sequence<k...> /*bytes*/) {
  constexpr std::size_t size = word_size_of<T>;
  constexpr bool is_held[] = {(std::is_same_v<T, long double> ? k < 10 : has_byte<T, k>)...};
  std::array<std::uint64_t, sizeof(T) / size> masks{};
  for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
    if (is_held[byte]) masks[byte / size] |= std::uint64_t{0xFF} << shift_of_byte<T>(byte);
  }
  return masks;
}

/// Whether T has padding or may have it. It refuses a type whose padding cannot be found.
template <class T>
constexpr bool needs_masks() {
  if constexpr (is_gapless<T>()) {
    return false;
  } else if constexpr (!std::is_trivially_copyable_v<T>) {
    static_assert(std::is_trivially_copyable_v<T>,
                  "krng: digest and compare take only elements that are trivially copyable");
    return false;
  } else {
    static_assert(is_legible<T>,
                  "krng: digest and compare cannot find the padding of this element type; it must "
                  "have no pointer, union or bit-field, and no constructor or a constexpr one, and "
                  "before GCC 11 it must be an aggregate with no padding");
    for (const std::uint64_t mask : masks_of_bytes<T>(std::make_index_sequence<sizeof(T)>())) {
      if (mask != UINT64_MAX >> (64 - 8 * word_size_of<T>)) return is_legible<T>;
    }
    return false;
  }
}

/// For each word of a T with padding, the bits that hold its value. It is empty for any other T.
template <class T>
constexpr auto masks_of() {
  if constexpr (needs_masks<T>()) {
    return masks_of_bytes<T>(std::make_index_sequence<sizeof(T)>());
  } else {
    return std::array<std::uint64_t, 0>();
  }
}

}  // namespace krng::detail

#endif
