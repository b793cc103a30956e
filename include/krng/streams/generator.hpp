#ifndef KRNG_STREAMS_GENERATOR_HPP
#define KRNG_STREAMS_GENERATOR_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/cursor.hpp>

namespace krng {
namespace detail {
struct SlotsOwn {};
}  // namespace detail

/// One stream of a family: Philox4x32, but move-only. A function that took it by value would
/// repeat its draws, so that does not compile; take `Generator&`.
///
/// Inside krng::parallel_for on a CPU, it reads words that were computed ahead. A generator that is
/// cloned or moved from it computes its own, and so may outlive the kernel.
class Generator {
 public:
  using result_type = std::uint32_t;

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  KOKKOS_FORCEINLINE_FUNCTION explicit Generator(const Philox4x32& engine) : engine_(engine) {}

  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;
  KOKKOS_FORCEINLINE_FUNCTION Generator(Generator&& other) noexcept
      : engine_(other.impl_engine()), is_slots_own_(other.is_slots_own_) {
    other.is_slots_own_ = false;
  }
  KOKKOS_FORCEINLINE_FUNCTION Generator& operator=(Generator&& other) noexcept {
    const bool is_slots_own = other.is_slots_own_;
    other.is_slots_own_ = false;
    is_slots_own_ = is_slots_own;
    engine_ = other.impl_engine();
    cursor_ = {};
    return *this;
  }
  ~Generator() = default;

  /// A second generator that will give the same words as this one.
  [[nodiscard]] KOKKOS_FUNCTION Generator clone() const { return Generator(impl_engine()); }

  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() { return words<1>()[0]; }

  template <int N>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
    KOKKOS_IF_ON_HOST((if (cursor_.is_set()) return cursor_.words<N>();))
    return engine_.words<N>();
  }

  KOKKOS_FUNCTION void discard(std::uint64_t count) {
    engine_ = impl_engine();
    cursor_ = {};
    engine_.discard(count);
  }

  /// These two are for krng::parallel_for. The second reads from the look-ahead, as its Cursor
  /// says.
  KOKKOS_FORCEINLINE_FUNCTION Generator(const Philox4x32& engine, detail::SlotsOwn /*tag*/)
      : engine_(engine), is_slots_own_(true) {}
  [[gnu::always_inline]] Generator(detail::LookAhead& ahead, std::uint64_t item,
                                   std::uint64_t skipped, bool is_slots_own)
      : cursor_(ahead, item, skipped), is_slots_own_(is_slots_own) {}

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const detail::Cursor& impl_cursor() const {
    return cursor_;
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool impl_is_slots_own() const { return is_slots_own_; }

  /// An engine that stands where this generator does.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Philox4x32 impl_engine() const {
    KOKKOS_IF_ON_HOST((if (cursor_.is_set()) return cursor_.engine();))
    return engine_;
  }

 private:
  Philox4x32 engine_;  // unused while the cursor is set
  detail::Cursor cursor_;
  // Whether this is the generator whose position a pool's slot will keep. It goes with a move, so
  // that a kernel can tell when its body has taken the generator away or replaced it.
  bool is_slots_own_ = false;
};

}  // namespace krng

#endif
