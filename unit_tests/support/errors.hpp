#ifndef KRNG_UNIT_TESTS_SUPPORT_ERRORS_HPP
#define KRNG_UNIT_TESTS_SUPPORT_ERRORS_HPP

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <stdexcept>
#include <string>

namespace krng::test {

/// The message of the std::invalid_argument that the call throws, or "no error".
template <class Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace krng::test

/// Checks that the expression throws std::invalid_argument with `text` in its message.
#define KRNG_CHECK_INVALID(text, ...)                                       \
  CHECK_THAT(krng::test::error_of([&] { static_cast<void>(__VA_ARGS__); }), \
             Catch::Matchers::ContainsSubstring(text))

#endif
