// The types of the parameters that take a seed, a step, an id, an index or a bin.
#ifndef KRNG_BASE_DETAIL_WHOLE_PARAMETER_HPP
#define KRNG_BASE_DETAIL_WHOLE_PARAMETER_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/narrowing.hpp>
#include <krng/base/detail/require.hpp>
#include <type_traits>

namespace krng::detail {

/// What a number stands for, which the message names.
enum class Role : std::uint8_t { seed, step, id, index, bin };

/// A parameter that converts as the 64-bit integer `Int` does, but refuses a real that is not a
/// whole number. A plain Int would cut off its fraction, so that 0.3 and 0.7 gave the same numbers.
/// An argument that is an integer costs nothing.
template <class Int, Role role>
class WholeParameter {
 public:
  // NOLINTBEGIN(google-explicit-constructor, bugprone-forwarding-reference-overload)
  /// Takes a number by value, since a kernel cannot hold a reference to a constant on the host.
  template <class Given, IfConvertsTo<Int, Given, false> = 0>
  KOKKOS_FORCEINLINE_FUNCTION WholeParameter(Given given) : value_(whole(given)) {}

  KRNG_MAY_CALL_HOST_CODE
  template <class Given, IfConvertsTo<Int, Given, true> = 0,
            std::enable_if_t<!std::is_same_v<std::decay_t<Given>, WholeParameter>, int> = 0>
  KOKKOS_FORCEINLINE_FUNCTION WholeParameter(Given&& given)
      : value_(whole<typename NumberIn<Given, Int>::type>(static_cast<Given&&>(given))) {}

  KOKKOS_FORCEINLINE_FUNCTION operator Int() const { return value_; }
  // NOLINTEND(google-explicit-constructor, bugprone-forwarding-reference-overload)

 private:
  /// A negative real is taken modulo 2^64, as a negative integer is.
  template <class Number>
  KOKKOS_FORCEINLINE_FUNCTION static Int whole(Number x) {
    if constexpr (std::is_floating_point_v<Number>) {
      if (is_value_of<std::int64_t>(x)) return static_cast<Int>(static_cast<std::int64_t>(x));
      require(is_value_of<Int>(x), message(), static_cast<double>(x));
    }
    return static_cast<Int>(x);  // NOLINT(*-signed-char-misuse)
  }

  KOKKOS_FORCEINLINE_FUNCTION static const char* message() {
    if (role == Role::seed) return "krng: a seed must be a whole number that fits in 64 bits";
    if (role == Role::step) return "krng: a step must be a whole number that fits in 64 bits";
    if (role == Role::id) return "krng: an id must be a whole number that fits in 64 bits";
    if (role == Role::index) return "krng: an index must be a whole number that fits in 64 bits";
    return "krng::Tally: a bin must be a whole number that fits in 64 bits, and comes first";
  }

  Int value_;
};

using SeedParameter = WholeParameter<std::uint64_t, Role::seed>;
using StepParameter = WholeParameter<std::uint64_t, Role::step>;
using IdParameter = WholeParameter<std::uint64_t, Role::id>;
using IndexParameter = WholeParameter<std::uint64_t, Role::index>;
using CoordinateParameter = WholeParameter<std::int64_t, Role::index>;
using BinParameter = WholeParameter<std::int64_t, Role::bin>;

/// For a constructor that must take a seed with no conversion before it, because it is implicit or
/// competes with one that takes an execution space.
template <class Seed>
using IfSeed = std::enable_if_t<std::is_convertible_v<const Seed&, std::uint64_t>, int>;

}  // namespace krng::detail

#endif
