/// @file
/// `Generator`, the engine that one work item draws from inside a kernel.
#ifndef KRNG_STREAMS_GENERATOR_HPP
#define KRNG_STREAMS_GENERATOR_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/buffered_philox.hpp>
#include <krng/engines/philox.hpp>
#include <krng/streams/detail/cursor.hpp>
#include <krng/streams/detail/domain.hpp>

namespace krng {
namespace detail {
/// Marks a Generator as the one whose position is written back to a pool's slot or a state.
struct SlotsOwn {};
}  // namespace detail

/// One stream of random 32-bit words, which every distribution can draw from. You get one from
/// `streams(id)`, or as an argument of the body of `krng::parallel_for`.
///
/// It is a `Philox4x32` that cannot be copied, because a function that took it by value would leave
/// the caller to draw the same numbers again. Pass it as `Generator&`, or call `clone()` if you do
/// want the numbers twice. It can be moved.
///
/// Inside `krng::parallel_for` on a CPU, the generator reads words that were computed ahead by
/// SIMD. A generator that is cloned or moved from that one computes the same words itself, and so
/// may outlive the kernel.
///
/// @requires One thread uses it at a time, and one that a CPU has drawn from goes to a GPU only as
/// a `clone()`. It has 2^58 words to give.
/// @cost One Philox block for every four words. Under flags that allow AVX2 or AVX-512, a CPU
/// computes two or four blocks at once for uniform values and integers. It allocates nothing.
/// @fails It is an error to draw from a generator that was moved from, or that is from a `Streams`
/// that was never assigned, and to `discard` into the words of another use of its `Streams`. An
/// error throws `std::invalid_argument` on the host, and ends the program with a message inside a
/// kernel.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(7);  // the stream of id 7
/// krng::Generator again = gen.clone();
/// const double first = krng::normal<double>(gen);
/// assert(krng::normal<double>(again) == first);
/// ```
class Generator {
#ifdef KRNG_HAS_WORD_VECTORS
  struct Runs {
    template <int N>
    [[gnu::always_inline]] Kokkos::Array<std::uint32_t, N> words_in_runs() {
      if (owner.has_cursor_) return owner.cursor_.words<N>();
      owner.check_usable();
      return owner.engine_.words_in_runs<N>();
    }

    [[gnu::always_inline]] double unit_in_runs() {
      if (owner.has_cursor_) return detail::BufferedPhilox::unit_of(owner.cursor_.words<2>());
      owner.check_usable();
      return owner.engine_.unit_in_runs();
    }

    Generator& owner;
  };
#endif

 public:
  using result_type = std::uint32_t;

  KOKKOS_FUNCTION static constexpr result_type min() { return 0; }
  KOKKOS_FUNCTION static constexpr result_type max() { return 0xFFFFFFFFU; }

  /// Makes a generator that gives the words which `engine` would give next.
  KOKKOS_FORCEINLINE_FUNCTION explicit Generator(const Philox4x32& engine) : engine_(engine) {}

  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;
  KOKKOS_FORCEINLINE_FUNCTION Generator(Generator&& other) noexcept : engine_(other.own_engine()) {
    succeed(other);
  }
  KOKKOS_FORCEINLINE_FUNCTION Generator& operator=(Generator&& other) noexcept {
    engine_ = other.own_engine();
    has_cursor_ = false;
    succeed(other);
    return *this;
  }
  ~Generator() = default;

  /// Returns a second generator that will give the same words as this one.
  [[nodiscard]] KOKKOS_FUNCTION Generator clone() const {
    check_usable();
    return Generator(impl_engine());
  }

  /// Returns the next word.
  KOKKOS_FORCEINLINE_FUNCTION result_type operator()() {
    KOKKOS_IF_ON_HOST((if (has_cursor_) return cursor_.words<1>()[0];))
    check_usable();
    return engine_();
  }

  /// Returns the next `N` words, for `N` from 1 to 4, as `N` calls would.
  template <int N>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<result_type, N> words() {
    KOKKOS_IF_ON_HOST((if (has_cursor_) return cursor_.words<N>();))
    check_usable();
    return engine_.words<N>();
  }

  /// Skips `count` words in constant time.
  KOKKOS_FUNCTION void discard(std::uint64_t count) {
    Philox4x32 engine = impl_engine();
    const std::uint64_t from = engine.impl_block() / detail::blocks_in_domain;
    engine.discard(count);
    const std::uint64_t to = engine.impl_block() / detail::blocks_in_domain;
    detail::require(to == from || !detail::is_domain(from) || !detail::is_domain(to),
                    "krng::Generator: discard would pass the last of its 2^58 words, and reach "
                    "those of another use of its Streams",
                    count);
    engine_ = detail::BufferedPhilox(engine);
    has_cursor_ = false;
  }

  /// For Streams only, whose `bits` are 0 if it was never assigned. A CPU refuses that at the first
  /// draw, so that an item which draws nothing pays nothing. For a GPU it is cheaper to do so at
  /// once.
  KOKKOS_FORCEINLINE_FUNCTION Generator(const Philox4x32& engine, std::uint64_t bits)
      : engine_(engine), usable_(static_cast<std::uint32_t>(bits | bits >> 32)) {
    KOKKOS_IF_ON_DEVICE((check_usable(); usable_ = 1;))
  }
  /// For krng's own kernel calls only: makes the generator of a pool's slot or a state.
  KOKKOS_FORCEINLINE_FUNCTION Generator(const detail::BufferedPhilox& engine,
                                        detail::SlotsOwn /*tag*/)
      : engine_(engine), is_slots_own_(true) {}
  /// For krng's own kernel calls only: makes a generator that reads words computed ahead.
  [[gnu::always_inline]] Generator(detail::LookAhead& ahead, std::uint64_t item,
                                   std::uint64_t skipped, bool is_slots_own)
      : engine_(Philox4x32()),
        cursor_(ahead, item, skipped),
        is_slots_own_(is_slots_own),
        has_cursor_(true) {}

  /// The words drawn or skipped by an item of a loop, whose generator started at offset `start`,
  /// or with a cursor that had `skipped`. It fails if this is no longer that generator.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION std::uint64_t impl_drawn_since(
      std::uint64_t start, [[maybe_unused]] std::uint64_t skipped) const {
    detail::require(is_slots_own_,
                    "krng: a kernel's body moved its generator away or replaced it, so the pool or "
                    "the state would repeat its draws; use the generator by reference");
    KOKKOS_IF_ON_HOST((if (has_cursor_) return cursor_.position() - skipped;))
    return engine_.offset() - start;
  }

#ifdef KRNG_HAS_WORD_VECTORS
  [[gnu::always_inline]] auto impl_in_runs() { return detail::InRuns<Runs>{{*this}}; }
#endif

  /// The generator's own engine, from which it draws from now on.
  [[gnu::always_inline]] detail::BufferedPhilox& impl_buffered() {
    check_usable();
    if (has_cursor_) engine_ = own_engine();
    has_cursor_ = false;
    return engine_;
  }

  /// An engine that gives the words which this generator would give next.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Philox4x32 impl_engine() const {
    KOKKOS_IF_ON_HOST((if (has_cursor_) return cursor_.engine();))
    return engine_.engine();
  }

 private:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::BufferedPhilox own_engine() const {
    KOKKOS_IF_ON_HOST((if (has_cursor_) return detail::BufferedPhilox(cursor_.engine());))
    return engine_;
  }

  KOKKOS_FORCEINLINE_FUNCTION void check_usable() const {
    detail::require(usable_ != 0,
                    "krng::Generator: it was moved from, or is from a Streams that was never "
                    "assigned, and would repeat the words of another generator");
  }

  /// Takes over the other's standing, and leaves it unusable. It may be this generator itself.
  KOKKOS_FORCEINLINE_FUNCTION void succeed(Generator& other) {
    const std::uint32_t usable = other.usable_;
    const bool is_slots_own = other.is_slots_own_;
    other.usable_ = 0;
    other.is_slots_own_ = false;
    other.has_cursor_ = false;
    usable_ = usable;
    is_slots_own_ = is_slots_own;
  }

  detail::BufferedPhilox engine_;  // unused while it has a cursor
  detail::Cursor cursor_;
  // Any value but 0 if it may be drawn from. For a bool that depends on a Streams, GCC would split
  // a kernel's loop in two, and slow the items that draw nothing.
  std::uint32_t usable_ = 1;
  // Whether this generator's position will be written back to a slot or a state. A move hands the
  // flag on, so a kernel can tell when its body has moved the generator away or replaced it.
  bool is_slots_own_ = false;
  // A constant here, unlike the cursor's pointer, shows GCC that a loop's body does not need the
  // engine's code, which would make the body seem too large to inline.
  bool has_cursor_ = false;
};

static_assert(sizeof(Generator) <= 256,
              "GCC does not inline a kernel's body that has a larger stack frame");

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
