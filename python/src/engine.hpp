// Any of krng's engines, chosen at run time, so that the samplers are compiled once for all.
#ifndef KRNG_PYTHON_SRC_ENGINE_HPP
#define KRNG_PYTHON_SRC_ENGINE_HPP

#include <cstdint>
#include <cstring>
#include <krng/engines/xoshiro256pp.hpp>
#include <krng/streams/checkpoint_format.hpp>
#include <krng/streams/generator_state.hpp>
#include <krng/streams/streams.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace krng::python {

class Engine {
 public:
  using State = std::vector<std::uint32_t>;

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  std::uint64_t next() { return next_ != end_ ? *next_++ : produce(); }

  /// For an engine of 32-bit outputs, the next N.
  template <int N>
  Kokkos::Array<std::uint32_t, N> words() {
    if (end_ - next_ < N) return produce_words<N>();
    Kokkos::Array<std::uint32_t, N> result;
    std::memcpy(&result, std::exchange(next_, next_ + N), sizeof(result));
    return result;
  }

  virtual void discard(std::uint64_t count) = 0;

  /// For Philox, skips `count` words and `laps` times all 2^58 of a generator. Each lap has a key
  /// of its own, so that NumPy's jumps never reach the words of another id or another use of a
  /// Streams.
  virtual void advance(std::uint64_t laps, std::uint64_t count);

  /// Whether an output has 64 bits, and not 32.
  [[nodiscard]] virtual bool is_wide() const = 0;

  /// These two are the arguments of engine_from_state. A lease throws from state(), since a copy
  /// of it would repeat its draws.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual State state() const = 0;

  /// What a checkpoint holds for a pool's slot that has this engine.
  [[nodiscard]] virtual State slot() const { return state(); }

  /// Throws std::invalid_argument, and changes nothing, if the state is impossible.
  virtual void set_state(const State& state) = 0;

  /// Ends a lease. Other engines have nothing to end.
  virtual void end() {}

 protected:
  /// Returns the next output, if none is waiting. It may leave more between next_ and end_.
  virtual std::uint64_t produce() = 0;

  const std::uint32_t* next_ = nullptr;
  const std::uint32_t* end_ = nullptr;

 private:
  template <int N>
  [[gnu::noinline]] Kokkos::Array<std::uint32_t, N> produce_words() {
    Kokkos::Array<std::uint32_t, N> result;
    for (int i = 0; i < N; ++i) result[i] = static_cast<std::uint32_t>(next());
    return result;
  }
};

/// Gives an Engine the interface that the distributions expect of a generator.
template <class Word>
struct Outputs {
  using result_type = Word;
  static constexpr Word min() { return 0; }
  static constexpr Word max() { return ~Word{0}; }

  Word operator()() { return static_cast<Word>(engine.next()); }

  template <int N>
  Kokkos::Array<std::uint32_t, N> words() {
    return engine.words<N>();
  }

  Engine& engine;
};

/// Calls use(outputs), with outputs of the engine's width.
template <class Use>
auto with_outputs(Engine& engine, const Use& use) {
  if (engine.is_wide()) return use(Outputs<std::uint64_t>{engine});
  return use(Outputs<std::uint32_t>{engine});
}

/// The structure through which NumPy calls a bit generator; its manual names it bitgen_t.
struct NumpyCalls {
  void* engine;
  std::uint64_t (*next_uint64)(void* engine);
  std::uint32_t (*next_uint32)(void* engine);
  double (*next_double)(void* engine);
  std::uint64_t (*next_raw)(void* engine);
};

/// The engine must have outputs of 32 bits, and outlive the result.
NumpyCalls calls_for_numpy(Engine& engine);

std::unique_ptr<Engine> engine_of(const Generator& generator);
std::unique_ptr<Engine> engine_of(const Xoshiro256pp& engine);
std::unique_ptr<Engine> lease_of(std::shared_ptr<GeneratorState> state);

// An engine has the name that checkpoints give it. An unknown name throws std::invalid_argument.
// `family` is the Streams that seeded the pool, and `saved` is empty or a slot of a checkpoint.
std::unique_ptr<Engine> engine_from_state(std::string_view name, const Engine::State& state);
std::unique_ptr<Engine> engine_of_seed(std::string_view name, std::uint64_t seed,
                                       std::uint64_t stream);
std::unique_ptr<Engine> engine_of_id(std::string_view name, const Streams& streams,
                                     std::uint64_t id);
std::unique_ptr<Engine> engine_of_slot(std::string_view name, const Streams& family,
                                       std::uint64_t id, const Engine::State& saved);
detail::SlotFormat slot_format_of(std::string_view name);

}  // namespace krng::python

#endif
