// Any of krng's engines, chosen at run time, so that the samplers are compiled once for all.
#ifndef KRNG_PYTHON_SRC_ENGINE_HPP
#define KRNG_PYTHON_SRC_ENGINE_HPP

#include <cstdint>
#include <krng/streams/checkpoint_format.hpp>
#include <krng/streams/generator_state.hpp>
#include <krng/streams/streams.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace krng::python {

class Engine {
 public:
  using State = std::vector<std::uint32_t>;

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual std::uint64_t next() = 0;
  virtual void discard(std::uint64_t count) = 0;

  /// Whether an output has 64 bits, and not 32.
  [[nodiscard]] virtual bool is_wide() const = 0;

  /// These two are the arguments of engine_from_state. A lease throws from state(), since a copy
  /// of it would repeat its draws.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual State state() const = 0;

  /// Throws std::invalid_argument, and changes nothing, if the state is impossible.
  virtual void set_state(const State& state) = 0;

  /// Ends a lease. Other engines have nothing to end.
  virtual void end() {}
};

/// Gives an Engine the interface that the distributions expect of a generator.
template <class Word>
struct Outputs {
  using result_type = Word;
  static constexpr Word min() { return 0; }
  static constexpr Word max() { return ~Word{0}; }

  Word operator()() { return static_cast<Word>(engine.next()); }

  Engine& engine;
};

/// Calls use(outputs), with outputs of the engine's width.
template <class Use>
auto with_outputs(Engine& engine, const Use& use) {
  if (engine.is_wide()) return use(Outputs<std::uint64_t>{engine});
  return use(Outputs<std::uint32_t>{engine});
}

std::unique_ptr<Engine> engine_of(const Generator& generator);
std::unique_ptr<Engine> lease_of(std::shared_ptr<GeneratorState> state);

// An engine has the name that checkpoints give it. An unknown name throws std::invalid_argument.
// `family` is the Streams that seeded the pool, and `saved` is empty or a slot of a checkpoint.
std::unique_ptr<Engine> engine_from_state(std::string_view name, const Engine::State& state);
std::unique_ptr<Engine> engine_of_slot(std::string_view name, const Streams& family,
                                       std::uint64_t id, const Engine::State& saved);
detail::SlotFormat slot_format_of(std::string_view name);

}  // namespace krng::python

#endif
