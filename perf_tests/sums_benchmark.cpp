// ReproducibleSum beside a plain reduction and CUB's reproducible one, and Tally beside atomic_add.
//
// Where krng is slow, and why:
//
// - GPU: ReproducibleSum with one value an item. Kokkos launches enough blocks to fill a GPU whose
//   threads take 32 registers each. Joining two sums takes 40 or 55, so the blocks run in two
//   turns, and a kernel that only loads and adds waits for memory in both. Use reproducible_sum,
//   add several values an item, or use Kokkos::LaunchBounds<256, 8>, as the rows "bounded" do.
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/sum.hpp>
#include <krng/distributions/log_normal.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/sums/reproducible_sum.hpp>
#include <krng/sums/tally.hpp>
#include <stdexcept>
#include <string>

#include "harness.hpp"

// CUB has a sum that is the same on every GPU from its version 3.1.
#if defined(KRNG_PERF_CURAND) && __has_include(<cuda/__execution/determinism.h>)
#include <cuda/__execution/determinism.h>
#include <cuda/__execution/require.h>

#include <cub/device/device_reduce.cuh>
#define KRNG_PERF_CUB
#endif

namespace krng::perf::sums_benchmark {
namespace {

template <class T>
const std::string type_name = sizeof(T) == 4 ? "float" : "double";

template <class Space, class T, class Distribution>
Kokkos::View<T*, Space> filled(std::int64_t length, const Distribution& distribution) {
  const auto values = buffer<Space, T>(length);
  fill(Space(), values, Streams(1), distribution);
  return values;
}

/// An item adds `each` values, which lie so that a GPU's threads read neighbours.
template <class Space, class T, class Sum, int each>
struct AddUp {
  Kokkos::View<const T*, Space> values;

  KOKKOS_FUNCTION void operator()(int i, Sum& sum) const {
    T own[each];
    for (int k = 0; k < each; ++k) own[k] = values(i + k * (values.extent_int(0) / each));
    KRNG_UNROLL
    for (int k = 0; k < each; ++k) sum += own[k];
  }
};

template <class Space, class T, int each, class... Traits, class Distribution>
void compare_sums(const std::string& name, const Distribution& distribution) {
  constexpr bool on_cpu = std::is_same_v<Space, Host>;
  constexpr std::int64_t length = on_cpu ? 1 << 24 : 1 << 28;
  const Group group(title<Space>("sum of " + name + ", " + type_name<T>), length);
  const auto add = [&](const char* contender, auto zero) {
    using Sum = decltype(zero);
    group.add(contender, [=] {
      const AddUp<Space, T, Sum, each> kernel{filled<Space, T>(length, distribution)};
      return [=, exec = instance<Space>()] {
        Sum sum = zero;
        using Policy = Kokkos::RangePolicy<Space, Kokkos::IndexType<int>, Traits...>;
        Kokkos::parallel_reduce("perf", Policy(exec, 0, length / each), kernel, sum);
      };
    });
  };
  add("ReproducibleSum", ReproducibleSum<T>());
  add("plain", T());
  group.target("ReproducibleSum", "plain", on_cpu ? 1 / 4.0 : 1 / 1.5);
  constexpr bool has_call = each == 1 && sizeof...(Traits) == 0;
  if constexpr (has_call) {
    group.add("reproducible_sum", [=] {
      return [values = filled<Space, T>(length, distribution), exec = instance<Space>()] {
        static_cast<void>(reproducible_sum(exec, values));
      };
    });
    group.target("reproducible_sum", "plain", 1);
  }
#ifdef KRNG_PERF_CUB
  if constexpr (!on_cpu) {
    group.add("CUB, gpu_to_gpu", [=] {
      return [values = filled<Space, T>(length, distribution), out = buffer<Space, T>(1)] {
        const auto same = cuda::execution::require(cuda::execution::determinism::gpu_to_gpu);
        if (cub::DeviceReduce::Sum(values.data(), out.data(), values.extent_int(0), same) != 0) {
          throw std::runtime_error("CUB's sum failed");
        }
      };
    });
    group.target("ReproducibleSum", "CUB", 0);
    if constexpr (has_call) group.target("reproducible_sum", "CUB", 1);
  }
#endif
}

template <class Space, class T, class Bins>
struct Score {
  Kokkos::View<const T*, Space> values;
  Bins bins;
  int bits;

  KOKKOS_FUNCTION void operator()(int i) const {
    std::uint32_t hash = static_cast<std::uint32_t>(i) * 0x9E3779B9U;
    hash = (hash ^ hash >> 15) * 0x85EBCA6BU;
    if constexpr (Kokkos::is_view_v<Bins>) {
      Kokkos::atomic_add(&bins(hash >> (32 - bits)), values(i));
    } else {
      bins.add(hash >> (32 - bits), values(i));
    }
  }
};

template <class Space, class T>
void compare_tallies(int bits) {
  constexpr std::int64_t length = std::is_same_v<Space, Host> ? 1 << 21 : 1 << 25;
  const Group group(title<Space>("tally of 2^" + std::to_string(bits) + " bins, " + type_name<T>),
                    length);
  const auto add = [&](const char* contender, auto make) {
    group.add(contender, [=] {
      const Score<Space, T, decltype(make())> kernel{filled<Space, T>(length, LogNormal<T>(0, 1)),
                                                     make(), bits};
      return [=, exec = instance<Space>()] { launch(exec, length, kernel); };
    });
  };
  add("Tally", [=] { return Tally<T, Space>("bins", 1 << bits); });
  add("Tally with a range", [=] { return Tally<T, Space>("bins", 1 << bits, 1e4); });
  add("atomic_add", [=] { return buffer<Space, T>(1 << bits); });
  group.target("Tally", "atomic_add", 1 / 3.0);
  group.target("Tally with a range", "atomic_add", 1 / 3.0);
}

template <class Space, class T>
void compare() {
  compare_sums<Space, T, 1>("normals", Normal<T>());
  compare_sums<Space, T, 1>("a wide range", LogNormal<T>(0, sizeof(T) == 4 ? 8 : 40));
  if constexpr (!std::is_same_v<Space, Host>) {
    compare_sums<Space, T, 1, Kokkos::LaunchBounds<256, 8>>("normals, bounded", Normal<T>());
    compare_sums<Space, T, 4>("normals, 4 an item", Normal<T>());
  }
  for (const int bits : {4, 10, 16, 20, 24}) compare_tallies<Space, T>(bits);
}

const Registration registration([] {
  if constexpr (has_gpu) {
    compare<Device, float>();
    compare<Device, double>();
  }
  compare<Host, float>();
  compare<Host, double>();
});

}  // namespace
}  // namespace krng::perf::sums_benchmark
