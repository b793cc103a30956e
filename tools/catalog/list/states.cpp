// The digests of pair and split, of GeneratorState, of the drop-in's reproducible calls, and of
// what is drawn after a resize or a checkpoint's round trip.
//
// Item i runs from 0 to 4095. Let a = i div 64, b = i mod 64 and c = 0x9E3779B97F4A7C15.
//
// - `pair/streams`: the first word of `streams.pair(a c, b c)`
// - `split/streams`: the first word of `streams.split(a c).split(b)(i)`
// - `split/source`: the key and mask of `next()`, for a `Source`, its child "thermostat", and that
//   one's child "x"
// - `state/spawn`: `streams.state(i c)` draws 1 + i mod 7 words and spawns a child, which spawns
//   another. The values are the next word of each of the three, and then the first one's three
//   fields.
// - `get_state/indexed`: eight calls, one of each kind, on the drop-in's `get_state(i)`, in two
//   launches
// - `get_state/reseeded`: the first word of the drop-in's `generator_type(i c, i)`, which then
//   reseeds state i if i is even; then one launch of those eight calls
// - `get_state/for`: the last of 1 + i mod 7 words of `get_state_for(a c, b c)`
// - `get_state/for_use`: the same, of `get_state_for(a c, b c, i mod 5)`
// - `seeds/source`: as `split/source`, for `Source(20111115, 0, c)`
// - `resize/pool`, `xoshiro256pp_pool`: An empty pool is resized to 2048, 1024 and 4096 slots, and
//   each time slot i draws 1 + i mod 7 outputs. The value is the very last.
// - `checkpoint/drop_in`: the eight calls after saving and loading, for a drop-in with the offset
//   1000 that was used as in `get_state/reseeded`
// - `checkpoint/source`: the next steps of `split/source`, after saving the source and loading it
//   into another
// - `checkpoint/pool`, `xoshiro256pp_pool`, `xorwow_pool`, `mrg32k3a_pool`: Slot i draws 1 + i mod
//   7 outputs, before the pool is saved and again after it is loaded. The value is the last.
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
namespace {

/// An odd number whose multiples fill all 64 bits of an id.
constexpr std::uint64_t id_spread = 0x9E3779B97F4A7C15;

template <class Space>
Words from_pairs(const Streams& streams) {
  return returned_by<Space>(KOKKOS_LAMBDA(std::int64_t i) {
    Generator generator = streams.pair(i / 64 * id_spread, i % 64 * id_spread);
    return detail::next_word<std::uint64_t>(generator);
  });
}

template <class Space>
Words from_splits(const Streams& streams) {
  return returned_by<Space>(KOKKOS_LAMBDA(std::int64_t i) {
    Generator generator = streams.split(i / 64 * id_spread).split(i % 64)(i);
    return detail::next_word<std::uint64_t>(generator);
  });
}

/// A parent draws 1 + i mod 7 words and spawns a child, which spawns another. Gives the next output
/// of each, and then the parent's bytes.
template <class Space>
Words from_states(const Streams& streams) {
  return returned_by<Space>(KOKKOS_LAMBDA(std::int64_t i) {
    GeneratorState parent = streams.state(i * id_spread);
    for (int k = 0; k <= i % 7; ++k) parent.acquire()();
    GeneratorState child = parent.spawn();
    GeneratorState grandchild = child.spawn();
    Kokkos::Array<std::uint64_t, 6> own{parent.acquire()(), child.acquire()(),
                                        grandchild.acquire()()};
    const auto bytes = Kokkos::bit_cast<Kokkos::Array<std::uint64_t, 3>>(parent);
    for (int k = 0; k < 3; ++k) own[3 + k] = bytes[k];
    return own;
  });
}

/// Makes one call of each kind on a drop-in's generator. Together they take nine 64-bit words, so
/// the next launch starts inside a block.
template <class Space>
Words call_each_kind(const compat::RandomPool<Space>& pool) {
  return returned_by<Space>(KOKKOS_LAMBDA(std::int64_t i) {
    auto generator = pool.get_state(i);
    Kokkos::Array<std::uint64_t, 8> own{};
    own[0] = generator.urand64();
    own[1] = generator.urand();
    own[2] = word_of(generator.frand());
    own[3] = word_of(generator.drand(-3, 5));
    own[4] = word_of(generator.normal(1, 2));
    own[5] = word_of(generator.rand(-10, 1000));
    own[6] = word_of(generator.rand64());
    own[7] = word_of(generator.drand());
    pool.free_state(generator);
    return own;
  });
}

/// Gives the first word of a generator with its own seed, which reseeds state i if i is even. Then
/// it makes one call of each kind.
template <class Space>
Words reseed_and_call(const compat::RandomPool<Space>& pool) {
  Words words = returned_by<Space>(KOKKOS_LAMBDA(std::int64_t i) {
    typename compat::RandomPool<Space>::generator_type generator(i * id_spread, i);
    const std::uint64_t word = generator.urand64();
    if (i % 2 == 0) pool.free_state(generator);
    return word;
  });
  append(words, call_each_kind<Space>(pool));
  return words;
}

template <class Space>
Words from_drop_in(const Streams& /*streams*/) {
  const compat::RandomPool<Space> pool(digest_seed, item_count);
  Words words = call_each_kind<Space>(pool);
  append(words, call_each_kind<Space>(pool));
  return words;
}

template <class Space>
Words from_reseeded_drop_in(const Streams& /*streams*/) {
  return reseed_and_call<Space>({digest_seed, item_count});
}

template <class Space>
Words from_ids_and_steps(const Streams& /*streams*/, int uses) {
  const compat::RandomPool<Space> pool(digest_seed, 0);
  return returned_by<Space>(KOKKOS_LAMBDA(std::int64_t i) {
    auto generator = pool.get_state_for(i / 64 * id_spread, i % 64 * id_spread, i % uses);
    for (int k = 0; k < i % 7; ++k) generator.urand64();
    return generator.urand64();
  });
}

template <class Space>
Words restored_drop_in(const Streams& /*streams*/) {
  const compat::RandomPool<Space> saved(digest_seed, 1000, item_count);
  reseed_and_call<Space>(saved);
  compat::RandomPool<Space> restored;
  load_bytes(save_bytes(saved), restored);
  return call_each_kind<Space>(restored);
}

/// Slot i draws 1 + i mod 7 outputs, and gives the last.
template <class Space, class Engine>
Words draw_unevenly(const Pool<Space, Engine>& pool) {
  const auto item = KOKKOS_LAMBDA(std::int64_t i) {
    auto lease = pool.acquire(i);
    for (int k = 0; k < i % 7; ++k) lease();
    return std::uint64_t{lease()};
  };
  return returned_by<Space>(item, pool.size());
}

template <class Space, class Engine>
Words from_resized_pool(const Streams& streams) {
  Pool<Space, Engine> pool(streams, 0);
  Words words;
  for (const std::int64_t size : {item_count / 2, item_count / 4, item_count}) {
    pool.resize(size);
    words = draw_unevenly(pool);
  }
  return words;
}

template <class Space, class Engine>
Words restored_pool(const Streams& streams) {
  const Pool<Space, Engine> saved(streams, item_count);
  draw_unevenly(saved);
  Pool<Space, Engine> restored;
  load_bytes(save_bytes(saved), restored);
  return draw_unevenly(restored);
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

}  // namespace

KRNG_CATALOG_SECTION(add_states) {
  append(backend.calls, {{"pair", "streams", from_pairs<Space>},
                         {"split", "streams", from_splits<Space>},
                         {"split", "source", from_names},
                         {"state", "spawn", from_states<Space>},
                         {"get_state", "indexed", from_drop_in<Space>},
                         {"get_state", "reseeded", from_reseeded_drop_in<Space>},
                         {"get_state", "for", from_ids_and_steps<Space>, 1},
                         {"get_state", "for_use", from_ids_and_steps<Space>, 5},
                         {"seeds", "source", from_several_seeds},
                         {"resize", "pool", from_resized_pool<Space, Philox4x32>},
                         {"resize", "xoshiro256pp_pool", from_resized_pool<Space, Xoshiro256pp>},
                         {"checkpoint", "drop_in", restored_drop_in<Space>},
                         {"checkpoint", "source", restored_source},
                         {"checkpoint", "pool", restored_pool<Space, Philox4x32>},
                         {"checkpoint", "xoshiro256pp_pool", restored_pool<Space, Xoshiro256pp>},
                         {"checkpoint", "xorwow_pool", restored_pool<Space, Xorwow>},
                         {"checkpoint", "mrg32k3a_pool", restored_pool<Space, Mrg32k3a>}});
}

}  // namespace krng::catalog
