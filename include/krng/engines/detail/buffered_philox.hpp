// The engine inside a Generator or a lease.
//
// If the user's flags allow AVX2, it can compute a *run* of two consecutive blocks in one vector,
// inline, or of four with AVX-512 on AMD's processors. On a Xeon, 512-bit instructions make loops
// of normal values over twice as slow. Cheap distributions ask for runs (is_cheap), and a lease
// always uses them. Otherwise, and on a GPU, it is a plain Philox4x32. Its layout is the same under
// all flags, so files that are built differently can share a generator.
#ifndef KRNG_ENGINES_DETAIL_BUFFERED_PHILOX_HPP
#define KRNG_ENGINES_DETAIL_BUFFERED_PHILOX_HPP

#include <cstdint>
#include <krng/base/detail/audit.hpp>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/engines/detail/philox_run.hpp>
#include <krng/engines/philox.hpp>
#include <krng/math/detail/unit_interval.hpp>
#include <type_traits>

namespace krng::detail {

/// Gives the words of a Philox4x32. If the code has inline vectors, a cheap draw asks for them *in
/// runs*: it fills a buffer with a run of blocks, from which all later draws are served too. Any
/// other draw comes from the engine itself, which answers sooner and leaves the vector units to the
/// sampler.
///
/// Code with and without vectors may take turns with one object, so each takes over the other's
/// position.
class BufferedPhilox {
 public:
  using result_type = std::uint32_t;

  KRNG_FORCEINLINE static constexpr result_type min() { return 0; }
  KRNG_FORCEINLINE static constexpr result_type max() { return UINT32_MAX; }

  /// The first four words come from the engine even in runs, wherever the compiler can tell that a
  /// draw is among them.
  KRNG_FORCEINLINE explicit BufferedPhilox(const Philox4x32& engine)
      : engine_(engine), words_alone_(4) {}

  /// Starts `skipped` words, at most 3, into a block.
  KRNG_FORCEINLINE BufferedPhilox(std::uint64_t key, std::uint64_t stream, std::uint64_t block,
                                  std::uint32_t skipped)
      : engine_(Philox4x32::at_block(key, stream, block)) {
#ifdef KRNG_HAS_WORD_VECTORS
    next_ = size + skipped;
    block_ = block;
#else
    engine_.discard(skipped);
#endif
  }

  /// A copy leaves the buffer behind, which may be uninitialised.
  KRNG_FORCEINLINE BufferedPhilox(const BufferedPhilox& other) { *this = other; }

  // NOLINTNEXTLINE(*-unhandled-self-assignment, cert-oop54-cpp): it reads before it writes
  KRNG_FORCEINLINE BufferedPhilox& operator=(const BufferedPhilox& other) {
    const std::uint32_t next = other.next_;
    engine_ = other.engine_;
    block_ = other.block_ + next / 4 - size / 4;
    next_ = next == in_engine ? next : size + next % 4;
    units_end_ = 0;
    return *this;
  }

  ~BufferedPhilox() = default;

  KRNG_FORCEINLINE result_type operator()() {
#ifdef KRNG_HAS_WORD_VECTORS
    return words_in_runs<1>()[0];
#else
    return words<1>()[0];
#endif
  }

  template <int N>
  KRNG_FORCEINLINE Kokkos::Array<result_type, N> words() {
    static_cast<void>(sizeof(words_) + sizeof(units_) + words_alone_);  // some flags use none
#ifdef KRNG_HAS_WORD_VECTORS
    if (next_ != in_engine) return words_in_runs<N>();
#else
    if (__builtin_expect(next_ != in_engine, 0)) {
      engine_ = engine();
      next_ = in_engine;
    }
    KRNG_AUDIT_DRAW(engine_.impl_key(), engine_.impl_stream(), engine_.offset())
#endif
    return engine_.words<N>();
  }

#ifdef KRNG_HAS_WORD_VECTORS
  template <int N>
  KRNG_FORCEINLINE Kokkos::Array<result_type, N> words_in_runs() {
    const bool is_alone = words_alone_ >= N && next_ == in_engine;
    if (__builtin_constant_p(is_alone) != 0 && is_alone) {
      words_alone_ -= N;
      return engine_.words<N>();
    }
    if (next_ + N > size) refill<N>();
    return take<N>();
  }

  /// The unit_half_open of the next two words. With real vectors it converts a whole run at once,
  /// which takes no more instructions than one word does.
  KRNG_FORCEINLINE double unit_in_runs() {
#ifdef KRNG_HAS_REAL_VECTORS
    if (next_ >= units_end_) {
      if (next_ + 2 > size) refill<2>();
      // Code with longer runs may have left words before this code's own.
      const bool is_before = inline_run < longest_inline_run && next_ < size - run;
      if (__builtin_expect(next_ % 2 != 0 || is_before, 0)) return unit_of(take<2>());
      store_vector(&units_[(size - run - 4) / 2], unit_half_open(load_vector(&words_[size - run])));
      units_end_ = size;
    }
    next_ += 2;
    return units_[hide_index(next_ / 2) - 3];
#else
    return unit_of(words_in_runs<2>());
#endif
  }

  KRNG_FORCEINLINE static double unit_of(const Kokkos::Array<result_type, 2>& halves) {
    return unit_half_open<double>(halves[0] | std::uint64_t{halves[1]} << 32).value();
  }
#endif

  KRNG_FORCEINLINE void discard(std::uint64_t count) {
    Philox4x32 moved = engine();
    moved.discard(count);
    *this = BufferedPhilox(moved);
  }

  [[nodiscard]] KRNG_FORCEINLINE std::uint64_t offset() const {
    return next_ == in_engine ? engine_.offset() : 4 * block_ + next_ - size;
  }

  /// A plain engine that gives the same words from here on.
  [[nodiscard]] KRNG_FORCEINLINE Philox4x32 engine() const {
    KOKKOS_IF_ON_HOST((if (next_ != in_engine) return in_buffer(
                           engine_.impl_key(), engine_.impl_stream(), block_, next_);))
    KOKKOS_IF_ON_DEVICE((require(next_ == in_engine,
                                 "krng::Generator: a GPU cannot go on with one that a CPU drew "
                                 "from; give it a clone()");))
    return engine_;
  }

  /// Where a host's engine stands: `skipped` words, at most 3, into a block.
  struct Place {
    std::uint64_t key, stream, block, skipped;
  };

  /// Empties the buffer, and returns the engine's place.
  [[gnu::always_inline]] Place leave_buffer() {
    if (next_ == in_engine) leave_engine();
    *this = BufferedPhilox(*this);  // which leaves the buffer behind
    return {engine_.impl_key(), engine_.impl_stream(), block_, next_ - size};
  }

  /// Skips a block's worth of words, if the engine is at that place with an empty buffer.
  [[gnu::always_inline]] bool skip_from(const Place& place) {
    if (block_ != place.block || next_ != size + place.skipped || engine_.impl_key() != place.key ||
        engine_.impl_stream() != place.stream) {
      return false;
    }
    ++block_;
    return true;
  }

 private:
  /// A run ends where the buffer does. Before it is room for the last block of the run before.
  static constexpr std::uint32_t size = 4 + 4 * longest_inline_run;

  /// The value of next_ while the engine has the position.
  static constexpr std::uint32_t in_engine = size + 4;

  /// An engine at a buffer's position. It takes values, so that no object is kept in memory.
  [[gnu::noinline, gnu::cold]] static Philox4x32 in_buffer(std::uint64_t key, std::uint64_t stream,
                                                           std::uint64_t block,
                                                           std::uint64_t next) noexcept {
    Philox4x32 engine = Philox4x32::at_block(key, stream, block - size / 4);
    engine.discard(next);
    return engine;
  }

  [[gnu::always_inline]] void leave_engine() {
    const std::uint32_t used = engine_.offset() % 4;
    block_ = engine_.impl_block() - (used != 0 ? 1 : 0);
    next_ = size + used;
  }

#ifdef KRNG_HAS_WORD_VECTORS
  static constexpr std::uint32_t run = 4 * inline_run;

  /// Computes the next run, for a draw of N words that the buffer lacks.
  template <int N>
  KRNG_FORCEINLINE void refill() {
    if (next_ == in_engine) {
      leave_engine();
    } else if (N > 1 && next_ < size) {
      KRNG_UNROLL
      for (std::uint64_t k = size - N + 1; k < size; ++k) words_[k - run] = words_[k];
    }
    store_vector(&words_[size - run],
                 philox_run(engine_.impl_key(), engine_.impl_stream(), block_));
    block_ += inline_run;
    next_ -= run;
    units_end_ = 0;
  }

  template <int N>
  KRNG_FORCEINLINE Kokkos::Array<result_type, N> take() {
    const std::uint64_t first = hide_index(next_);
    Kokkos::Array<result_type, N> result{};
    KRNG_UNROLL
    for (int k = 0; k < N; ++k) result[k] = words_[first + k];
    next_ += N;
    if (N % 2 != 0) units_end_ = 0;
    return result;
  }
#endif

  // The arrays come first, since GCC lets a last one run on over whatever follows the object.
  std::uint32_t words_[size];
  double units_[2 * longest_inline_run];  // number k is made from words 2 k + 4 and 2 k + 5
  Philox4x32 engine_;
  std::uint64_t block_ = 0;         // the one after the buffer
  std::uint32_t next_ = in_engine;  // or an index into words_, which may be up to 3 beyond its end
  std::uint16_t words_alone_ = 0;   // how many of those four are left
  std::uint16_t units_end_ = 0;     // `size` if units_ is made from words_ and next_ is even
};

/// The engine that a cheap distribution draws from, in place of one that has `impl_in_runs()`.
/// Source has BufferedPhilox's two functions for that.
template <class Source>
struct InRuns {
  KRNG_FORCEINLINE static constexpr std::uint32_t min() { return 0; }
  KRNG_FORCEINLINE static constexpr std::uint32_t max() { return UINT32_MAX; }

  template <int N>
  KRNG_FORCEINLINE Kokkos::Array<std::uint32_t, N> words() {
    return source.template words_in_runs<N>();
  }
  KRNG_FORCEINLINE double impl_unit() { return source.unit_in_runs(); }

  Source source;
};

/// The engine that a lease keeps for an Engine.
template <class Engine>
using Buffered = std::conditional_t<std::is_same_v<Engine, Philox4x32>, BufferedPhilox, Engine>;

}  // namespace krng::detail

#endif
