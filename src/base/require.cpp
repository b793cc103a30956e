#include <array>
#include <charconv>
#include <cstdio>
#include <krng/base/detail/require.hpp>
#include <stdexcept>
#include <string>

#ifdef __ELF__
// Null in a program without OpenMP, which the core therefore need not link.
extern "C" [[gnu::weak]] int omp_get_level();
#endif

namespace krng::detail {
namespace {

[[noreturn]] void fail(const std::string& message) {
#ifdef __ELF__
  // Prints the message first. When an exception leaves an OpenMP kernel, even one of a single
  // thread, the runtime may abort without printing it.
  if (omp_get_level != nullptr && omp_get_level() != 0)
    static_cast<void>(std::fprintf(stderr, "%s\n", message.c_str()));
#endif
  throw std::invalid_argument(message);
}

template <class Number>
[[noreturn]] void throw_with_value(const char* message, Number value) {
  std::array<char, 32> text{};
  std::to_chars(text.data(), text.data() + text.size() - 1, value);
  fail(std::string(message) + "; got " + text.data());
}

template <class T>
[[noreturn]] void throw_with_real(const char* message, BitsOf<T> bits) {
  using F = Ieee<T>;
  if ((bits & F::exponent_mask) != F::exponent_mask) throw_with_value(message, bit_cast<T>(bits));
  const char* infinity = (bits & F::sign_mask) != 0 ? "-inf" : "inf";
  const char* name = (bits & F::fraction_mask) != 0 ? "nan" : infinity;
  fail(std::string(message) + "; got " + name);
}

}  // namespace

void throw_invalid(const char* message) { fail(message); }

void throw_invalid_float(const char* message, std::uint32_t bits) {
  throw_with_real<float>(message, bits);
}

void throw_invalid_double(const char* message, std::uint64_t bits) {
  throw_with_real<double>(message, bits);
}

void throw_invalid_signed(const char* message, std::int64_t value) {
  throw_with_value(message, value);
}

void throw_invalid_unsigned(const char* message, std::uint64_t value) {
  throw_with_value(message, value);
}

}  // namespace krng::detail
