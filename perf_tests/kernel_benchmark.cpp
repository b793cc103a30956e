// Draws inside a user's kernel, beside Kokkos' pool and the vendor's device API. Each item adds up
// its draws and stores the sum.
//
// Where krng is slow, and why:
//
// - GPU: long loops, one by one, beside Kokkos' pool. Each call tests and shifts the words that are
//   left from the generator's last block. Philox also costs more than Kokkos' xorshift: two doubles
//   take 20 wide multiplications. Use draw<4>.
// - GPU: long loops on streams(i) in a plain kernel. The check that the Streams was assigned is a
//   branch that may abort. After one, nvcc no longer keeps a loop's counter in the registers that a
//   warp shares. Use draw<4> or krng::parallel_for.
// - GPU: Pool with one draw an item. Each lease reads and writes its slot's count of words, and
//   computes a Philox block from it. Use Streams.
// - GPU: parallel_reduce over a count. A count has 64-bit indices, which cost the shortest kernels
//   about 2%. Pass a RangePolicy.
// - GPU: loops of up to 1,000 items. The launch is nearly all of the time, and krng's takes about
//   0.3 microseconds more than the 4.8 of the peer.
// - CPU: a loop of 10 items. The launch is most of the time. krng also takes a step and computes a
//   whole batch of blocks, and ends about 50 ns after the peer.
#include <Kokkos_Random.hpp>
#include <krng/krng.hpp>

#include "harness.hpp"
#include "vendor.hpp"

namespace krng::perf::kernel_benchmark {
namespace {

/// `count` draws of T, uniform or normal.
template <class Real, int draws, bool normals>
struct Work {
  using T = Real;
  using Distribution = std::conditional_t<normals, Normal<T>, Uniform<T>>;
  static constexpr int count = draws;
  static constexpr bool normal = normals;
};

/// By draw<N>, or one by one if N is 1.
template <class W, int N, class Engine>
KOKKOS_FORCEINLINE_FUNCTION typename W::T sum_of_draws(Engine& engine) {
  typename W::T sum = 0;
  for (int i = 0; i < W::count; i += N) {
    const auto values = draw<N>(typename W::Distribution{}, engine);
    KRNG_UNROLL
    for (int k = 0; k < N; ++k) sum += values[k];
  }
  return sum;
}

template <class W, int N>
struct FromStreams {
  Streams streams{1};
  KOKKOS_FUNCTION typename W::T operator()(int i) const {
    Generator generator = streams(i);
    return sum_of_draws<W, N>(generator);
  }
};

template <class W, class Space>
struct FromPool {
  Pool<Space> pool;
  KOKKOS_FUNCTION typename W::T operator()(int i) const {
    auto lease = pool.acquire(i);
    return sum_of_draws<W, 1>(lease);
  }
};

template <class W, class Space>
struct FromKokkosPool {
  Kokkos::Random_XorShift64_Pool<Space> pool{1};
  KOKKOS_FUNCTION typename W::T operator()(int /*i*/) const {
    auto generator = pool.get_state();
    typename W::T sum = 0;
    for (int k = 0; k < W::count; ++k) {
      if constexpr (W::normal) {
        sum += generator.normal();
      } else if constexpr (std::is_same_v<typename W::T, float>) {
        sum += generator.frand();
      } else {
        sum += generator.drand();
      }
    }
    pool.free_state(generator);
    return sum;
  }
};

#ifdef KRNG_VENDOR
template <class W>
struct FromVendor {
  unsigned long long seed = 1;
  KOKKOS_FUNCTION typename W::T operator()([[maybe_unused]] int i) const {
    typename W::T sum = 0;
#ifdef KRNG_PERF_DEVICE_PASS
    vendor::PhiloxState state;
    KRNG_VENDOR(init)(seed, i, 0, &state);
    for (int k = 0; k < W::count; ++k) {
      sum += W::normal ? static_cast<typename W::T>(KRNG_VENDOR(normal_double)(&state))
                       : KRNG_VENDOR(uniform)(&state);
    }
#endif
    return sum;
  }
};
#endif

template <class T>
struct Index {
  KOKKOS_FUNCTION T operator()(int i) const { return static_cast<T>(i); }
};

template <class T, class Item>
struct Store {
  Item item;
  T* out;
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = item(i); }
};

/// The body for krng::parallel_for and krng::parallel_reduce.
template <class W, int N>
struct Body {
  typename W::T* out;
  KOKKOS_FUNCTION void operator()(int i, Generator& generator) const {
    out[i] = sum_of_draws<W, N>(generator);
  }
  KOKKOS_FUNCTION void operator()(int /*i*/, Generator& generator, typename W::T& sum) const {
    sum += sum_of_draws<W, N>(generator);
  }
};

/// The body for krng::draws.
template <class W>
struct BodyOfDraws {
  typename W::T* out;
  KOKKOS_FUNCTION void operator()(int i,
                                  const Kokkos::Array<typename W::T, W::count>& values) const {
    typename W::T sum = 0;
    KRNG_UNROLL
    for (int k = 0; k < W::count; ++k) sum += values[k];
    out[i] = sum;
  }
};

template <class T, class Item>
struct Add {
  Item item;
  KOKKOS_FUNCTION void operator()(int i, T& sum) const { sum += item(i); }
};

/// On a GPU the kernel is launched as most users write it, with a count. A CPU needs a policy, for
/// the instance that has one thread.
template <class Space>
auto users_range(std::int64_t items) {
  if constexpr (std::is_same_v<Space, Host>) {
    return range_of(instance<Space>(), items);
  } else {
    return items;
  }
}

template <class Space, class W>
struct Kernels {
  using T = typename W::T;
  static constexpr bool on_gpu = !std::is_same_v<Space, Host>;
  static constexpr std::int64_t many = (on_gpu ? 1 << 27 : 1 << 15) / (W::count < 32 ? 1 : 32);
  std::int64_t items;
  Group group;

  explicit Kernels(const std::string& work, std::int64_t count = many)
      : items(count), group(title<Space>(work), items * W::count) {
    add("Kokkos' pool", [] { return FromKokkosPool<W, Space>{}; });
#ifdef KRNG_VENDOR
    if constexpr (on_gpu) add(vendor::contender("Philox"), [] { return FromVendor<W>{}; });
#endif
  }

  template <class Make>
  void add(const std::string& name, const Make& make) const {
    group.add(name, [make, count = items] {
      return [count, exec = instance<Space>(), out = buffer<Space, T>(count), item = make()] {
        launch(exec, count, Store<T, decltype(make())>{item, out.data()});
      };
    });
  }

  template <int N>
  void add_streams(const std::string& name) const {
    add(name, [] { return FromStreams<W, N>{}; });
  }

  void add_pool() const {
    add("Pool", [count = items] { return FromPool<W, Space>{Pool<Space>(1, count)}; });
  }

  /// make() returns a Streams, a Source or a Pool.
  template <int N, class Make>
  void add_parallel_for(const std::string& name, const Make& make) const {
    group.add(name, [make, count = items] {
      return [range = users_range<Space>(count), out = buffer<Space, T>(count), from = make()] {
        krng::parallel_for("perf", range, from, Body<W, N>{out.data()});
      };
    });
  }

  /// The same with all of an item's values named ahead.
  template <class Make>
  void add_draws(const std::string& name, const Make& make) const {
    group.add(name, [make, count = items] {
      return [range = users_range<Space>(count), out = buffer<Space, T>(count), from = make()] {
        krng::parallel_for("perf", range, from, krng::draws<W::count>(typename W::Distribution{}),
                           BodyOfDraws<W>{out.data()});
      };
    });
  }
};

/// One double an item, added up into a View, so that no launch waits for its result.
template <class Space>
void add_reductions() {
  using W = Work<double, 1, false>;
  constexpr bool on_gpu = !std::is_same_v<Space, Host>;
  constexpr std::int64_t items = Kernels<Space, W>::many;
  const Group group(title<Space>("kernel, a sum of 1 double an item"), items);
  const auto add_plain = [&](const char* name, const auto& make) {
    group.add(name, [=] {
      return [range = range_of(instance<Space>(), items), sum = Kokkos::View<double, Space>("sum"),
              item = make()] {
        Kokkos::parallel_reduce("perf", range, Add<double, decltype(make())>{item}, sum);
      };
    });
  };
  const auto add_krng = [&](const char* name, const auto& make) {
    group.add(name, [=] {
      return [range = users_range<Space>(items), sum = Kokkos::View<double, Space>("sum"),
              from = make()] { krng::parallel_reduce("perf", range, from, Body<W, 1>{}, sum); };
    });
  };
  add_plain("Kokkos' pool", [] { return FromKokkosPool<W, Space>{}; });
  add_krng("parallel_reduce", [] { return Streams(1); });
  add_krng("parallel_reduce with Pool", [] { return Pool<Space>(1, items); });
  group.target("parallel_reduce", "Kokkos", on_gpu ? 0 : 1.3);
  group.target("parallel_reduce with Pool", "Kokkos", on_gpu ? 0 : 1);
  if constexpr (on_gpu) {
    add_plain("Streams", [] { return FromStreams<W, 1>{}; });
    add_plain("Pool", [] { return FromPool<W, Space>{Pool<Space>(1, items)}; });
    group.target("parallel_reduce", "Streams", no_slower);
    group.target("parallel_reduce with Pool", "Pool", no_slower);
  }
}

template <class Space>
void add_kernels() {
  constexpr bool on_gpu = !std::is_same_v<Space, Host>;
  using Real = std::conditional_t<on_gpu, float, double>;

  const Kernels<Space, Work<Real, 1, false>> one(on_gpu ? "kernel, 1 float an item"
                                                        : "kernel, 1 double an item");
  one.template add_streams<1>("Streams");
  one.add_pool();
  if constexpr (on_gpu) one.add("store only", [] { return Index<Real>{}; });
  one.group.target("Streams", "store only", 0.98);
  one.group.target("Streams", vendor::name, 0);
  one.group.target("Streams", "Kokkos", 0);
  one.group.target("Pool", "Kokkos", on_gpu ? 1.5 : 0);
  one.template add_parallel_for<1>("parallel_for", [] { return Streams(1); });
  one.template add_parallel_for<1>("parallel_for with Pool",
                                   [] { return Pool<Space>(1, decltype(one)::many); });
  one.group.target("parallel_for", on_gpu ? "Streams" : "Kokkos", on_gpu ? no_slower : 1.3);
  one.group.target("parallel_for with Pool", on_gpu ? "Pool" : "Kokkos", on_gpu ? no_slower : 1);
  add_reductions<Space>();

  for (const int items : {10, 1000}) {
    const Kernels<Space, Work<Real, 1, false>> few(
        "kernel of " + std::to_string(items) + " items, 1 value each", items);
    few.template add_parallel_for<1>("parallel_for", [] { return Source(1); });
    few.template add_parallel_for<1>("parallel_for with Pool",
                                     [items] { return Pool<Space>(1, items); });
    few.group.target("parallel_for", "Kokkos", 1);
    few.group.target("parallel_for with Pool", "Kokkos", 1);
  }

  const Kernels<Space, Work<double, 3, true>> three("kernel, 3 double normals an item");
  three.template add_streams<3>("draw<3>");
  three.group.target("draw<3>", vendor::name, 1.3);
  three.group.target("draw<3>", "Kokkos", on_gpu ? 1.6 : 0);
  three.template add_parallel_for<3>("parallel_for, draw<3>", [] { return Streams(1); });
  three.group.target("parallel_for, draw<3>", on_gpu ? "draw<3>" : "Kokkos",
                     on_gpu ? no_slower : 2);
  const auto make_pool = [] { return Pool<Space>(1, decltype(three)::many); };
  three.add_draws("draws<3>", [] { return Streams(1); });
  three.add_draws("draws<3> with Pool", make_pool);
  three.group.target("draws<3>", on_gpu ? "draw<3>" : "Kokkos", on_gpu ? no_slower : 8);
  if constexpr (on_gpu) three.template add_parallel_for<3>("Pool, draw<3>", make_pool);
  three.group.target("draws<3> with Pool", on_gpu ? "Pool" : "Kokkos", on_gpu ? no_slower : 8);

  const Kernels<Space, Work<float, 1024, false>> many("kernel, 1024 floats an item");
  many.template add_streams<1>("one by one");
  many.template add_streams<4>("draw<4>");
  many.group.target("one by one", vendor::name, 1.3);
  many.group.target("one by one", "Kokkos", 0);
  many.group.target("draw<4>", "Kokkos", on_gpu ? 1.1 : 0);
  many.template add_parallel_for<1>("parallel_for, one by one", [] { return Streams(1); });
  many.group.target("parallel_for, one by one", on_gpu ? "one by one" : "Kokkos",
                    on_gpu ? no_slower : 1);
}

const Registration registration([] {
  if constexpr (has_gpu) add_kernels<Device>();
  add_kernels<Host>();
});

}  // namespace
}  // namespace krng::perf::kernel_benchmark
