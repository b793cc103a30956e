// Draws inside a user's kernel, beside Kokkos' pool and cuRAND's device API. Each item adds up its
// draws and stores the sum.
#include <Kokkos_Random.hpp>
#include <krng/krng.hpp>

#include "harness.hpp"

#ifdef KRNG_PERF_CURAND
#include <curand_kernel.h>
#endif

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

#ifdef KRNG_PERF_CURAND
template <class W>
struct FromCurand {
  unsigned long long seed = 1;
  KOKKOS_FUNCTION typename W::T operator()([[maybe_unused]] int i) const {
    typename W::T sum = 0;
#ifdef __CUDA_ARCH__
    curandStatePhilox4_32_10_t state;
    curand_init(seed, i, 0, &state);
    for (int k = 0; k < W::count; ++k) {
      sum += W::normal ? static_cast<typename W::T>(curand_normal_double(&state))
                       : curand_uniform(&state);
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

template <class Space, class W>
struct Kernels {
  using T = typename W::T;
  static constexpr bool on_gpu = !std::is_same_v<Space, Host>;
  static constexpr std::int64_t items = (on_gpu ? 1 << 27 : 1 << 15) / (W::count < 32 ? 1 : 32);
  Group group;

  explicit Kernels(const std::string& work) : group(title<Space>(work), items * W::count) {
    add("Kokkos' pool", [] { return FromKokkosPool<W, Space>{}; });
#ifdef KRNG_PERF_CURAND
    if constexpr (on_gpu) add("cuRAND Philox", [] { return FromCurand<W>{}; });
#endif
  }

  template <class Make>
  void add(const std::string& name, const Make& make) const {
    group.add(name, [=] {
      return [exec = instance<Space>(), out = buffer<Space, T>(items), item = make()] {
        launch(exec, items, Store<T, decltype(make())>{item, out.data()});
      };
    });
  }

  template <int N>
  void add_streams(const std::string& name) const {
    add(name, [] { return FromStreams<W, N>{}; });
  }

  void add_pool() const {
    add("Pool", [] { return FromPool<W, Space>{Pool<Space>(1, items)}; });
  }
};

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
  one.group.target("Streams", "cuRAND", 0);
  one.group.target("Streams", "Kokkos", on_gpu ? 0 : 1.2);
  one.group.target("Pool", "Kokkos", on_gpu ? 1.5 : 0);

  const Kernels<Space, Work<double, 3, true>> three("kernel, 3 double normals an item");
  three.template add_streams<3>("draw<3>");
  three.group.target("draw<3>", "cuRAND", 1.3);
  three.group.target("draw<3>", "Kokkos", on_gpu ? 1.6 : 1.8);

  const Kernels<Space, Work<float, 1024, false>> many("kernel, 1024 floats an item");
  many.template add_streams<1>("one by one");
  many.template add_streams<4>("draw<4>");
  many.group.target("one by one", "cuRAND", 1.3);
  many.group.target("one by one", "Kokkos", 0);
  many.group.target("draw<4>", "Kokkos", on_gpu ? 1.1 : 0);
}

const Registration registration([] {
  if constexpr (has_gpu) add_kernels<Device>();
  add_kernels<Host>();
});

}  // namespace
}  // namespace krng::perf::kernel_benchmark
