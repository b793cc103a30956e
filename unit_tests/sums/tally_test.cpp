#include <krng/math.hpp>
#include <krng/sums/tally.hpp>
#include <random>
#include <thread>
#include <utility>

#include "exact_sum.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using HostTally = Tally<double, Kokkos::HostSpace>;

/// Adds term i to bin i mod size().
template <class T, class Space>
void score(const Tally<T, Space>& tally, const std::vector<T>& values) {
  const auto terms = view_of<Space>(values);
  Kokkos::parallel_for(
      Range<Space>(0, terms.size()),
      KOKKOS_LAMBDA(std::int64_t i) { tally.add(i % tally.size(), terms(i)); });
  Kokkos::fence();
}

template <class Space, class T>
void check_exact_bins() {
  const Tally<T, Space> tally("bins", catalog::sum_groups);
  score(tally, catalog::sum_terms<T>(false));
  std::vector<T> expected;
  for (const auto& terms : groups_of_terms<T>(false)) expected.push_back(nearest_sum(terms));
  CHECK(same_bits(to_vector(tally.values()), expected));

  const Tally<T, Space> one("one bin", 1);
  for (const auto& terms : hard_sums<T>()) {
    CAPTURE(terms);
    one.reset();
    score(one, terms);
    CHECK(bits_of(to_vector(one.values())[0]) == bits_of(nearest_sum(terms)));
  }
}

TEMPLATE_LIST_TEST_CASE("without a range, a bin is the exact sum, rounded once", "", Spaces) {
  check_exact_bins<TestType, float>();
  check_exact_bins<TestType, double>();
}

template <class Space, class T>
void check_ranged_bins() {
  const Tally<T, Space> tally("bins", catalog::sum_groups, catalog::tally_range);
  CHECK(tally.impl_image().shape.words() * sizeof(std::uint64_t) == 32);
  score(tally, catalog::sum_terms<T>(true));
  const std::vector<T> values = to_vector(tally.values());
  const auto groups = groups_of_terms<T>(true);
  for (std::size_t bin = 0; bin < groups.size(); ++bin) {
    const double bound = catalog::tally_range * static_cast<double>(groups[bin].size());
    CHECK(values[bin] >= nearest_sum(groups[bin], -bound, -173));
    CHECK(values[bin] <= nearest_sum(groups[bin], bound, -173));
  }
}

TEMPLATE_LIST_TEST_CASE("with a range, a bin has 32 bytes and keeps its bound", "", Spaces) {
  check_ranged_bins<TestType, float>();
  check_ranged_bins<TestType, double>();
}

TEMPLATE_LIST_TEST_CASE("threads that make one word wrap both ways lose nothing", "", Spaces) {
  // Each bin has another exponent, so that one of them fills its word to the top.
  constexpr int bins = 58;
  std::vector<double> terms;
  for (int k = 0; k < 6000; ++k) {
    const double sign = k / 500 % 3 == 0 ? -1 : 1;
    for (int bin = 0; bin < bins; ++bin) terms.push_back(std::ldexp(sign * (1 - 0x1p-53), -bin));
  }
  using Bins = Tally<double, TestType>;
  for (const Bins& tally : {Bins("exact", bins), Bins("ranged", bins, 1)}) {
    score(tally, terms);
    const std::vector<double> values = to_vector(tally.values());
    for (int bin = 0; bin < bins; ++bin) CHECK(values[bin] == -2000 * terms[bin]);
  }
}

TEMPLATE_LIST_TEST_CASE("merged tallies equal one that took all values", "", Spaces) {
  const std::vector<double> terms = catalog::sum_terms<double>(false);
  const auto middle = terms.begin() + catalog::sum_groups;
  const Tally<double, TestType> first("first", catalog::sum_groups);
  const Tally<double, TestType> second("second", catalog::sum_groups);
  const Tally<double, TestType> all("all", catalog::sum_groups);
  score(first, {terms.begin(), middle});
  score(second, {middle, terms.end()});
  score(all, terms);
  first.merge(second);
  CHECK(save_bytes(first) == save_bytes(all));

  const TestType exec;
  const Kokkos::View<double* [2], Kokkos::LayoutRight, TestType> out("out", all.size());
  first.merge(exec, first);
  first.read(exec, Kokkos::subview(out, Kokkos::ALL, 1));
  first.reset(exec);
  exec.fence();
  CHECK(to_vector(out)[2 * 70 + 1] == 2 * to_vector(all.values())[70]);
  CHECK(to_vector(first.values()) == std::vector<double>(all.size(), 0));
}

TEMPLATE_TEST_CASE("a program's own threads lose nothing, with a copy or without", "", float,
                   double) {
  using T = TestType;
  using Bins = Tally<T, Kokkos::HostSpace>;
  // The first values choose a copy's binades. The later ones lie on both sides of those, and the
  // largest are enough to overflow its integers.
  std::mt19937 random(2);
  std::vector<T> terms(200, 1);
  for (int k = 0; k < 20'000; ++k) {
    terms.push_back(std::ldexp(std::uniform_real_distribution<T>(-1, 1)(random), k % 80 - 60));
    terms.push_back(std::nextafter(T{0x1p13}, T{0}));
  }
  constexpr int threads = 9;
  std::vector<T> all;
  for (int k = 0; k < threads; ++k) all.insert(all.end(), terms.begin(), terms.end());

  for (const Bins& tally : {Bins("exact", 2), Bins("ranged", 2, 0x1p20)}) {
    std::vector<std::thread> running;
    running.reserve(threads);
    for (int k = 0; k < threads; ++k) {
      running.emplace_back([&] {
        for (const T term : terms) tally.add(1, term);
      });
    }
    for (std::thread& thread : running) thread.join();
    CHECK(tally.value(1) == nearest_sum(all));

    const std::vector<std::byte> saved = save_bytes(tally);
    tally.merge(tally);
    CHECK(tally.value(1) == 2 * nearest_sum(all));
    load_bytes(saved, tally);
    CHECK(to_vector(tally.values()) == std::vector<T>{0, nearest_sum(all)});
    tally.reset();
    for (const T term : terms) tally.add(0, term);
    CHECK(to_vector(tally.values()) == std::vector<T>{nearest_sum(terms), 0});
  }
}

TEST_CASE("a thread's copy takes no value that is outside the range") {
  const HostTally tally("bins", 1, 2.5);
  for (int k = 0; k < 100; ++k) tally.add(0, 2.5);
  KRNG_CHECK_INVALID("outside the tally's range", tally.add(0, std::nextafter(2.5, 3.0)));
  CHECK(tally.value(0) == 250);
}

TEST_CASE("a value outside the range is an error, and changes nothing") {
  const HostTally tally("bins", 2, 2.5);
  tally.add(1, -2.5);
  tally.add(1, Exact<double>(0.5));
  for (const double x : {std::nextafter(2.5, 3.0), -3.0, HUGE_VAL, std::nan("")}) {
    KRNG_CHECK_INVALID("outside the tally's range", tally.add(1, x));
  }
  CHECK(tally.value(1) == -2);
}

TEST_CASE("the least and the greatest range work") {
  for (const double range : {std::numeric_limits<double>::denorm_min(), 0x1.fp1023}) {
    const HostTally tally("bins", 1, range);
    for (const double sign : {1, 1, 1, -1, -1}) tally.add(0, sign * range);
    CHECK(tally.value(0) == range);
  }
}

TEST_CASE("a total that overflows its words is an error") {
  const Tally<double, Kokkos::HostSpace> tally("bins", 1, 1);
  tally.add(0, 1);
  for (int k = 0; k < 62; ++k) tally.merge(tally);
  CHECK(tally.value(0) == 0x1p62);
  // Not by merge(), in whose kernel an exception would end the program.
  const detail::TallyImage image = tally.impl_image();
  KRNG_CHECK_INVALID("has overflowed", image.for_each_window([&](std::int64_t first,
                                                                 const detail::TallyWords& window) {
    image.read(first, window);
    for (int k = 0; k < 8; ++k) window.merge(0, window);
  }));
}

TEMPLATE_LIST_TEST_CASE("a range that is too wide for all the values is an error", "", Spaces) {
  using Bins = Tally<double, TestType>;
  for (const double range : {std::numeric_limits<double>::max(), 1e60, 1e50, 0x1p121}) {
    const Bins tally("bins", 1, range);
    score(tally, std::vector<double>(1000, 0.1));
    KRNG_CHECK_INVALID("the range is so wide", tally.values());

    const Bins merged("merged", 1, range);
    merged.merge(tally);
    KRNG_CHECK_INVALID("the range is so wide", merged.values());
    const Bins loaded("loaded", 1, range);
    load_bytes(save_bytes(tally), loaded);
    KRNG_CHECK_INVALID("the range is so wide", loaded.values());

    // Beside a value of the range's own size, they are negligible.
    score(loaded, {range / 2});
    CHECK(to_vector(loaded.values())[0] == range / 2);
    tally.reset();
    CHECK(to_vector(tally.values())[0] == 0);
  }
}

TEST_CASE("negligible values beside ordinary ones are legal, after a restart too") {
  const HostTally tally("bins", 2, 0x1p117);
  tally.add(1, 1e-300);
  KRNG_CHECK_INVALID("got 1.661534994731145e+35", tally.value(1));
  tally.add(0, 0.125);
  const HostTally loaded("loaded", 2, 0x1p117);
  load_bytes(save_bytes(tally), loaded);
  loaded.add(0, 1e-300);
  CHECK(to_vector(tally.values()) == std::vector{0.125, 0.0});
  CHECK(to_vector(loaded.values()) == std::vector{0.125, 0.0});
}

TEST_CASE("bad arguments are named") {
  KRNG_CHECK_INVALID("bins must not be negative; got -1", HostTally("bins", -1));
  KRNG_CHECK_INVALID("more than any memory holds", HostTally("bins", INT64_MAX / 16));
  for (const double range : {0.0, -1.0, HUGE_VAL, std::nan("")}) {
    KRNG_CHECK_INVALID("range must be finite and above 0", HostTally("bins", 1, range));
  }
  const HostTally tally("bins", 3);
  KRNG_CHECK_INVALID("out of range of the tally's size; got 3", tally.add(3, 1));
  KRNG_CHECK_INVALID("got -1", tally.value(-1));
  KRNG_CHECK_INVALID("a bin must be a whole number", tally.add(-0.9, 1.0));
  KRNG_CHECK_INVALID("and comes first; got 0.7", tally.add(0.7, 3));
  KRNG_CHECK_INVALID("a bin must be a whole number", tally.value(0.5));
  tally.add(2.0, 3);
  CHECK(tally.value(2) == 3);
  KRNG_CHECK_INVALID("the View's length must be the number of bins; got 4",
                     tally.read(Kokkos::View<double*, Kokkos::HostSpace>("out", 4)));
  KRNG_CHECK_INVALID(
      "3 bins of double with no range, but the other has 3 bins of double with the "
      "range 2.5",
      tally.merge(HostTally("other", 3, 2.5)));
}

TEST_CASE("copies share the bins, and a tally that was moved from has none") {
  HostTally tally("bins", 3);
  const HostTally copy = tally;
  const HostTally moved = std::move(tally);
  copy.add(2, 0.5);
  CHECK(moved.value(2) == 0.5);
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  for (const HostTally& empty : {tally, HostTally(), HostTally("none", 0)}) {
    empty.reset();
    CHECK(empty.values().size() == 0);
    KRNG_CHECK_INVALID("out of range", empty.add(0, 1));
  }
  CHECK(moved.value(2) == 0.5);
}

}  // namespace
}  // namespace krng::test
