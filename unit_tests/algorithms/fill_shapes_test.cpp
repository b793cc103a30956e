// Seeded random shapes, strides and windows, through the host's kernels and through the GPU's.
// The GPU's kernels run on CPUs here too, so that a machine without a GPU checks their indexing.
#include <algorithm>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions/gamma.hpp>
#include <krng/distributions/uniform.hpp>
#include <numeric>
#include <random>

#include "fill_reference.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

struct Shape {
  std::vector<detail::FillDimension> dimensions;
  std::int64_t offset;  // of the View in its allocation
  std::int64_t span;
};

Shape random_shape(std::mt19937& random) {
  const auto below = [&](std::int64_t n) { return static_cast<std::int64_t>(random() % n); };
  const std::array<std::int64_t, 12> sizes{1, 2, 3, 3, 4, 5, 31, 64, 129, 1000, 4100, 70'000};
  Shape shape{std::vector<detail::FillDimension>(below(4) == 0 ? below(9) : 1 + below(3)),
              below(2) * below(5), 1};

  const bool in_window = below(2) == 0;
  std::int64_t room = 250'000;
  for (auto& dimension : shape.dimensions) {
    do {
      dimension.extent = sizes[below(sizes.size())];
    } while (dimension.extent > room);
    room /= dimension.extent;
    dimension.origin = in_window ? below(2) * below(9) : 0;
    dimension.global_extent =
        dimension.origin + dimension.extent + (in_window ? below(2) * below(5) : 0);
  }
  std::shuffle(shape.dimensions.begin(), shape.dimensions.end(), random);

  // From the fastest dimension in memory to the slowest.
  std::vector<std::size_t> order(shape.dimensions.size());
  std::iota(order.begin(), order.end(), 0);
  if (below(2) == 0) std::reverse(order.begin(), order.end());
  if (below(4) == 0) std::shuffle(order.begin(), order.end(), random);
  for (const std::size_t d : order) {
    shape.dimensions[d].stride = shape.span + (below(5) == 0 ? 1 : 0);
    shape.span = shape.dimensions[d].stride * shape.dimensions[d].extent;
  }
  return shape;
}

template <class Distribution, class T>
void fill_by_definition(const Distribution& distribution, const Shape& shape, std::size_t d,
                        std::uint64_t index, T* out) {
  if (d == shape.dimensions.size()) {
    *out = element(distribution, Streams(1), index);
    return;
  }
  const auto [extent, stride, origin, global_extent, stays_apart] = shape.dimensions[d];
  for (std::int64_t i = 0; i < extent; ++i) {
    fill_by_definition(distribution, shape, d + 1, index * global_extent + origin + i,
                       out + i * stride);
  }
}

/// One value a block, and large enough to shrink the tiles.
struct Wide {
  KOKKOS_FUNCTION Kokkos::Array<std::uint32_t, 9> operator()(Generator& generator) const {
    return {generator(), 1, 2, 3, 4, 5, 6, 7, generator()};
  }
};

/// A user's distribution with K values a block.
template <int K>
struct Several {
  using block_distribution = Several;
  static constexpr int values_per_block = K;

  template <class Engine>
  KOKKOS_FUNCTION std::uint32_t operator()(Engine& engine) const {
    return engine();
  }
  template <int N, class Engine>
  KOKKOS_FUNCTION Kokkos::Array<std::uint32_t, N> block(Engine& engine) const {
    Kokkos::Array<std::uint32_t, N> values{};
    for (int i = 0; i < N; ++i) values[i] = engine();
    return values;
  }
};

template <class Space, class Distribution>
void check_shapes(const Distribution& distribution, int count) {
  using T = detail::ResultOf<Distribution, Generator>;
  std::mt19937 random(sizeof(T));
  for (int trial = 0; trial < count; ++trial) {
    CAPTURE(trial, sizeof(T));
    const Shape shape = random_shape(random);
    std::vector<T> expected(shape.offset + shape.span + 4);
    fill_by_definition(distribution, shape, 0, 0, expected.data() + shape.offset);

    const auto plan =
        detail::plan_fill(shape.dimensions.data(), static_cast<int>(shape.dimensions.size()));
    const Kokkos::View<T*, Space> by_device("by device", expected.size());
    detail::fill_on_device(Space(), by_device.data() + shape.offset, plan, Streams(1),
                           distribution);
    REQUIRE(same_bits(to_vector(by_device), expected));

    if constexpr (Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible) {
      const Kokkos::View<T*, Space> by_host("by host", expected.size());
      detail::fill_on_host(detail::HostThreads<Space>{Space()}, by_host.data() + shape.offset, plan,
                           Streams(1), distribution);
      REQUIRE(same_bits(to_vector(by_host), expected));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("any shape equals the definition, and gaps stay untouched", "", Spaces) {
  check_shapes<TestType>(Uniform<float>{}, 600);
  check_shapes<TestType>(Uniform<double>{}, 200);
  check_shapes<TestType>(Several<3>{}, 60);
  check_shapes<TestType>(Several<8>{}, 60);
  check_shapes<TestType>(Wide{}, 100);
}

TEMPLATE_LIST_TEST_CASE("the GPU's kernel for long vectors equals the definition", "", Spaces) {
  constexpr std::int64_t count = 600'003;
  const Kokkos::View<float*, TestType> view("view", count);
  detail::fill_on_device(TestType(), view.data(), detail::plan_shape(detail::shape_of(view)),
                         Streams(1), Uniform<float>{});
  CHECK(same_bits(to_vector(view), elements(Uniform<float>{}, Streams(1), 0, count)));
}

TEMPLATE_LIST_TEST_CASE("the GPU's kernel of first attempts equals the definition", "", Spaces) {
  constexpr std::int64_t count = 10'001;
  constexpr std::uint64_t first = (std::uint64_t{1} << 32) - 5000;  // the ids' low half wraps
  for (const double shape : {0.3, 1.0}) {
    const Gamma<double> gamma(shape);
    const Kokkos::View<double*, TestType> view("view", count + 1);
    detail::fill_by_first_attempts(TestType(), view.data(), first, count, Streams(1), gamma);
    std::vector<double> expected = elements(gamma, Streams(1), first, count);
    expected.push_back(0);
    CHECK(same_bits(to_vector(view), expected));
  }
}

TEST_CASE("a 3 x 10^7 View is spread over thousands of full tiles in either orientation") {
  constexpr std::int64_t n = 10'000'000;
  using Dimensions = std::array<detail::FillDimension, 2>;
  for (const Dimensions& left :
       {Dimensions{{{3, 1, 0, 3}, {n, 3, 0, n}}}, Dimensions{{{n, 1, 0, n}, {3, n, 0, 3}}}}) {
    const detail::Tiling tiling = detail::tile_fill(detail::plan_fill(left.data(), 2), 4, 1024, 64);
    CHECK(tiling.count > 7000);
    CHECK(tiling.rows * tiling.columns > 3000);
  }
}

}  // namespace
}  // namespace krng::test
