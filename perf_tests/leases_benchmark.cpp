// A collision of five uniforms, from each kind of generator that carries on between launches.
#include <krng/krng.hpp>

#include "harness.hpp"

namespace krng::perf::leases_benchmark {
namespace {

template <class Engine>
KOKKOS_FORCEINLINE_FUNCTION double collide(Engine&& engine) {
  double sum = 0;
  for (int k = 0; k < 5; ++k) sum += uniform<double>(engine);
  return sum;
}

template <class Slots>
struct FromPool {
  Slots pool;
  double* out;
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = collide(pool.acquire(i)); }
};

struct FromState {
  GeneratorState* states;
  double* out;
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = collide(states[i].acquire()); }
};

struct SetState {
  GeneratorState* states;
  KOKKOS_FUNCTION void operator()(int i) const { states[i] = Streams(1).state(i); }
};

struct FromStreams {
  Streams streams;
  double* out;
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = collide(streams(i)); }
};

template <class Space>
void add_collisions() {
  constexpr std::int64_t items = std::is_same_v<Space, Host> ? 1 << 15 : 1 << 25;
  const Group group(title<Space>("kernel, 5 doubles an item"), 5 * items);
  const auto add_pool = [&](const char* name, auto engine) {
    using Slots = Pool<Space, decltype(engine)>;
    group.add(name, [] {
      return [exec = instance<Space>(), out = buffer<Space, double>(items),
              pool = Slots(1, items)] { launch(exec, items, FromPool<Slots>{pool, out.data()}); };
    });
    group.target(name, "Streams", 0);
  };
  add_pool("Pool", Philox4x32());
  add_pool("Pool of Xoshiro256pp", Xoshiro256pp());
  add_pool("Pool of Xorwow", Xorwow());
  group.add("GeneratorState", [] {
    const auto states = buffer<Space, GeneratorState>(items);
    launch(Space(), items, SetState{states.data()});
    return [states, exec = instance<Space>(), out = buffer<Space, double>(items)] {
      launch(exec, items, FromState{states.data(), out.data()});
    };
  });
  group.add("Streams", [] {
    return [exec = instance<Space>(), out = buffer<Space, double>(items)] {
      launch(exec, items, FromStreams{Streams(1), out.data()});
    };
  });
  group.target("GeneratorState", "Streams", 0);
}

const Registration registration([] {
  if constexpr (has_gpu) add_collisions<Device>();
  add_collisions<Host>();
});

}  // namespace
}  // namespace krng::perf::leases_benchmark
