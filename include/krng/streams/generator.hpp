#ifndef KRNG_STREAMS_GENERATOR_HPP
#define KRNG_STREAMS_GENERATOR_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/engines/philox.hpp>

namespace krng {

/// One stream of a family: Philox4x32, but move-only. A function that took it by value would
/// repeat its draws, so that does not compile; take `Generator&`.
class Generator {
 public:
  using result_type = std::uint32_t;

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  KOKKOS_FORCEINLINE_FUNCTION explicit Generator(const Philox4x32& engine) : engine_(engine) {}

  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;
  Generator(Generator&&) = default;
  Generator& operator=(Generator&&) = default;
  ~Generator() = default;

  /// A second generator that will give the same words as this one.
  [[nodiscard]] KOKKOS_FUNCTION Generator clone() const { return Generator(engine_); }

  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() { return engine_(); }

  template <int N>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
    return engine_.words<N>();
  }

  KOKKOS_FUNCTION void discard(std::uint64_t count) { engine_.discard(count); }

 private:
  Philox4x32 engine_;
};

}  // namespace krng

#endif
