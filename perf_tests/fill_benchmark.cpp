// fill of a vector, beside memset, Kokkos' pool, cuRAND or rocRAND, NumPy and MKL.
//
// Where krng is slow, and why:
//
// - GPU: normal fills beside memset. Arithmetic is the limit. A block of four floats takes 131
//   instructions and one of two doubles 147, and Philox's wide multiplies issue at a reduced rate.
// - GPU: integers below 10^9. 7% of the 32-bit words are rejected, so nearly every warp computes a
//   second Philox block. Use a range that divides 2^32 more evenly.
// - GPU: 8-bit integers. Each takes a whole word, so Philox is the limit and not memory.
// - CPU: uniform floats beside MKL. Both run the same ten rounds of Philox, which take four fifths
//   of the vector instructions of a uniform fill.
#include <Kokkos_Random.hpp>
#include <krng/krng.hpp>
#include <vector>

#include "fills.hpp"
#include "vendor.hpp"

namespace krng::perf::fill_benchmark {
namespace {

template <class Space>
constexpr bool on_gpu = !std::is_same_v<Space, Host>;

template <class Space, class T>
struct NormalsFromKokkosPool {
  static constexpr int per_item = 128;  // as Kokkos::fill_random does
  Kokkos::Random_XorShift64_Pool<Space> pool;
  T* out;
  int items;

  KOKKOS_FUNCTION void operator()(int i) const {
    auto generator = pool.get_state();
    for (int k = 0; k < per_item; ++k) {
      out[on_gpu<Space> ? k * items + i : i * per_item + k] = static_cast<T>(generator.normal());
    }
    pool.free_state(generator);
  }
};

template <class Space, class T>
void add_uniform(const std::string& type, const std::vector<MklMethod>& mkl) {
  constexpr bool is_float = std::is_same_v<T, float>;
  const Group group = fill_group<Space>("uniform " + type, Uniform<T>{});
  group.add("Kokkos::fill_random", [] {
    return [exec = instance<Space>(), out = buffer<Space, T>(fill_length<Space, T>),
            pool = Kokkos::Random_XorShift64_Pool<Space>(1)] {
      Kokkos::fill_random(exec, out, pool, T{1});
    };
  });
#ifdef KRNG_VENDOR
  if constexpr (on_gpu<Space> && is_float) {
    vendor::add_fills<T>(group, fill_length<Space, T>, vendor::uniform_float);
  } else if constexpr (on_gpu<Space>) {
    vendor::add_fills<T>(group, fill_length<Space, T>, vendor::uniform_double);
  }
#endif
  group.target("krng", "memset", 0.99);
  group.target("krng", vendor::name, 0);
  group.target("krng", "Kokkos", !on_gpu<Space> && is_float ? 6 : 0);
  if (!on_gpu<Space>) add_cpu_peers<T>(group, mkl, mkl_aim<T>);
  if (!on_gpu<Space> && !is_float) add_word_rates("uniform " + type, Uniform<T>{}, mkl);
}

template <class Space, class T>
void add_normal(const std::string& type, const std::vector<MklMethod>& mkl) {
  constexpr bool is_float = std::is_same_v<T, float>;
  const Group group = fill_group<Space>("normal " + type, Normal<T>{});
  group.add("Kokkos' pool", [] {
    using Kernel = NormalsFromKokkosPool<Space, T>;
    constexpr int items = fill_length<Space, T> / Kernel::per_item;
    return [exec = instance<Space>(), out = buffer<Space, T>(fill_length<Space, T>),
            pool = Kokkos::Random_XorShift64_Pool<Space>(1)] {
      launch(exec, items, Kernel{pool, out.data(), items});
    };
  });
#ifdef KRNG_VENDOR
  if constexpr (on_gpu<Space> && is_float) {
    vendor::add_fills<T>(group, fill_length<Space, T>, vendor::normal_float, 0.0F, 1.0F);
  } else if constexpr (on_gpu<Space>) {
    vendor::add_fills<T>(group, fill_length<Space, T>, vendor::normal_double, 0.0, 1.0);
  }
#endif
  group.target("krng", "memset", is_float ? 0.95 : 0.8);
  group.target("krng", vendor::name, is_float ? 1.2 : 1.35);
  group.target("krng", "Kokkos", on_gpu<Space> ? 0 : 10);
  if (!on_gpu<Space>) add_cpu_peers<T>(group, mkl, mkl_aim<T>);
  if (!on_gpu<Space> && !is_float) add_word_rates("normal " + type, Normal<T>{}, mkl);
}

/// A few values, whose time is the fixed cost of a call.
template <class Space>
void add_short(int length) {
  const Group group = fill_group<Space>("of " + std::to_string(length) + " uniform doubles",
                                        Uniform<double>{}, length);
  group.add("Kokkos::fill_random", [=] {
    return [exec = instance<Space>(), out = buffer<Space, double>(length),
            pool = Kokkos::Random_XorShift64_Pool<Space>(1)] {
      Kokkos::fill_random(exec, out, pool, 1.0);
    };
  });
  group.target("krng", "Kokkos", 1);
}

template <class Space>
void add_fills() {
  for (const int length : {10, 1000}) add_short<Space>(length);
  add_uniform<Space, float>("float", {KRNG_MKL(vsRngUniform, UNIFORM_STD, 0, 1)});
  add_uniform<Space, double>("double", {KRNG_MKL(vdRngUniform, UNIFORM_STD, 0, 1)});
  add_normal<Space, float>("float", {KRNG_MKL(vsRngGaussian, GAUSSIAN_BOXMULLER2, 0, 1),
                                     KRNG_MKL(vsRngGaussian, GAUSSIAN_ICDF, 0, 1)});
  add_normal<Space, double>("double", {KRNG_MKL(vdRngGaussian, GAUSSIAN_BOXMULLER2, 0, 1),
                                       KRNG_MKL(vdRngGaussian, GAUSSIAN_ICDF, 0, 1)});
  if constexpr (on_gpu<Space>) {
    fill_group<Space>("exponential float", Exponential<float>{}).target("krng", "memset", 0.9);
    fill_group<Space>("int32 below 100", UniformInt<std::int32_t>{0, 99})
        .target("krng", "memset", 0.9);
    fill_group<Space>("int32 below 10^9", UniformInt<std::int32_t>{0, 999'999'999})
        .target("krng", "memset", 0.8);
    fill_group<Space>("int64 below 10^9", UniformInt<std::int64_t>{0, 999'999'999})
        .target("krng", "memset", 0.9);
    fill_group<Space>("uint8 below 100", UniformInt<std::uint8_t>{0, 99})
        .target("krng", "memset", 0.9);
  }
}

const Registration registration([] {
  if constexpr (has_gpu) add_fills<Device>();
  add_fills<Host>();
});

}  // namespace
}  // namespace krng::perf::fill_benchmark
