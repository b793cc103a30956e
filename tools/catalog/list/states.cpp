// The digests of pair and split, of GeneratorState, of the drop-in's reproducible calls, and of
// what is drawn after a resize or a checkpoint's round trip. docs/digests.md describes them.
#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/compat/checkpoint.hpp>
#include <krng/compat/random_pool.hpp>
#include <krng/engines.hpp>
#include <krng/streams/checkpoint.hpp>
#include <krng/streams/source.hpp>

#include "../buffer.hpp"
#include "../recipe.hpp"
#include "../sections.hpp"

namespace krng::catalog {

/// An odd number whose multiples fill all 64 bits of an id.
inline constexpr std::uint64_t id_spread = 0x9E3779B97F4A7C15;

struct DrawFromPair {
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    Generator generator = streams.pair(i / 64 * id_spread, i % 64 * id_spread);
    out[i] = detail::next_word<std::uint64_t>(generator);
  }

  Streams streams;
  std::uint64_t* out;
};

struct DrawFromSplit {
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    Generator generator = streams.split(i / 64 * id_spread).split(i % 64)(i);
    out[i] = detail::next_word<std::uint64_t>(generator);
  }

  Streams streams;
  std::uint64_t* out;
};

/// A parent draws 1 + i mod 7 words and spawns a child, which spawns another. Gives the next output
/// of each, and then the parent's bytes.
struct DrawFromStates {
  static constexpr int words = 6;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    GeneratorState parent = streams.state(i * id_spread);
    for (int k = 0; k <= i % 7; ++k) parent.acquire()();
    GeneratorState child = parent.spawn();
    GeneratorState grandchild = child.spawn();
    std::uint64_t* const own = out + i * words;
    own[0] = parent.acquire()();
    own[1] = child.acquire()();
    own[2] = grandchild.acquire()();
    const auto bytes = Kokkos::bit_cast<Kokkos::Array<std::uint64_t, 3>>(parent);
    for (int k = 0; k < 3; ++k) own[3 + k] = bytes[k];
  }

  Streams streams;
  std::uint64_t* out;
};

/// Makes one call of each kind on a drop-in's generator. Together they take nine 64-bit words, so
/// the next launch starts inside a block.
template <class DropIn>
struct DrawFromDropIn {
  static constexpr int calls = 8;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto generator = pool.get_state(i);
    std::uint64_t* const own = out + i * calls;
    own[0] = generator.urand64();
    own[1] = generator.urand();
    own[2] = word_of(generator.frand());
    own[3] = word_of(generator.drand(-3, 5));
    own[4] = word_of(generator.normal(1, 2));
    own[5] = word_of(generator.rand(-10, 1000));
    own[6] = word_of(generator.rand64());
    own[7] = word_of(generator.drand());
    pool.free_state(generator);
  }

  DropIn pool;
  std::uint64_t* out;
};

template <class DropIn>
struct ReseedDropIn {
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    typename DropIn::generator_type generator(i * id_spread, i);
    out[i] = generator.urand64();
    if (i % 2 == 0) pool.free_state(generator);
  }

  DropIn pool;
  std::uint64_t* out;
};

template <class DropIn>
struct DrawForIds {
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto generator = pool.get_state_for(i / 64 * id_spread, i % 64 * id_spread, i % uses);
    for (int k = 0; k <= i % 7; ++k) out[i] = generator.urand64();
  }

  DropIn pool;
  int uses;
  std::uint64_t* out;
};

/// Slot i draws 1 + i mod 7 outputs, and gives the last.
template <class Slots>
struct DrawUnevenly {
  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    auto lease = pool.acquire(i);
    for (int k = 0; k <= i % 7; ++k) out[i] = lease();
  }

  Slots pool;
  std::uint64_t* out;
};

namespace {

template <class Space>
Words from_pairs(const Streams& streams) {
  return written_by<Space>(DrawFromPair{streams, nullptr}, item_count);
}

template <class Space>
Words from_splits(const Streams& streams) {
  return written_by<Space>(DrawFromSplit{streams, nullptr}, item_count);
}

template <class Space>
Words from_states(const Streams& streams) {
  return written_by<Space>(DrawFromStates{streams, nullptr}, item_count, DrawFromStates::words);
}

template <class Space>
Words from_drop_in(const Streams& /*streams*/) {
  using Kernel = DrawFromDropIn<compat::RandomPool<Space>>;
  const Kernel kernel{{digest_seed, item_count}, nullptr};
  Words words = written_by<Space>(kernel, item_count, Kernel::calls);
  append(words, written_by<Space>(kernel, item_count, Kernel::calls));
  return words;
}

template <class Space>
Words from_reseeded_drop_in(const Streams& /*streams*/) {
  using DropIn = compat::RandomPool<Space>;
  using Kernel = DrawFromDropIn<DropIn>;
  const DropIn pool(digest_seed, item_count);
  Words words = written_by<Space>(ReseedDropIn<DropIn>{pool, nullptr}, item_count);
  append(words, written_by<Space>(Kernel{pool, nullptr}, item_count, Kernel::calls));
  return words;
}

template <class Space, int uses>
Words from_ids_and_steps(const Streams& /*streams*/) {
  return written_by<Space>(DrawForIds<compat::RandomPool<Space>>{{digest_seed, 0}, uses, nullptr},
                           item_count);
}

template <class Space>
Words restored_drop_in(const Streams& /*streams*/) {
  using DropIn = compat::RandomPool<Space>;
  using Kernel = DrawFromDropIn<DropIn>;
  const DropIn saved(digest_seed, 1000, item_count);
  written_by<Space>(ReseedDropIn<DropIn>{saved, nullptr}, item_count);
  written_by<Space>(Kernel{saved, nullptr}, item_count, Kernel::calls);
  Kernel restored{};
  load_bytes(save_bytes(saved), restored.pool);
  return written_by<Space>(restored, item_count, Kernel::calls);
}

template <class Space, class Engine>
Words from_resized_pool(const Streams& streams) {
  DrawUnevenly<Pool<Space, Engine>> kernel{{streams, 0}, nullptr};
  Words words;
  for (const std::int64_t size : {item_count / 2, item_count / 4, item_count}) {
    kernel.pool.resize(size);
    words = written_by<Space>(kernel, size);
  }
  return words;
}

/// The 128 bits of the next step of a source, of its child, and of that child's child.
Words next_steps(const Source& source) {
  const Source child = source.split("thermostat");
  Words words;
  for (const Streams& step : {source.next(), child.next(), child.split("x").next()}) {
    append(words, {step.key(), step.mask()});
  }
  return words;
}

Words from_names(const Streams& streams) { return next_steps(Source(streams)); }

Words from_several_seeds(const Streams& /*streams*/) {
  return next_steps(Source(digest_seed, 0, id_spread));
}

Words restored_source(const Streams& streams) {
  const Source saved(streams);
  next_steps(saved);
  const Source restored(0);
  load_bytes(save_bytes(saved), restored);
  return next_steps(restored);
}

template <class Space, class Engine>
Words restored_pool(const Streams& streams) {
  using Kernel = DrawUnevenly<Pool<Space, Engine>>;
  const Kernel saved{{streams, item_count}, nullptr};
  written_by<Space>(saved, item_count);
  Kernel restored{};
  load_bytes(save_bytes(saved.pool), restored.pool);
  return written_by<Space>(restored, item_count);
}

template <class Space>
std::vector<Call> state_calls() {
  return {{"pair", "streams", from_pairs<Space>},
          {"split", "streams", from_splits<Space>},
          {"split", "source", from_names},
          {"state", "spawn", from_states<Space>},
          {"get_state", "indexed", from_drop_in<Space>},
          {"get_state", "reseeded", from_reseeded_drop_in<Space>},
          {"get_state", "for", from_ids_and_steps<Space, 1>},
          {"get_state", "for_use", from_ids_and_steps<Space, 5>},
          {"seeds", "source", from_several_seeds},
          {"resize", "pool", from_resized_pool<Space, Philox4x32>},
          {"resize", "xoshiro256pp_pool", from_resized_pool<Space, Xoshiro256pp>},
          {"checkpoint", "drop_in", restored_drop_in<Space>},
          {"checkpoint", "source", restored_source},
          {"checkpoint", "pool", restored_pool<Space, Philox4x32>},
          {"checkpoint", "xoshiro256pp_pool", restored_pool<Space, Xoshiro256pp>},
          {"checkpoint", "xorwow_pool", restored_pool<Space, Xorwow>},
          {"checkpoint", "mrg32k3a_pool", restored_pool<Space, Mrg32k3a>}};
}

}  // namespace

void add_states(std::vector<Backend>& backends) {
  add_calls(backends, [](auto space) { return state_calls<typename decltype(space)::type>(); });
}

}  // namespace krng::catalog
