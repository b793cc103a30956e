#include "engine.hpp"

#include <algorithm>
#include <krng/base/detail/require.hpp>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/engines/detail/list.hpp>
#include <stdexcept>
#include <utility>

namespace krng::python {
namespace {

/// Philox with the interface by which the other engines are saved. With 64-bit outputs, it is what
/// the drop-in pool's get_state(i) draws from.
template <class Word>
struct Philox {
  using result_type = Word;
  using State = Kokkos::Array<std::uint32_t, 6>;  // the key, the stream and the offset
  static constexpr const char* name =
      sizeof(Word) == 4 ? detail::SlotCodec<Philox4x32>::name : detail::drop_in_format.engine;

  static Philox seeded_by(const Philox4x32& bits) { return {bits}; }

  static Philox from_state(const State& state) {
    const auto field = [&](int i) { return state[i] | std::uint64_t{state[i + 1]} << 32; };
    return {Philox4x32(field(0), field(2), field(4))};
  }

  [[nodiscard]] State state() const {
    const std::uint64_t fields[] = {engine.impl_key(), engine.impl_stream(), engine.offset()};
    State halves{};
    for (int i = 0; i < 6; ++i) halves[i] = static_cast<std::uint32_t>(fields[i / 2] >> i % 2 * 32);
    return halves;
  }

  Word operator()() { return detail::next_word<Word>(engine); }

  void discard(std::uint64_t count) {
    for (std::size_t i = 0; i < sizeof(Word) / 4; ++i) engine.discard(count);
  }

  Philox4x32 engine;
};

template <class Own>
class Held final : public Engine {
 public:
  explicit Held(const Own& own) : own_(own) {}

  std::uint64_t next() override { return own_(); }
  void discard(std::uint64_t count) override { own_.discard(count); }
  [[nodiscard]] bool is_wide() const override { return sizeof(typename Own::result_type) == 8; }
  [[nodiscard]] std::string name() const override { return Own::name; }

  [[nodiscard]] State state() const override {
    const auto words = own_.state();
    return {words.data(), words.data() + words.size()};
  }

  void set_state(const State& state) override {
    detail::require(state.size() == Own::State::size(),
                    "krng: the state has the wrong number of words for its engine", state.size());
    typename Own::State words{};
    std::copy(state.begin(), state.end(), words.data());
    own_ = Own::from_state(words);
  }

 private:
  Own own_;
};

class Leased final : public Engine {
 public:
  explicit Leased(std::shared_ptr<GeneratorState> state)
      // NOLINTNEXTLINE(modernize-make-unique): a lease cannot be moved
      : state_(std::move(state)), lease_(new GeneratorState::Lease(state_->acquire())) {}

  std::uint64_t next() override { return lease()(); }
  void discard(std::uint64_t count) override { lease().discard(count); }
  [[nodiscard]] bool is_wide() const override { return false; }
  [[nodiscard]] std::string name() const override { return Philox<std::uint32_t>::name; }
  [[nodiscard]] State state() const override { refuse_copy(); }
  void set_state(const State& /*state*/) override { refuse_copy(); }
  void end() override { lease_.reset(); }

 private:
  [[noreturn]] static void refuse_copy() {
    throw std::invalid_argument("krng: a copy of a lease would repeat its draws; copy the state");
  }

  GeneratorState::Lease& lease() {
    detail::require(lease_ != nullptr, "krng: the lease has ended; acquire the state again");
    return *lease_;
  }

  std::shared_ptr<GeneratorState> state_;
  std::unique_ptr<GeneratorState::Lease> lease_;
};

/// How to read and to seed an engine that is chosen by its name.
struct Kind {
  detail::SlotFormat format;
  /// The engine that `bits` seed, or the one that it became if there is a saved slot.
  std::unique_ptr<Engine> (*make)(Philox4x32 bits, const std::uint32_t* slot);
};

template <class Own, class Codec>
std::unique_ptr<Engine> make(Philox4x32 bits, const std::uint32_t* slot) {
  const Own start = Own::seeded_by(bits);
  return std::make_unique<Held<Own>>(slot != nullptr ? Codec::resume(start, slot) : start);
}

std::vector<Kind> make_kinds() {
  std::vector<Kind> kinds;
  const auto add = [&](const char* /*name*/, auto tag) {
    using Listed = typename decltype(tag)::type;
    using Own =
        std::conditional_t<std::is_same_v<Listed, Philox4x32>, Philox<std::uint32_t>, Listed>;
    kinds.push_back({detail::slot_format<Listed>(), make<Own, detail::SlotCodec<Listed>>});
  };
  detail::for_each_engine(add);
  detail::for_each_variant(add);
  kinds.push_back({detail::drop_in_format, make<Philox<std::uint64_t>, detail::CountedSlot>});
  return kinds;
}

const Kind& kind_named(std::string_view name) {
  static const std::vector<Kind> kinds = make_kinds();
  std::string names;
  for (const Kind& kind : kinds) {
    if (name == kind.format.engine) return kind;
    names.append(names.empty() ? "" : ", ").append(kind.format.engine);
  }
  throw std::invalid_argument("krng: the engine must be one of " + names);
}

}  // namespace

std::unique_ptr<Engine> engine_of(const Generator& generator) {
  return make<Philox<std::uint32_t>, detail::CountedSlot>(generator.impl_engine(), nullptr);
}

std::unique_ptr<Engine> lease_of(std::shared_ptr<GeneratorState> state) {
  return std::make_unique<Leased>(std::move(state));
}

std::unique_ptr<Engine> engine_from_state(std::string_view name, const Engine::State& state) {
  auto engine = kind_named(name).make(Philox4x32(), nullptr);
  engine->set_state(state);
  return engine;
}

std::unique_ptr<Engine> engine_of_slot(std::string_view name, const Streams& family,
                                       std::uint64_t id, const Engine::State& saved) {
  const Kind& kind = kind_named(name);
  detail::require(saved.empty() || saved.size() == kind.format.words,
                  "krng: the slot has the wrong number of words for its engine", saved.size());
  return kind.make(family.impl_engine(detail::Domain::pool, id),
                   saved.empty() ? nullptr : saved.data());
}

detail::SlotFormat slot_format_of(std::string_view name) { return kind_named(name).format; }

}  // namespace krng::python
