// Operations on a 64-bit word that several threads use at once.
//
// The host uses the compiler's atomics. Those of Kokkos are plain operations if it was built with
// Kokkos_ENABLE_ATOMICS_BYPASS, although a program's own threads may still share a word.
#ifndef KRNG_SUMS_DETAIL_SHARED_WORD_HPP
#define KRNG_SUMS_DETAIL_SHARED_WORD_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>

#ifndef KRNG_WITHOUT_KOKKOS
#include <Kokkos_Atomic.hpp>
#endif

namespace krng::detail {

KOKKOS_FORCEINLINE_FUNCTION std::uint64_t fetch_add(std::uint64_t& to, std::uint64_t x) {
  std::uint64_t old = 0;
  KOKKOS_IF_ON_HOST((old = __atomic_fetch_add(&to, x, __ATOMIC_RELAXED);))
  KOKKOS_IF_ON_DEVICE((old = Kokkos::atomic_fetch_add(&to, x);))
  return old;
}

KOKKOS_FORCEINLINE_FUNCTION void set_bits(std::uint64_t& in, std::uint64_t bits) {
  KOKKOS_IF_ON_HOST((__atomic_fetch_or(&in, bits, __ATOMIC_RELAXED);))
  KOKKOS_IF_ON_DEVICE((Kokkos::atomic_or(&in, bits);))
}

/// Reads a word cheaply. A GPU may return an old copy from its cache.
template <class Word>
KOKKOS_FORCEINLINE_FUNCTION Word peek(const Word& word) {
  Word value{};
#if defined(__clang__) || defined(__SANITIZE_THREAD__)
  KOKKOS_IF_ON_HOST((value = __atomic_load_n(&word, __ATOMIC_RELAXED);))
#else
  // This is the same instruction. GCC counts an atomic load as a call, and would not unroll the
  // user's loop around it.
  KOKKOS_IF_ON_HOST((value = static_cast<const volatile Word&>(word);))
#endif
  KOKKOS_IF_ON_DEVICE((value = word;))
  return value;
}

/// Writes a word, if any of the values that threads write at the same time will do. It looks first,
/// so that the threads do not take the word out of each other's caches.
KOKKOS_FORCEINLINE_FUNCTION void post(std::uint64_t& word, std::uint64_t value) {
  if (peek(word) == value) return;
  KOKKOS_IF_ON_HOST((__atomic_store_n(&word, value, __ATOMIC_RELAXED);))
  KOKKOS_IF_ON_DEVICE((word = value;))
}

/// Whether old + addend overflows, when both are read as signed.
KOKKOS_FORCEINLINE_FUNCTION bool wraps(std::uint64_t old, std::uint64_t addend) {
  return ((old ^ (old + addend)) & (addend ^ (old + addend))) >> 63 != 0;
}

}  // namespace krng::detail

#endif
