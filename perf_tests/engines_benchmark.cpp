// Long loops on each engine beside Kokkos' generator, and seeding a Pool beside the vendor's.
#include <Kokkos_Random.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/engines.hpp>
#include <krng/streams/pool.hpp>

#include "harness.hpp"
#include "vendor.hpp"

namespace krng::perf::engines_benchmark {
namespace {

constexpr int loop_length = 1024;

template <class Space, class Engine>
struct LoopOnPool {
  Pool<Space, Engine> pool;
  double* out;

  KOKKOS_FUNCTION void operator()(int i) const {
    auto lease = pool.acquire(i);
    double sum = 0;
    for (int k = 0; k < loop_length; ++k) sum += uniform<double>(lease);
    out[i] = sum;
  }
};

template <class Space>
struct LoopOnKokkosPool {
  Kokkos::Random_XorShift64_Pool<Space> pool;
  double* out;

  KOKKOS_FUNCTION void operator()(int i) const {
    auto generator = pool.get_state();
    double sum = 0;
    for (int k = 0; k < loop_length; ++k) sum += generator.drand();
    pool.free_state(generator);
    out[i] = sum;
  }
};

template <class Space>
struct Loops {
  static constexpr int items = std::is_same_v<Space, Host> ? 1 << 7 : 1 << 21;
  Group group{title<Space>("long loop of doubles"), std::int64_t{items} * loop_length};

  template <class Kernel, class... Argument>
  void add(const char* name, Argument... argument) const {
    group.add(name, [=] {
      return [exec = instance<Space>(), out = buffer<Space, double>(items),
              pool = decltype(Kernel::pool)(argument...)] {
        launch(exec, items, Kernel{pool, out.data()});
      };
    });
  }
};

template <class Space>
void add_loops() {
  const Loops<Space> loops;
  loops.template add<LoopOnKokkosPool<Space>>("Kokkos' drand", 1);
  loops.template add<LoopOnPool<Space, Xoshiro256pp>>("Xoshiro256pp", 1, loops.items);
  loops.template add<LoopOnPool<Space, Philox4x32>>("Philox4x32", 1, loops.items);
  loops.template add<LoopOnPool<Space, Xorwow>>("Xorwow", 1, loops.items);
  loops.template add<LoopOnPool<Space, Mrg32k3a>>("Mrg32k3a", 1, loops.items);
  loops.group.target("Xoshiro256pp", "Kokkos", std::is_same_v<Space, Host> ? 1.5 : 0);
}

#ifdef KRNG_VENDOR
template <class State>
struct InitByVendor {
  State* states;
  KOKKOS_FUNCTION void operator()([[maybe_unused]] int i) const {
#ifdef KRNG_PERF_DEVICE_PASS
    KRNG_VENDOR(init)(1, i, 0, states + i);
#endif
  }
};

template <class Engine>
struct InitBySubsequence {
  Engine* states;
  KOKKOS_FUNCTION void operator()(int i) const { states[i] = Engine(1, i); }
};

constexpr int state_count = 7'200'000;

template <template <class> class Init, class State>
void add_init(const Group& group, const char* name) {
  group.add(name, [] {
    return [states = buffer<Device, State>(state_count)] {
      launch(Device(), state_count, Init<State>{states.data()});
    };
  });
}

/// No contender's allocation is timed.
template <class Engine, class VendorState>
void add_seeding(const std::string& engine) {
  const Group group(title<Device>("seeding 7.2 million " + engine + " states"), state_count);
  add_init<InitByVendor, VendorState>(group, vendor::init_name);
  add_init<InitBySubsequence, Engine>(group, "constructor");
  group.add("Pool", [] {
    return [pool = Pool<Device, Engine>(1, state_count)] { pool.seed(Device(), 1); };
  });
  group.target("Pool", vendor::init_name, 10);
  group.target("constructor", vendor::init_name, 0);
}
#endif

const Registration registration([] {
#ifdef KRNG_VENDOR
  add_seeding<Xorwow, vendor::XorwowState>("XORWOW");
  add_seeding<Mrg32k3a, vendor::Mrg32k3aState>("MRG32k3a");
#endif
  if constexpr (has_gpu) add_loops<Device>();
  add_loops<Host>();
});

}  // namespace
}  // namespace krng::perf::engines_benchmark
