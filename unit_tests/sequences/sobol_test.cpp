// scipy_test.py compares the sequence and its errors with SciPy's.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <krng/sequences.hpp>
#include <utility>
#include <vector>

#include "support/errors.hpp"
#include "support/events.hpp"
#include "support/pearson.hpp"
#include "support/spaces.hpp"

#if defined(KRNG_TEST_CURAND) && !defined(__HIP__)
#include <curand.h>
#endif

namespace krng::test {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
using HostSobol = Sobol<Kokkos::HostSpace>;

template <class Space>
Sobol<Space> sobol_of(int dimensions, bool is_scrambled) {
  return is_scrambled ? Sobol<Space>(dimensions, Streams(9)) : Sobol<Space>(dimensions);
}

struct Shape {
  std::int64_t points;
  int dimensions;
  std::uint64_t first;
};

/// Fills the inside of a View that has `margin` more rows and columns on each side, and compares
/// that with `point`. With `as_on_gpu` a CPU runs the GPU's kernel.
template <class Space, class T, class Layout>
void check_fill(const Shape& shape, bool is_scrambled, int margin, bool as_on_gpu = false) {
  const auto [points, dimensions, first] = shape;
  const Kokkos::View<T**, Layout, Space> whole("whole", points + 2 * margin,
                                               dimensions + 2 * margin);
  const auto inside =
      Kokkos::subview(whole, Kokkos::pair<std::int64_t, std::int64_t>(margin, margin + points),
                      Kokkos::pair<int, int>(margin, margin + dimensions));
  const auto sobol = sobol_of<Space>(dimensions, is_scrambled);
  if (as_on_gpu) {
    const auto rows = detail::rows_of(inside);
    detail::fill_sobol_on_device<Space, T>(
        Space(), {sobol.impl_table(), rows.data, sizeof(T), true, rows.strides[0], rows.strides[1],
                  first, static_cast<std::uint64_t>(points)});
  } else {
    fill(inside, sobol, first);
  }
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), whole);
  const auto reference = sobol_of<Kokkos::HostSpace>(dimensions, is_scrambled);
  std::int64_t wrong = 0;
  for (std::int64_t i = -margin; i < points + margin; ++i) {
    for (int d = -margin; d < dimensions + margin; ++d) {
      const bool is_inside = i >= 0 && i < points && d >= 0 && d < dimensions;
      wrong += host(i + margin, d + margin) !=
               (is_inside ? reference.template point<T>(first + i, d) : 0);
    }
  }
  CAPTURE(shape.points, shape.dimensions, shape.first, is_scrambled, margin, as_on_gpu);
  CHECK(wrong == 0);
}

const Shape shapes[] = {
    {1, 1, 0},     {3, 2, 5},       {1000, 3, 0},  {70001, 1, (1ULL << 32) - 999},
    {300, 65, 77}, {9, 1100, 1020}, {600, 300, 1}, {5000, 5, 0 - 5000ULL}};

TEMPLATE_LIST_TEST_CASE("a fill writes what point gives, in any layout and from any index", "",
                        Spaces) {
  for (const Shape& shape : shapes) {
    for (const bool is_scrambled : {false, true}) {
      for (const int margin : {0, 1}) {
        for (const bool as_on_gpu : {false, true}) {
          check_fill<TestType, double, Kokkos::LayoutRight>(shape, is_scrambled, margin, as_on_gpu);
          check_fill<TestType, float, Kokkos::LayoutLeft>(shape, is_scrambled, margin, as_on_gpu);
        }
      }
    }
  }
}

TEST_CASE("every SIMD path writes the same points") {
  const SimdPath before = simd_path();
  for (const SimdPath path : simd_paths) {
    if (!is_available(path)) continue;
    set_simd_path(path);
    CAPTURE(name(path));
    for (const Shape& shape : shapes) {
      for (const bool is_scrambled : {false, true}) {
        check_fill<Host, double, Kokkos::LayoutRight>(shape, is_scrambled, 0);
        check_fill<Host, float, Kokkos::LayoutLeft>(shape, is_scrambled, 0);
        check_fill<Host, std::uint32_t, Kokkos::LayoutRight>(shape, is_scrambled, 0);
        check_fill<Host, std::uint64_t, Kokkos::LayoutRight>(shape, is_scrambled, 0);
      }
    }
    // This one is large enough to bypass the caches.
    if (path != SimdPath::portable)
      check_fill<Host, double, Kokkos::LayoutRight>({1 << 19, 9, 8}, true, 0);
  }
  set_simd_path(before);
}

#if defined(KRNG_TEST_CURAND) && !defined(__HIP__)
template <class Word, class Generate>
void check_against_curand(curandRngType_t type, Generate generate, const Shape& shape) {
  std::vector<Word> theirs(shape.points * shape.dimensions);
  curandGenerator_t generator = nullptr;
  REQUIRE(curandCreateGeneratorHost(&generator, type) == CURAND_STATUS_SUCCESS);
  CHECK(curandSetQuasiRandomGeneratorDimensions(generator, shape.dimensions) ==
        CURAND_STATUS_SUCCESS);
  CHECK(curandSetGeneratorOffset(generator, shape.first) == CURAND_STATUS_SUCCESS);
  CHECK(generate(generator, theirs.data(), theirs.size()) == CURAND_STATUS_SUCCESS);
  curandDestroyGenerator(generator);
  const Kokkos::View<Word**, Kokkos::LayoutLeft> ours("ours", shape.points, shape.dimensions);
  fill(ours, Sobol<>(shape.dimensions), shape.first);
  CAPTURE(sizeof(Word), shape.dimensions, shape.first);
  CHECK(same_bits(to_vector(ours), theirs));
}

TEST_CASE("the plain sequence is cuRAND's, in all of its 20000 dimensions") {
  for (const Shape& shape : {Shape{5000, 3, 0}, Shape{16, 20000, 0xAAAAAAA0}}) {
    check_against_curand<unsigned>(CURAND_RNG_QUASI_SOBOL32, curandGenerate, shape);
  }
  for (const Shape& shape :
       {Shape{5000, 3, (1ULL << 32) - 99}, Shape{16, 20000, 0xAAAAAAAAAAAAAAA0}}) {
    check_against_curand<unsigned long long>(CURAND_RNG_QUASI_SOBOL64, curandGenerateLongLong,
                                             shape);
  }
}
#endif

/// Whether 2^m points from `first` on put 2^t into each box of 2^a by 2^(m - t - a).
bool is_net(const HostSobol& sobol, int d, int e, int m, int t, std::uint64_t first) {
  for (int a = 0; a <= m - t; ++a) {
    std::vector<int> counts(std::size_t{1} << (m - t));
    for (std::uint64_t i = 0; i < 1U << m; ++i) {
      const auto x = static_cast<std::size_t>(std::ldexp(sobol.point(first + i, d), a));
      const auto y = static_cast<std::size_t>(std::ldexp(sobol.point(first + i, e), m - t - a));
      if (++counts[y << a | x] > 1 << t) return false;
    }
  }
  return true;
}

TEST_CASE("scrambling keeps each pair of dimensions exactly as good a net") {
  const HostSobol plain(1000);
  const HostSobol scrambled(1000, Streams(2));
  CHECK(is_net(scrambled, 0, 1, 12, 0, 0));
  for (const auto& [d, e] :
       {std::pair{0, 2}, std::pair{3, 4}, std::pair{17, 29}, std::pair{500, 999}}) {
    for (const std::uint64_t first : {0ULL, 3ULL << 10, 5ULL << 40}) {
      int t = 0;
      while (!is_net(plain, d, e, 10, t, first)) ++t;
      CHECK(is_net(scrambled, d, e, 10, t, first));
      CHECK((t == 0 || !is_net(scrambled, d, e, 10, t - 1, first)));
    }
  }
}

TEST_CASE("scrambling is nested through all 64 digits") {
  // In dimension 0, the points 0 and 2^(k + 1) - 1 first differ in digit k.
  const HostSobol sobol(1, Streams(3));
  for (int k = 0; k < 64; ++k) {
    const auto difference =
        sobol.point<std::uint64_t>(0, 0) ^ sobol.point<std::uint64_t>(UINT64_MAX >> (63 - k), 0);
    CHECK(difference >> (63 - k) == 1);
  }
}

TEST_CASE("a scrambled point is uniform across seeds, so estimates are unbiased") {
  std::vector<double> square(256);
  std::vector<double> last_digits(256);
  std::vector<double> two_points(128);
  double sum = 0;
  double squares = 0;
  constexpr int seeds = 10'000;
  for (int seed = 0; seed < seeds; ++seed) {
    const HostSobol sobol(2, Streams(seed));
    const auto digits = [&](int i, int d) { return sobol.point<std::uint32_t>(i, d) >> 28; };
    ++square[digits(0, 0) * 16 + digits(0, 1)];
    ++last_digits[static_cast<std::uint64_t>(std::ldexp(sobol.point(5, 1), 52)) % 256];
    // Points 0 and 1 lie in different halves, and are otherwise independent. A mere shift fails
    // here.
    ++two_points[digits(0, 1) * 8 + digits(1, 1) % 8];
    double error = -(std::exp(1.0) - 1) / 3;
    for (int i = 0; i < 5; ++i)
      error += std::exp(sobol.point(i, 0)) * std::pow(sobol.point(i, 1), 2) / 5;
    sum += error;
    squares += error * error;
  }
  for (const auto& counts : {square, last_digits, two_points})
    CHECK(std::abs(pearson_deviate(counts)) < 4);
  CHECK(std::abs(sum) < 4 * std::sqrt(squares));
}

void draw_as_in_the_manual(const Kokkos::View<double**>& points, const Kokkos::View<double*>& z) {
  const Source rng(1);
  const int n = points.extent_int(0);
  const int dimensions = points.extent_int(1);
  const krng::Sobol<> sobol(dimensions, rng);  // scrambled; without rng, the plain sequence
  krng::fill(points, sobol);                   // points(i, d) is coordinate d of point i
  Kokkos::parallel_for(
      "normals", n,
      KOKKOS_LAMBDA(int i) { z(i) = krng::Normal<double>{}.quantile(sobol.point<double>(i, 0)); });
}

TEST_CASE("a kernel gives points a law, as the host would") {
  const Kokkos::View<double**> points("points", 1024, 3);
  const Kokkos::View<double*> z("z", 1024);
  draw_as_in_the_manual(points, z);
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), points);
  std::vector<double> expected(1024);
  for (int i = 0; i < 1024; ++i) expected[i] = Normal<double>{}.quantile(host(i, 0));
  CHECK(same_bits(to_vector(z), expected));
}

void roll_as_in_the_manual(const Kokkos::View<int*>& face) {
  const int n = 8;  // a power of two
  const krng::Sobol<> plain(1);
  const krng::UniformInt<int> die(0, 7);
  Kokkos::parallel_for(
      "faces", n, KOKKOS_LAMBDA(int i) { face(i) = die.quantile(plain.point(i, 0) + 0.5 / n); });
}

TEST_CASE("centred or scrambled points give each of 8 values once") {
  const std::vector<int> each{0, 1, 2, 3, 4, 5, 6, 7};
  const Kokkos::View<int*> face("face", 8);
  roll_as_in_the_manual(face);
  CHECK(std::is_permutation(each.begin(), each.end(), to_vector(face).begin()));

  const auto sorted_faces = [](const HostSobol& sobol, int d) {
    std::vector<int> faces(8);
    for (int i = 0; i < 8; ++i) faces[i] = UniformInt{0, 7}.quantile(sobol.point(i, d));
    std::sort(faces.begin(), faces.end());
    return faces;
  };
  const HostSobol scrambled(20, Streams(3));
  for (int d = 0; d < 20; ++d) CHECK(sorted_faces(scrambled, d) == each);
  // The plain points lie on the steps, which belong to the values below them.
  CHECK(sorted_faces(HostSobol(1), 0) == std::vector<int>{0, 0, 1, 2, 3, 4, 5, 6});
}

TEST_CASE("a scrambled coordinate is never 0 or 1") {
  // Among 2^23 points, one has each value of the 23 digits that a float keeps.
  const Kokkos::View<float*, Host> points("points", 1 << 23);
  fill(points, Sobol<Host>(1, Streams(4)));
  const auto [least, greatest] = std::minmax_element(points.data(), points.data() + points.size());
  CHECK(*least == 0x1p-24F);
  CHECK(*greatest == 1 - 0x1p-24F);
  CHECK(HostSobol(1).point(0xAAAAAAAAAAAAAAAA, 0) == 1 - 0x1p-53);
}

TEST_CASE("a Sobol takes one step, and refuses what it does not have") {
  const Source source(1);
  for (const double dimensions : {0.0, -1.0, 21202.0, 2.5, 1e10}) {
    KRNG_CHECK_INVALID("from 1 to 21201", Sobol<>(dimensions, source));
  }
  CHECK(source.step() == 0);
  HostSobol sobol(3, source);
  CHECK(source.step() == 1);
  CHECK(sobol.point(7, 2) == HostSobol(5, source.at(0)).point(7, 2));
  KRNG_CHECK_INVALID("no such dimension; got 3", sobol.point(0, 3));
  KRNG_CHECK_INVALID("no such dimension; got -1", sobol.point(0, -1));

  const Kokkos::View<double**, Host> points("points", 4, 3);
  KRNG_CHECK_INVALID("one column for each dimension; got 3", fill(points, HostSobol(4)));
  KRNG_CHECK_INVALID("first point must be", fill(points, sobol, -1));
  KRNG_CHECK_INVALID("ends at point 2^64 - 1", fill(points, sobol, UINT64_MAX - 2));
  KRNG_CHECK_INVALID("not allocated", fill(Kokkos::View<double[4][3], Host>(), sobol));
  CHECK_NOTHROW(fill(Kokkos::View<double**, Host>("none", 0, 3), sobol));

  const HostSobol moved = std::move(sobol);
  KRNG_CHECK_INVALID("was moved from", sobol.point(0, 0));  // NOLINT(bugprone-use-after-move)
  KRNG_CHECK_INVALID("was never given", fill(points, HostSobol()));
}

TEST_CASE("a fill of points neither allocates nor fences") {
  const Kokkos::View<double**> points("points", 1000, 3);
  Sobol<> sobol;
  check_region("krng::Sobol", [&] { sobol = Sobol<>(3); });
  check_region("krng::fill", [&] { fill(points, sobol); });
  const Events events = events_of([&] {
    fill(Kokkos::DefaultExecutionSpace(), points, sobol, 5);
    fill(points, LatinHypercube(1000, 3));
  });
  CHECK(events.bytes_allocated == 0);
  CHECK(events.fences == 0);
}

}  // namespace
}  // namespace krng::test
