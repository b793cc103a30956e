#include <algorithm>
#include <array>
#include <catch2/generators/catch_generators.hpp>
#include <cfenv>
#include <krng/algorithms/parallel_reduce.hpp>
#include <krng/algorithms/sum.hpp>
#include <krng/distributions/normal.hpp>
#include <krng/math.hpp>
#include <krng/sums/reproducible_sum.hpp>
#include <numeric>
#include <random>

#include "exact_sum.hpp"
#include "support/errors.hpp"
#include "support/events.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Sum = ReproducibleSum<double>;
static_assert(std::is_trivially_copyable_v<Sum> && sizeof(Sum) == 56);

template <class T>
T sum_in_order(const std::vector<T>& terms) {
  ReproducibleSum<T> sum;
  for (const T term : terms) sum += term;
  return sum.value();
}

/// Adds the terms in a random order, and joins the partial sums in a random tree.
template <class T>
T sum_at_random(std::vector<T> terms, std::mt19937& random) {
  std::shuffle(terms.begin(), terms.end(), random);
  std::vector<ReproducibleSum<T>> parts(1 + random() % 300);
  for (const T term : terms) parts[random() % parts.size()] += term;
  for (; parts.size() > 1; parts.pop_back()) parts[random() % (parts.size() - 1)] += parts.back();
  return parts[0].value();
}

TEMPLATE_TEST_CASE("any order and any grouping give the same bits", "", float, double) {
  std::mt19937 random(1);
  int plain_sums_that_differ = 0;
  for (std::vector<TestType> terms : groups_of_terms<TestType>(false)) {
    const auto expected = bits_of(sum_in_order(terms));
    for (int k = 0; k < 8; ++k) CHECK(bits_of(sum_at_random(terms, random)) == expected);

    // From the smallest up, the slices move as often as they can.
    const TestType plain = std::accumulate(terms.begin(), terms.end(), TestType{0});
    std::sort(terms.begin(), terms.end(), [](auto a, auto b) { return std::abs(a) < std::abs(b); });
    CHECK(bits_of(sum_in_order(terms)) == expected);
    if (plain != std::accumulate(terms.begin(), terms.end(), TestType{0})) ++plain_sums_that_differ;
  }
  CHECK(plain_sums_that_differ > 64);
}

TEMPLATE_TEST_CASE("a sum is within its bound of the exact one", "", float, double) {
  const int exponent = sizeof(TestType) == 4 ? -52 : -104;
  for (const auto& terms : groups_of_terms<TestType>(false)) {
    double largest = 0;
    for (const double term : terms) largest = std::max(largest, std::abs(term));
    const TestType sum = sum_in_order(terms);
    if (std::isinf(largest)) {
      CHECK(bits_of(sum) == bits_of(nearest_sum(terms)));
      continue;
    }
    REQUIRE(terms.size() == 1 << 8);
    CHECK(sum >= nearest_sum(terms, -largest, exponent + 8));
    CHECK(sum <= nearest_sum(terms, largest, exponent + 8));
  }
}

TEMPLATE_TEST_CASE("ties, overflow, zeros and infinities come out as MPFR's", "", float, double) {
  std::mt19937 random(2);
  for (const auto& terms : hard_sums<TestType>()) {
    CAPTURE(terms);
    const TestType nearest = nearest_sum(terms);
    const auto expected = bits_of(nearest == 0 ? 0 : nearest);
    if (terms.size() == 3 && sizeof(TestType) == 8 && std::abs(terms[2] / terms[0]) < 0x1p-104) {
      continue;  // the last term is within the bound, and may be dropped
    }
    CHECK(bits_of(sum_in_order(terms)) == expected);
    CHECK(bits_of(sum_at_random(terms, random)) == expected);
  }
}

TEMPLATE_TEST_CASE("the largest pieces do not overflow a word", "", float, double) {
  // Among so many exponents, one is the top of a slice.
  for (int exponent = 0; exponent < 52; ++exponent) {
    for (const TestType sign : {-1, 1}) {
      const TestType x = sign * std::nextafter(std::ldexp(TestType{1}, exponent), TestType{0});
      ReproducibleSum<TestType> sum;
      for (int k = 0; k < 3 * 2048 - 1; ++k) sum += x;
      sum += sum;
      CHECK(sum.value() == x * (6 * 2048 - 2));
    }
  }
}

TEST_CASE("a sum of more values than it can count is an error") {
  const double term = GENERATE(1.0 / 3, -1.0 / 3);
  Sum sum = term;
  for (int k = 0; k < 60; ++k) sum += sum;
  CHECK(sum.value() == 0x1p60 * term);
  KRNG_CHECK_INVALID("cannot hold more than 2^61 values", [&] {
    for (int k = 0; k < 60; ++k) sum += sum;
  }());
}

TEST_CASE("a sum takes whole numbers and Exact values") {
  Sum sum = 0;
  sum += 2;
  sum += Exact<double>(0.25);
  CHECK((sum + 1.0).value() == 3.25);
}

TEST_CASE("the bytes of a sum mean what the specification says") {
  struct Layout {
    std::int64_t low[3];
    std::int64_t high[3];
    std::uint32_t uncarried;
    std::uint16_t limit;
    std::uint16_t infinities;
  };
  // The top slice's last place is 2^(1059 - 1023 - 51).
  CHECK(Kokkos::bit_cast<Sum>(Layout{{3, -1, 0}, {0, 0, 1}, 0, 1059, 0}).value() == 3 * 0x1p-15);
  CHECK(Kokkos::bit_cast<Sum>(Layout{{}, {}, 0, 0, 2}).value() == -HUGE_VAL);
  CHECK(Kokkos::bit_cast<Sum>(Layout{}).value() == 0);
  const auto written = Kokkos::bit_cast<Layout>(Sum(1 + 0x1p-40));
  CHECK((written.limit == 1059 && written.low[0] == 1 << 15 && written.low[1] == 1 << 27));
}

constexpr int teams = 37;
constexpr int rows = 11;
constexpr int columns = 70;

/// The sum of the first teams * rows * columns terms, by each kind of reduction.
template <class Space, class T>
std::vector<T> by_each_reduction(const Kokkos::View<T*, Space>& terms) {
  using Total = ReproducibleSum<T>;
  using Team = typename Kokkos::TeamPolicy<Space>::member_type;
  Total flat;
  Kokkos::parallel_reduce(
      Range<Space>(0, teams * rows * columns),
      KOKKOS_LAMBDA(std::int64_t i, Total& sum) { sum += terms(i); }, flat);

  const Kokkos::View<Total, Space> box("box");
  Kokkos::parallel_reduce(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>, Kokkos::IndexType<int>>(
          {0, 0}, {teams * rows, columns}),
      KOKKOS_LAMBDA(int i, int j, Total& sum) { sum += terms(i * columns + j); },
      Kokkos::Sum<Total, Space>(box));

  Total nested;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<Space>(teams, Kokkos::AUTO, 8),
      KOKKOS_LAMBDA(const Team& team, Total& sum) {
        Total of_team;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, rows),
            [&](int row, Total& of_rows) {
              Total of_row;
              Kokkos::parallel_reduce(
                  Kokkos::ThreadVectorRange(team, columns),
                  [&](int column, Total& of_columns) {
                    of_columns += terms((team.league_rank() * rows + row) * columns + column);
                  },
                  of_row);
              of_rows += of_row;
            },
            of_team);
        Kokkos::single(Kokkos::PerTeam(team), [&] { sum += of_team; });
      },
      nested);

  Total of_box;
  Kokkos::deep_copy(of_box, box);
  return {flat.value(), of_box.value(), nested.value()};
}

template <class Space, class T>
void check_reductions() {
  std::vector<T> terms = catalog::sum_terms<T>(true);
  terms.resize(std::size_t{teams} * rows * columns);
  CHECK(by_each_reduction(view_of<Space>(terms)) == std::vector<T>(3, nearest_sum(terms)));
}

TEMPLATE_LIST_TEST_CASE("flat, boxed and nested reductions give MPFR's sum", "", Spaces) {
  check_reductions<TestType, float>();
  check_reductions<TestType, double>();
}

struct AddNormal {
  KOKKOS_FUNCTION void operator()(std::int64_t /*i*/, Generator& generator, Sum& sum) const {
    sum += normal<double>(generator);
  }
};

TEMPLATE_LIST_TEST_CASE("krng::parallel_reduce gives MPFR's sum", "", Spaces) {
  const Streams streams(5);
  std::vector<double> terms(100'003);
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = normal<double>(streams(i));
  Sum sum;
  krng::parallel_reduce("sum", Range<TestType>(0, terms.size()), streams, AddNormal{}, sum);
  CHECK(sum.value() == nearest_sum(terms));
}

/// Checks the call, and a GPU's kernel, against a sum of the terms one at a time.
template <class View, class T>
void check_view(const View& view, const std::vector<T>& terms) {
  const auto expected = bits_of(sum_in_order(terms));
  CHECK(bits_of(reproducible_sum(view).value()) == expected);
  CHECK(bits_of(detail::sum_of_view<false>(typename View::execution_space(), view).value()) ==
        expected);
}

template <class Space, class T>
void check_terms() {
  auto lists = groups_of_terms<T>(false);
  for (const auto& terms : hard_sums<T>()) lists.push_back(terms);
  lists.push_back(catalog::sum_terms<T>(true));
  // The largest pieces, of which a word has room for only 4096.
  lists.emplace_back(50'001, std::nextafter(T(sizeof(T) == 4 ? 0x1p24 : 0x1p36), T{0}));
  // The slices move up in the middle of the View, and its large terms then cancel.
  lists.emplace_back(5000, T(1e-30));
  lists.back()[2000] = -(lists.back()[3000] = T(1e-6));
  for (const auto& terms : lists) check_view(view_of<Space>(terms), terms);
}

TEMPLATE_LIST_TEST_CASE("reproducible_sum has the bits of a sum of its terms", "", Spaces) {
  const SimdPath before = simd_path();
  for (const SimdPath path : simd_paths) {
    if (!is_available(path)) continue;
    set_simd_path(path);
    check_terms<TestType, float>();
    check_terms<TestType, double>();
  }
  set_simd_path(before);
}

TEMPLATE_LIST_TEST_CASE("reproducible_sum takes any rank and strides", "", Spaces) {
  const std::vector<double> all = catalog::sum_terms<double>(true);
  const auto memory = view_of<TestType>(all);
  using Box = Kokkos::View<const double***, Kokkos::LayoutStride, TestType>;
  // Each is an extent and a stride, three times.
  for (const auto& s : {std::array{5, 1, 7, 5, 60, 35}, std::array{3, 2000, 4, 130, 100, 1},
                        std::array{3, 1, 1, 9, 1500, 4}, std::array{40, 2, 2, 4000, 33, 90},
                        std::array{4, 1, 0, 4, 5, 4}}) {
    const int count = s[0] * s[2] * s[4];
    std::vector<double> terms(count);
    for (int i = 0; i < count; ++i)
      terms[i] = all.at(i % s[0] * s[1] + i / s[0] % s[2] * s[3] + i / s[0] / s[2] * s[5]);
    check_view(Box(memory.data(), Kokkos::LayoutStride(s[0], s[1], s[2], s[3], s[4], s[5])), terms);
  }
  CHECK(reproducible_sum(Kokkos::subview(memory, 7)).value() == all[7]);
  KRNG_CHECK_INVALID("the View is not allocated",
                     static_cast<void>(reproducible_sum(Kokkos::View<double[3], TestType>())));
  check_region("krng::reproducible_sum",
               [&] { static_cast<void>(reproducible_sum(TestType(), memory)); });
}

TEST_CASE("reproducible_sum raises no floating-point exception where its slices move up") {
  std::vector<double> terms(2000, 0);
  terms[1500] = 1e300;
  const auto view = view_of<Kokkos::DefaultHostExecutionSpace>(terms);
  const detail::AddBatch<double, true> add(detail::lines_in_any_order(view));
  Sum sum;
  std::feclearexcept(FE_ALL_EXCEPT);
  for (std::int64_t item = 0; item < add.items(); ++item) add(item, sum);
  CHECK(std::fetestexcept(FE_INVALID | FE_OVERFLOW) == 0);
  CHECK(sum.value() == 1e300);
}

}  // namespace
}  // namespace krng::test
