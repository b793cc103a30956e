#include <cstdio>
#include <cstdlib>
#include <krng/base/detail/real_text.hpp>
#include <krng/base/detail/require.hpp>
#include <stdexcept>
#include <string>

#ifdef __ELF__
// Each is null in a program without its backend, which the core therefore need not link. The last
// two are members of Kokkos::Threads, which has no documented way to tell its threads from others.
extern "C" [[gnu::weak]] int omp_get_level();
[[gnu::weak]] int threads_rank() asm("_ZN6Kokkos7Threads26impl_thread_pool_rank_hostEv");
[[gnu::weak]] int threads_count(int depth) asm("_ZN6Kokkos7Threads21impl_thread_pool_sizeEi");
#endif

namespace krng::detail {
namespace {

thread_local bool catches_errors = false;

/// Keeps a backend from losing the message of an exception that is about to leave its kernel.
void report_if_in_kernel([[maybe_unused]] const std::string& message) {
#ifdef __ELF__
  // An exception that leaves a worker of Kokkos::Threads hangs the program. The last rank is the
  // thread that launched the kernel, and is no worker.
  const bool is_worker =
      threads_rank != nullptr && threads_count != nullptr && threads_rank() < threads_count(0) - 1;
  // When one leaves an OpenMP kernel, even of a single thread, the runtime may abort in silence.
  if (is_worker || (omp_get_level != nullptr && omp_get_level() != 0)) {
    static_cast<void>(std::fprintf(stderr, "%s\n", message.c_str()));
  }
  if (is_worker) std::abort();
#endif
}

[[noreturn]] void fail(const std::string& message) {
  if (!catches_errors) report_if_in_kernel(message);
  throw std::invalid_argument(message);
}

[[noreturn]] void fail(const char* message, const std::string& value) {
  fail(message + ("; got " + value));
}

template <class T>
[[noreturn]] void throw_with_real(const char* message, BitsOf<T> bits) {
  const bool is_nan = (bits & ~Ieee<T>::sign_mask) > Ieee<T>::exponent_mask;
  fail(message, is_nan ? "nan" : real_text(bit_cast<T>(bits)));  // a NaN's sign means nothing
}

}  // namespace

void set_catches_errors(bool catches) { catches_errors = catches; }

void throw_invalid(const char* message) { fail(message); }

void throw_invalid_float(const char* message, std::uint32_t bits) {
  throw_with_real<float>(message, bits);
}

void throw_invalid_double(const char* message, std::uint64_t bits) {
  throw_with_real<double>(message, bits);
}

void throw_invalid_signed(const char* message, std::int64_t value) {
  fail(message, std::to_string(value));
}

void throw_invalid_unsigned(const char* message, std::uint64_t value) {
  fail(message, std::to_string(value));
}

}  // namespace krng::detail
