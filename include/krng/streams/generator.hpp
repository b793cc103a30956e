/// @file
/// `Generator`, the engine that one work item draws from inside a kernel.
#ifndef KRNG_STREAMS_GENERATOR_HPP
#define KRNG_STREAMS_GENERATOR_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/cursor.hpp>

namespace krng {
namespace detail {
/// Marks a Generator as the one whose position is written back to a pool's slot.
struct SlotsOwn {};
}  // namespace detail

/// One stream of random 32-bit words, which every distribution can draw from. You get one from
/// `streams(id)`, or as an argument of the body of `krng::parallel_for`.
///
/// It is a `Philox4x32` that cannot be copied, because a function that took it by value would leave
/// the caller to draw the same numbers again. Pass it as `Generator&`, or call `clone()` if you do
/// want the numbers twice. It can be moved. The generator that was moved from would still give the
/// same words as its successor, so do not draw from it.
///
/// Inside `krng::parallel_for` on a CPU, the generator reads words that were computed ahead by
/// SIMD. A generator that is cloned or moved from that one computes the same words itself, and so
/// may outlive the kernel.
///
/// @requires One thread uses it at a time. It gives at most 2^58 words, after which it would run
/// into the words of another use of its `Streams`.
/// @cost One Philox block for every four words. It allocates nothing.
/// @fails Never.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(7);  // the stream of id 7
/// krng::Generator again = gen.clone();
/// const double first = krng::normal<double>(gen);
/// assert(krng::normal<double>(again) == first);
/// ```
class Generator {
 public:
  using result_type = std::uint32_t;

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  /// Makes a generator that gives the words which `engine` would give next.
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

  /// Returns a second generator that will give the same words as this one.
  [[nodiscard]] KOKKOS_FUNCTION Generator clone() const { return Generator(impl_engine()); }

  /// Returns the next word.
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() { return words<1>()[0]; }

  /// Returns the next `N` words, for `N` from 1 to 4, as `N` calls would.
  template <int N>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
    KOKKOS_IF_ON_HOST((if (cursor_.is_set()) return cursor_.words<N>();))
    return engine_.words<N>();
  }

  /// Skips `count` words in constant time.
  KOKKOS_FUNCTION void discard(std::uint64_t count) {
    engine_ = impl_engine();
    cursor_ = {};
    engine_.discard(count);
  }

  /// For krng's own kernel calls only: makes the generator of a pool's slot.
  KOKKOS_FORCEINLINE_FUNCTION Generator(const Philox4x32& engine, detail::SlotsOwn /*tag*/)
      : engine_(engine), is_slots_own_(true) {}
  /// For krng's own kernel calls only: makes a generator that reads words computed ahead.
  [[gnu::always_inline]] Generator(detail::LookAhead& ahead, std::uint64_t item,
                                   std::uint64_t skipped, bool is_slots_own)
      : cursor_(ahead, item, skipped), is_slots_own_(is_slots_own) {}

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const detail::Cursor& impl_cursor() const {
    return cursor_;
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool impl_is_slots_own() const { return is_slots_own_; }

  /// An engine that gives the words which this generator would give next.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Philox4x32 impl_engine() const {
    KOKKOS_IF_ON_HOST((if (cursor_.is_set()) return cursor_.engine();))
    return engine_;
  }

 private:
  Philox4x32 engine_;  // unused while the cursor is set
  detail::Cursor cursor_;
  // Whether this generator's position will be written back to a pool's slot. A move hands the flag
  // on, so a kernel can tell when its body has moved the generator away or replaced it.
  bool is_slots_own_ = false;
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
