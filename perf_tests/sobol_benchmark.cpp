// Fills with Sobol's points. cuRAND writes the points of each dimension together, which is
// LayoutLeft, and SciPy the dimensions of each point, which is LayoutRight.
//
// Where krng is slow, and why:
//
// - CPU: Sobol's points in cache, beside SciPy. SciPy's loop is also one exclusive-or and one
//   conversion a value. Its linear scramble is applied once to the direction numbers, while a
//   scramble in Owen's manner costs five multiplications and a bit reversal for each value.
#include <cstdint>
#include <krng/algorithms/fill_points.hpp>
#include <string>

#include "harness.hpp"
#include "vendor.hpp"

namespace krng::perf::sobol_benchmark {
namespace {

template <class Space, class T, class Layout>
void add_fill(const Group& group, const std::string& name, int dimensions, bool is_scrambled) {
  group.add(name, [=, points = group.values() / dimensions] {
    const auto sobol =
        is_scrambled ? Sobol<Space>(dimensions, Streams(1)) : Sobol<Space>(dimensions);
    return [=, exec = instance<Space>(),
            out = Kokkos::View<T**, Layout, Space>("points", points, dimensions)] {
      fill(exec, out, sobol);
    };
  });
}

std::string work(bool is_scrambled, const std::string& type, int dimensions) {
  return std::string(is_scrambled ? "scrambled" : "plain") + " Sobol " + type + ", " +
         std::to_string(dimensions) + " dimensions";
}

template <class T>
void add_gpu(const std::string& type, int dimensions, bool is_scrambled) {
  const Group group(title<Device>(work(is_scrambled, type, dimensions)), fill_length<Device, T>);
  add_fill<Device, T, Kokkos::LayoutLeft>(group, "LayoutLeft", dimensions, is_scrambled);
  add_fill<Device, T, Kokkos::LayoutRight>(group, "LayoutRight", dimensions, is_scrambled);
#ifdef KRNG_VENDOR
  vendor::add_sobol_fills<T>(group, dimensions, is_scrambled);
#endif
  group.target("LayoutLeft", vendor::name, is_scrambled ? 0.8 : 1);
  group.target("LayoutRight", vendor::name, 0);
}

void add_cpu(const std::string& size, std::int64_t values, int dimensions, bool is_scrambled) {
  const Group group(title<Host>(work(is_scrambled, "double", dimensions) + size), values);
  add_fill<Host, double, Kokkos::LayoutRight>(group, "krng", dimensions, is_scrambled);
  group.target("krng", "SciPy", 3);
}

const Registration registration([] {
  for (const bool is_scrambled : {false, true}) {
    for (const int dimensions : {2, 16, 256})
      add_cpu("", fill_length<Host, double>, dimensions, is_scrambled);
    add_cpu(", 2^24 values", 1 << 24, 16, is_scrambled);
    if constexpr (has_gpu) {
      for (const int dimensions : {4, 1024}) {
        add_gpu<float>("float", dimensions, is_scrambled);
        add_gpu<double>("double", dimensions, is_scrambled);
      }
    }
  }
});

}  // namespace
}  // namespace krng::perf::sobol_benchmark
