#include <Kokkos_DynRankView.hpp>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <krng/algorithms/compare.hpp>
#include <limits>
#include <support/errors.hpp>
#include <support/spaces.hpp>
#include <vector>

namespace {

using Kokkos::HostSpace;
using Kokkos::View;

template <class T>
krng::Comparison compare_values(const std::vector<T>& a, const std::vector<T>& b) {
  return krng::compare(View<const T*, HostSpace>(a.data(), a.size()),
                       View<const T*, HostSpace>(b.data(), b.size()));
}

template <class T>
std::uint64_t distance_of_only_elements(const std::vector<T>& a, const std::vector<T>& b) {
  const krng::Comparison result = compare_values(a, b);
  CHECK(result.differing == 1);
  CHECK(result.with_nan == 0);
  return result.max_ulp;
}

template <class T>
std::uint64_t distance(T a, T b) {
  return distance_of_only_elements<T>({a}, {b});
}

template <class Host>
void number(const Host& view) {
  double next = 1;
  for (std::size_t i = 0; i < view.extent(0); ++i) {
    for (std::size_t j = 0; j < view.extent(1); ++j) {
      for (std::size_t k = 0; k < view.extent(2); ++k) view(i, j, k) = next++;
    }
  }
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("compare matches elements by index", "", krng::test::Spaces) {
  // Long enough for a second, shorter chunk.
  const View<double***, Kokkos::LayoutRight, HostSpace> right("right", 101, 67, 83);
  const View<double***, Kokkos::LayoutLeft, HostSpace> host("left", 101, 67, 83);
  number(right);
  number(host);
  const auto left = Kokkos::create_mirror_view_and_copy(typename TestType::memory_space(), host);
  CHECK(to_string(krng::compare(left, right)) == "all 561661 values are equal");

  // In the memory of `left`, the second of these comes first.
  right(99, 2, 80) = std::nextafter(right(99, 2, 80), 0.0);
  right(100, 66, 0) = std::nextafter(std::nextafter(right(100, 66, 0), 1e9), 1e9);
  for (const krng::Comparison& result : {krng::compare(left, right), krng::compare(right, left)}) {
    CHECK_FALSE(result.equal());
    CHECK(result.size == right.size());
    CHECK(result.differing == 2);
    CHECK(result.first == (99 * 67 + 2) * 83 + 80);
    CHECK(result.max_ulp == 2);
  }

  const auto plane = [](const auto& view, int j) {
    return Kokkos::subview(view, Kokkos::make_pair(90, 101), j, Kokkos::ALL);
  };
  CHECK(krng::compare(plane(left, 1), plane(right, 1)).equal());
  CHECK(to_string(krng::compare(plane(left, 1), plane(left, 1))) == "all 913 values are equal");
  CHECK(krng::compare(plane(left, 1), plane(left, 2)).differing == 913);
  CHECK(to_string(krng::compare(plane(left, 2), plane(right, 2))) ==
        "1 of 913 values differ, the first at index 827, by at most 1 ulp");
  CHECK(krng::compare(Kokkos::subview(left, 1, 2, 3), Kokkos::subview(right, 1, 2, 3)).equal());
  CHECK(krng::compare(Kokkos::subview(left, 1, 2, 3), Kokkos::subview(right, 1, 2, 4)).differing ==
        1);
}

TEST_CASE("compare takes any rank") {
  const Kokkos::DynRankView<double, Kokkos::LayoutLeft, HostSpace> dynamic("dynamic", 2, 3, 4);
  const View<double[2][3][4], HostSpace> fixed("fixed");
  number(dynamic);
  number(fixed);
  CHECK(to_string(krng::compare(dynamic, fixed)) == "all 24 values are equal");

  const View<double********, Kokkos::LayoutLeft, HostSpace> left("left", 2, 2, 2, 2, 2, 2, 2, 2);
  const View<double********, Kokkos::LayoutRight, HostSpace> right("right", 2, 2, 2, 2, 2, 2, 2, 2);
  left(1, 0, 1, 1, 0, 0, 1, 0) = 1;
  CHECK(krng::compare(left, right).first == 0b10110010);

  CHECK(to_string(compare_values<double>({}, {})) == "all 0 values are equal");
}

TEST_CASE("compare refuses Views of different shapes") {
  const View<double**, HostSpace> a("a", 2, 3);
  KRNG_CHECK_INVALID("(2, 3) and (3, 2)", krng::compare(a, View<double**, HostSpace>("b", 3, 2)));
  KRNG_CHECK_INVALID("(2, 3) and (6)", krng::compare(a, View<double*, HostSpace>("b", 6)));
  const View<double, HostSpace> scalar;
  KRNG_CHECK_INVALID("not allocated", krng::compare(scalar, scalar));
}

TEST_CASE("the distance counts the values in between") {
  using Limits = std::numeric_limits<double>;
  CHECK(distance(1.0, 2.0) == std::uint64_t{1} << 52);
  CHECK(distance(-1.0f, -2.0f) == 1 << 23);
  CHECK(distance(0.0, -0.0) == 0);
  CHECK(distance(Limits::denorm_min(), -Limits::denorm_min()) == 2);
  // Under -ffast-math an infinity cannot be passed by value, so these are written as bits.
  const auto distance_to_infinity = [](std::uint64_t bits) {
    const std::uint64_t both[] = {bits, 0x7FF0000000000000};
    std::vector<double> a(1);
    std::vector<double> b(1);
    std::memcpy(a.data(), &both[0], sizeof(double));
    std::memcpy(b.data(), &both[1], sizeof(double));
    return distance_of_only_elements(a, b);
  };
  CHECK(distance_to_infinity(0x7FEFFFFFFFFFFFFF) == 1);                   // the largest double
  CHECK(distance_to_infinity(0xFFF0000000000000) == 0xFFE0000000000000);  // minus infinity
  CHECK(distance<std::int64_t>(-1, 1) == 2);
  CHECK(distance<std::int64_t>(INT64_MIN, INT64_MAX) == UINT64_MAX);
  CHECK(distance<std::uint8_t>(255, 1) == 254);
  CHECK(distance<Kokkos::complex<float>>({1.0f, 1.0f}, {2.0f, 4.0f}) == 1 << 24);

  using Half = Kokkos::Experimental::half_t;  // which is float in a build without a device
  CHECK(distance(Half(1.0f), Half(2.0f)) == (sizeof(Half) == 2 ? 1 << 10 : 1 << 23));
}

TEST_CASE("a NaN equals its copy and has no distance from anything else") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  CHECK(to_string(compare_values<double>({nan, 1, nan}, {nan, nan, -nan})) ==
        "2 of 3 values differ, the first at index 1; 2 with a NaN");
  CHECK(to_string(compare_values<double>({1, 1}, {nan, std::nextafter(1.0, 2.0)})) ==
        "2 of 2 values differ, the first at index 0, by at most 1 ulp; 1 with a NaN");
}

TEMPLATE_LIST_TEST_CASE("compare matches rows by their ids", "", krng::test::Spaces) {
  const View<int[4], HostSpace> ids("ids");
  const View<int[4], HostSpace> other_ids("other ids");
  const View<double[4][2], HostSpace> a("a");
  const View<double[4][2], Kokkos::LayoutLeft, HostSpace> host("b");
  for (int row = 0; row < 4; ++row) {
    const int other = (row + 1) % 4;
    ids(row) = other_ids(other) = 5 - 3 * row;
    for (int k = 0; k < 2; ++k) a(row, k) = host(other, k) = 2 * row + k;
  }
  const auto compared = [&] {
    return krng::compare(a, Kokkos::create_mirror_view_and_copy(TestType(), host), ids,
                         Kokkos::create_mirror_view_and_copy(TestType(), other_ids));
  };
  CHECK(compared().equal());
  host(3, 1) = std::nextafter(host(3, 1), 0.0);
  CHECK(to_string(compared()) == "1 of 8 values differ, the first at index 5, by at most 1 ulp");

  other_ids(0) = 0;
  KRNG_CHECK_INVALID("only the first View has the id -4", compared());
  other_ids(0) = 5;
  KRNG_CHECK_INVALID("two rows have the id 5", compared());
  KRNG_CHECK_INVALID("one id for each row", krng::compare(a, a, View<int*>("few", 3), ids));
}
