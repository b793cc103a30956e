// fill of uniform floats in every shape and size, beside the fill of a long vector.
//
// Where krng is slow, and why:
//
// - GPU: LayoutLeft with odd extents. Each column of a tile starts and ends inside a 32-byte sector
//   of memory. Pad the first extent.
// - GPU: fills below 10^7 values. A launch takes about 5 microseconds. Above that, time is linear
//   in the length.
// - CPU: LayoutLeft and short rows. The values are made in row-major order into a buffer, and then
//   copied or transposed. A row that starts or ends inside a block discards the rest of it. Prefer
//   LayoutRight, Kokkos' default there.
#include <array>
#include <krng/krng.hpp>

#include "harness.hpp"

namespace krng::perf::shape_benchmark {
namespace {

struct Nothing {
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

template <class Space, class Layout>
Launch fill_of(const Space& exec, std::array<std::int64_t, 3> extents,
               const Window<3>* window = nullptr) {
  const Kokkos::View<float***, Layout, Space> out("out", extents[0], extents[1], extents[2]);
  if (window == nullptr) return [=] { fill(exec, out, Uniform<float>{}); };
  return [=, place = *window] { fill(exec, out, Streams(1), Uniform<float>{}, place); };
}

template <class Space>
void add_shape(const std::string& name, std::array<std::int64_t, 3> extents, bool in_window) {
  const Group group(title<Space>("fill " + name), extents[0] * extents[1] * extents[2]);
  const Window<3> window{{1, 3, 5}, {extents[0] + 2, extents[1] + 6, extents[2] + 11}};
  group.add("LayoutRight", [=] {
    return fill_of<Space, Kokkos::LayoutRight>(instance<Space>(), extents,
                                               in_window ? &window : nullptr);
  });
  group.add("LayoutLeft", [=] {
    return fill_of<Space, Kokkos::LayoutLeft>(instance<Space>(), extents,
                                              in_window ? &window : nullptr);
  });
  for (const char* layout : {"LayoutRight", "LayoutLeft"}) {
    group.target(layout, "krng", 0.7, title<Space>("fill uniform float"));
  }
}

template <class Space>
void add_shapes() {
  constexpr std::int64_t length = fill_length<Space, float>;
  constexpr std::int64_t side = std::is_same_v<Space, Host> ? 40 : 800;
  add_shape<Space>("n x 3", {1, length / 3, 3}, false);
  add_shape<Space>("3 x n", {1, 3, length / 3}, false);
  add_shape<Space>("3-D", {side, side, side}, false);
  add_shape<Space>("3-D, odd extents", {side - 1, side + 1, side + 3}, false);
  add_shape<Space>("3-D window at an odd origin", {side, side, side}, true);
  add_shape<Space>("1-D window at an odd origin", {1, 1, length}, true);
}

/// Fills of one length on all of a space.
template <class Space>
Group add_length(const std::string& name, std::int64_t length) {
  Group group(title<Space>("fill " + name + " values"), length);
  group.add("krng", [=] { return fill_of<Space, Kokkos::LayoutRight>(Space(), {1, 1, length}); });
  return group;
}

template <class Space>
void add_lengths() {
  std::int64_t length = 1'000'000;
  for (int power = 6; power <= 9; ++power, length *= 10) {
    const Group group = add_length<Space>("10^" + std::to_string(power), length);
    if (power < 9) group.target("krng", "krng", 0, title<Space>("fill 10^9 values"));
  }
}

[[maybe_unused]] void add_small_fill() {
  const Group group(title<Device>("fill 1000 values"), 1000);
  group.add("krng", [] {
    return
        [exec = Device(), out = buffer<Device, float>(1000)] { fill(exec, out, Uniform<float>{}); };
  });
  group.add("empty kernel", [] { return [exec = Device()] { launch(exec, 1000, Nothing{}); }; });
  group.target("krng", "empty", 1 / 1.1);
}

/// Each thread fills 1 MiB.
void add_threads() {
  constexpr std::int64_t each = 1 << 18;
  add_scaling("fill normal float", each, [](const Host& exec, int threads) {
    return [exec, out = buffer<Host, float>(each * threads)] { fill(exec, out, Normal<float>{}); };
  });
}

const Registration registration([] {
  if constexpr (has_gpu) {
    add_shapes<Device>();
    add_lengths<Device>();
    add_small_fill();
  }
  add_shapes<Host>();
  add_lengths<Host>();
  add_threads();
});

}  // namespace
}  // namespace krng::perf::shape_benchmark
