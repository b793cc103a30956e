// The test of whether two Views share memory, against a list of their bytes.
#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/overlap.hpp>
#include <random>
#include <set>

#include "support/spaces.hpp"

namespace krng::test {
namespace {

using detail::Footprint;

std::set<std::uintptr_t> bytes_of(const Footprint& view) {
  std::set<std::uintptr_t> bytes;
  for (std::int64_t b = 0; b < view.element_size; ++b) bytes.insert(view.address + b);
  for (int d = 0; d < view.rank; ++d) {
    std::set<std::uintptr_t> more;
    for (std::int64_t i = 0; i < view.extents[d]; ++i) {
      for (const auto byte : bytes) more.insert(byte + i * view.strides[d] * view.element_size);
    }
    bytes = more;
  }
  return bytes;
}

TEST_CASE("any two strided Views overlap if and only if they share a byte") {
  std::mt19937 random(1);
  const auto any_view = [&] {
    Footprint view{1000 + random() % 60, 1 << random() % 3, static_cast<int>(random() % 4), {}, {}};
    for (int d = 0; d < view.rank; ++d) {
      view.extents[d] = static_cast<std::int64_t>(random() % 5);
      view.strides[d] = static_cast<std::int64_t>(random() % 20);
    }
    return view;
  };
  int overlapping = 0;
  int interleaved = 0;
  for (int trial = 0; trial < 10000; ++trial) {
    const Footprint a = any_view();
    const Footprint b = any_view();
    const auto in_a = bytes_of(a);
    const auto in_b = bytes_of(b);
    const bool expected =
        std::any_of(in_a.begin(), in_a.end(), [&](auto byte) { return in_b.count(byte) > 0; });
    CAPTURE(trial);
    REQUIRE(detail::overlap(a, b) == expected);
    overlapping += expected;
    interleaved += !expected && !in_a.empty() && !in_b.empty() && *in_a.begin() < *in_b.rbegin() &&
                   *in_b.begin() < *in_a.rbegin();
  }
  CHECK(overlapping > 500);
  CHECK(interleaved > 500);
}

TEST_CASE("two subviews overlap if and only if their boxes do") {
  const Kokkos::View<double***, Kokkos::HostSpace> whole("whole", 7, 5, 6);
  std::mt19937 random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    Kokkos::pair<std::size_t, std::size_t> a[3];
    Kokkos::pair<std::size_t, std::size_t> b[3];
    bool expected = true;
    for (int d = 0; d < 3; ++d) {
      for (auto* side : {&a[d], &b[d]}) {
        side->first = random() % whole.extent(d);
        side->second = side->first + 1 + random() % (whole.extent(d) - side->first);
      }
      expected = expected && a[d].first < b[d].second && b[d].first < a[d].second;
    }
    REQUIRE(detail::views_overlap(Kokkos::subview(whole, a[0], a[1], a[2]),
                                  Kokkos::subview(whole, b[0], b[1], b[2])) == expected);
  }
}

TEST_CASE("very long Views that interleave are told apart") {
  constexpr std::int64_t n = 1'000'000'000'000;
  CHECK(!detail::overlap({8, 8, 1, {n}, {2}}, {16, 8, 1, {n}, {6}}));
  CHECK(detail::overlap({8, 8, 1, {n}, {2}}, {16, 8, 1, {n}, {3}}));
  CHECK(!detail::overlap({8, 8, 2, {n, 500}, {1000, 1}}, {4008, 8, 2, {n, 500}, {1000, 1}}));
  CHECK(detail::overlap({8, 8, 2, {n, 501}, {1000, 1}}, {4008, 8, 2, {n, 500}, {1000, 1}}));
}

}  // namespace
}  // namespace krng::test
