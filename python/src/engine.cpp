#include "engine.hpp"

#include <algorithm>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/engines/detail/list.hpp>
#include <stdexcept>
#include <utility>

namespace krng::python {
namespace {

void check_size(const Engine::State& state, std::size_t size) {
  detail::require(state.size() == size,
                  "krng: the state has the wrong number of words for its engine", state.size());
}

/// Philox, whose blocks are computed ahead by SIMD. With 64-bit outputs, it is what the drop-in
/// pool's get_state(i) draws from. Its state is the key, the stream and the offset.
class Philox final : public Engine {
 public:
  Philox(const Philox4x32& start, bool is_wide)
      : at_{start.impl_key(), start.impl_stream(), start.offset()}, width_(is_wide ? 2 : 1) {}

  void discard(std::uint64_t count) override {
    detail::check_discard(position().offset, std::min(count, detail::words_in_domain) * width_);
    advance(0, count * width_);
  }

  void advance(std::uint64_t laps, std::uint64_t count) override {
    restart(position().moved(laps, count));
  }

  [[nodiscard]] bool is_wide() const override { return width_ == 2; }
  [[nodiscard]] std::string name() const override {
    return is_wide() ? detail::drop_in_format.engine : detail::SlotCodec<Philox4x32>::name;
  }

  [[nodiscard]] State state() const override {
    const Position now = position();
    return halves({now.key, now.stream, now.offset});
  }

  [[nodiscard]] State slot() const override {
    return halves({position().offset % detail::words_in_domain / width_});
  }

  void set_state(const State& state) override {
    check_size(state, 6);
    const auto field = [&](int i) { return state[i] | std::uint64_t{state[i + 1]} << 32; };
    restart({field(0), field(2), field(4)});
  }

 private:
  struct Position {
    [[nodiscard]] Position moved(std::uint64_t laps, std::uint64_t count) const {
      // Any odd number would do. This is the fraction of the square root of 5.
      constexpr std::uint64_t key_step = 0x3C6EF372FE94F82B;
      constexpr std::uint64_t lap = detail::words_in_domain;
      const std::uint64_t within = offset % lap + count;
      return {key + (laps + within / lap) * key_step, stream, offset / lap * lap + within % lap};
    }

    std::uint64_t key;
    std::uint64_t stream;
    std::uint64_t offset;
  };

  static State halves(std::initializer_list<std::uint64_t> fields) {
    State words;
    for (const std::uint64_t field : fields) {
      words.push_back(static_cast<std::uint32_t>(field));
      words.push_back(static_cast<std::uint32_t>(field >> 32));
    }
    return words;
  }

  [[nodiscard]] Position position() const {
    return at_.moved(0, next_ == nullptr ? 0 : next_ - words_.data());
  }

  void restart(const Position& position) {
    at_ = position;
    next_ = end_ = nullptr;
  }

  std::uint64_t produce() override {
    const Position now = position();
    if (is_wide()) {
      restart(now.moved(0, 2));
      Philox4x32 engine(now.key, now.stream, now.offset);
      return detail::next_word<std::uint64_t>(engine);
    }
    // The runs double in length, since most generators give only a few words.
    constexpr std::size_t group = detail::BlockKernels::group;
    const std::uint64_t block = now.offset / 4;
    const auto room = std::clamp<std::size_t>(words_.size() / 2, group, 32 * group);
    const auto count =
        std::min<std::uint64_t>(room, detail::blocks_in_domain - block % detail::blocks_in_domain);
    const detail::BlockKernels& kernels = detail::block_kernels(simd_path());
    restart(now);  // in case there is no memory
    words_.resize(4 * room);
    kernels.run(now.key, now.stream, block, static_cast<int>(count), words_.data());
    at_.offset = 4 * block;
    next_ = words_.data() + now.offset % 4;
    end_ = words_.data() + 4 * count;
    return *next_++;
  }

  Position at_;  // of the first of the words, if next_ points into them
  std::uint64_t width_;
  std::vector<std::uint32_t> words_;
};

template <class Own>
class Held final : public Engine {
 public:
  explicit Held(const Own& own) : own_(own) {}

  void discard(std::uint64_t count) override { own_.discard(count); }
  [[nodiscard]] bool is_wide() const override { return sizeof(typename Own::result_type) == 8; }
  [[nodiscard]] std::string name() const override { return Own::name; }

  [[nodiscard]] State state() const override {
    const auto words = own_.state();
    return {words.data(), words.data() + words.size()};
  }

  void set_state(const State& state) override {
    check_size(state, Own::State::size());
    typename Own::State words{};
    std::copy(state.begin(), state.end(), words.data());
    own_ = Own::from_state(words);
  }

 private:
  std::uint64_t produce() override { return own_(); }

  Own own_;
};

class Leased final : public Engine {
 public:
  explicit Leased(std::shared_ptr<GeneratorState> state)
      // NOLINTNEXTLINE(modernize-make-unique): a lease cannot be moved
      : state_(std::move(state)), lease_(new GeneratorState::Lease(state_->acquire())) {}

  void discard(std::uint64_t count) override { lease().discard(count); }
  [[nodiscard]] bool is_wide() const override { return false; }
  [[nodiscard]] std::string name() const override { return detail::SlotCodec<Philox4x32>::name; }
  [[nodiscard]] State state() const override { refuse_copy(); }
  void set_state(const State& /*state*/) override { refuse_copy(); }
  void end() override { lease_.reset(); }

 private:
  std::uint64_t produce() override { return lease()(); }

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

template <class Own>
std::unique_ptr<Engine> hold(const Own& own, [[maybe_unused]] bool is_wide = false) {
  if constexpr (std::is_same_v<Own, Philox4x32>) {
    return std::make_unique<Philox>(own, is_wide);
  } else {
    return std::make_unique<Held<Own>>(own);
  }
}

/// How to read and to seed an engine that is chosen by its name.
struct Kind {
  detail::SlotFormat format;
  /// The engine that `bits` seed, or the one that it became if there is a saved slot.
  std::unique_ptr<Engine> (*make)(Philox4x32 bits, const std::uint32_t* slot);
  /// Its constructor, and Streams::engine. They are null for the drop-in's, which is no class.
  std::unique_ptr<Engine> (*construct)(std::uint64_t seed, std::uint64_t stream);
  std::unique_ptr<Engine> (*of_id)(const Streams& streams, std::uint64_t id);
};

template <class Own>
Kind kind_of() {
  return {detail::slot_format<Own>(),
          [](Philox4x32 bits, const std::uint32_t* slot) {
            Own start;
            if constexpr (std::is_same_v<Own, Philox4x32>) {
              start = bits;
            } else {
              start = Own::seeded_by(bits);
            }
            return hold(slot != nullptr ? detail::SlotCodec<Own>::resume(start, slot) : start);
          },
          [](std::uint64_t seed, std::uint64_t stream) { return hold(Own(seed, stream)); },
          [](const Streams& streams, std::uint64_t id) { return hold(streams.engine<Own>(id)); }};
}

std::unique_ptr<Engine> make_drop_in(Philox4x32 bits, const std::uint32_t* slot) {
  if (slot != nullptr) bits.discard(2 * detail::CountedSlot::count_in(slot));
  return hold(bits, true);
}

std::vector<Kind> make_kinds() {
  std::vector<Kind> kinds;
  const auto add = [&](const char* /*name*/, auto tag) {
    kinds.push_back(kind_of<typename decltype(tag)::type>());
  };
  detail::for_each_engine(add);
  detail::for_each_variant(add);
  kinds.push_back({detail::drop_in_format, make_drop_in, nullptr, nullptr});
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

const Kind& class_named(std::string_view name) {
  const Kind& kind = kind_named(name);
  detail::require(kind.construct != nullptr, "krng: the drop-in's generators come from a Pool");
  return kind;
}

/// It is aligned so that its usual path lies in one cache line.
template <class T>
[[gnu::aligned(64)]] T next_for_numpy(void* engine) {
  Outputs<std::uint32_t> outputs{*static_cast<Engine*>(engine)};
  if constexpr (std::is_same_v<T, double>) {
    return uniform<double>(outputs);
  } else {
    return detail::next_word<T>(outputs);
  }
}

}  // namespace

NumpyCalls calls_for_numpy(Engine& engine) {
  return {&engine, next_for_numpy<std::uint64_t>, next_for_numpy<std::uint32_t>,
          next_for_numpy<double>, next_for_numpy<std::uint64_t>};
}

void Engine::advance(std::uint64_t /*laps*/, std::uint64_t /*count*/) {
  throw std::invalid_argument("krng: only a generator of the engine philox4x32 can advance");
}

std::unique_ptr<Engine> engine_of(const Generator& generator) {
  return hold(generator.impl_engine());
}

std::unique_ptr<Engine> engine_of(const Xoshiro256pp& engine) { return hold(engine); }

std::unique_ptr<Engine> engine_of_seed(std::string_view name, std::uint64_t seed,
                                       std::uint64_t stream) {
  return class_named(name).construct(seed, stream);
}

std::unique_ptr<Engine> engine_of_id(std::string_view name, const Streams& streams,
                                     std::uint64_t id) {
  return class_named(name).of_id(streams, id);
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
