#ifndef KRNG_DISTRIBUTIONS_DETAIL_INTEGER_PARAMETER_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_INTEGER_PARAMETER_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/narrowing.hpp>
#include <krng/base/detail/require.hpp>
#include <type_traits>

namespace krng::detail {

/// A constructor's parameter of type Int, which checks its argument before converting it. A plain
/// Int would turn 256 into a uint8_t's 0, or 2.5 into 2, and a later check would find nothing
/// wrong.
template <class Int>
class IntegerParameter {
 public:
  // NOLINTBEGIN(google-explicit-constructor, bugprone-forwarding-reference-overload)
  /// Takes a number by value, since a kernel cannot hold a reference to a constant on the host.
  template <class Given, IfConvertsTo<Int, Given, false> = 0>
  KOKKOS_FORCEINLINE_FUNCTION IntegerParameter(Given given) {
    keep<typename NumberIn<Given, Given>::type>(given);
  }

  KRNG_MAY_CALL_HOST_CODE
  template <class Given, IfConvertsTo<Int, Given, true> = 0>
  KOKKOS_FORCEINLINE_FUNCTION IntegerParameter(Given&& given) {
    keep<typename NumberIn<Given, Int>::type>(static_cast<Given&&>(given));
  }
  // NOLINTEND(google-explicit-constructor, bugprone-forwarding-reference-overload)

  /// Returns the value, or reports an error with this message if Int cannot hold it.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Int checked(const char* message) const {
    require(fault_ != Fault::negative, message, static_cast<std::int64_t>(bits_));
    require(fault_ != Fault::positive, message, bits_);
    require(fault_ != Fault::real, message, bit_cast<double>(bits_));
    return static_cast<Int>(bits_);
  }

 private:
  enum class Fault : std::uint8_t { none, negative, positive, real };

  template <class Number>
  KOKKOS_FORCEINLINE_FUNCTION void keep(Number x) {
    if (is_value_of<Int>(x)) {
      bits_ = static_cast<std::uint64_t>(static_cast<Int>(x));  // NOLINT(*-signed-char-misuse)
    } else if constexpr (std::is_integral_v<Number> && sizeof(Number) <= sizeof(bits_)) {
      bits_ = static_cast<std::uint64_t>(x);
      fault_ = x > 0 ? Fault::positive : Fault::negative;
    } else {
      bits_ = bit_cast<std::uint64_t>(static_cast<double>(x));
      fault_ = Fault::real;
    }
  }

  std::uint64_t bits_ = 0;  // the value, or the argument for the message
  Fault fault_ = Fault::none;
};

}  // namespace krng::detail

#endif
