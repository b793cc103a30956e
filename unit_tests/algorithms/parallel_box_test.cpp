// krng::parallel_for over an MDRangePolicy, against streams(i, j, ...) in a loop on the host.
#include <krng/algorithms/parallel_for.hpp>
#include <utility>

#include "appetites.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

// GCC 12 misreads the string that Kokkos builds for the name of a tagged kernel.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

namespace krng::test {
namespace {

using Kokkos::Iterate;

template <int rank>
using Point = Kokkos::Array<std::int64_t, rank>;

template <int rank, class = std::make_index_sequence<rank>>
struct FeedBox;

template <int rank, std::size_t... d>
struct FeedBox<rank, std::index_sequence<d...>> {
  struct Tag {};

  KOKKOS_FUNCTION void operator()(detail::Repeat<std::int64_t, d>... i,
                                  Generator& generator) const {
    std::int64_t place = 0;
    ((place = place * (upper[d] - lower[d]) + i - lower[d]), ...);
    out[place] += feed(appetite, (i + ...), generator);  // so that an item that ran twice is seen
  }
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, detail::Repeat<std::int64_t, d>... i,
                                  Generator& generator) const {
    (*this)(i..., generator);
  }

  [[nodiscard]] std::int64_t size() const { return ((upper[d] - lower[d]) * ...); }

  void loop_on_host(const Streams& streams) const {
    for (std::int64_t place = 0; place < size(); ++place) {
      Point<rank> at{};
      std::int64_t rest = place;
      for (int k = rank - 1; k >= 0; --k) {
        at[k] = lower[k] + rest % (upper[k] - lower[k]);
        rest /= upper[k] - lower[k];
      }
      Generator generator = streams(at[d]...);
      (*this)(at[d]..., generator);
    }
  }

  Appetite appetite;
  Point<rank> lower;
  Point<rank> upper;
  std::uint64_t* out;
};

/// A tile of zeros is Kokkos' choice.
template <class Space, int rank, Iterate outer = Iterate::Default, Iterate inner = outer,
          class... Properties>
void check_box(const Point<rank>& lower, const Point<rank>& upper, const Point<rank>& tile = {}) {
  using Policy = Kokkos::MDRangePolicy<Space, Kokkos::Rank<rank, outer, inner>,
                                       Kokkos::IndexType<std::int64_t>, Properties...>;
  on_each_simd_path([&] {
    for (const Appetite appetite : {Appetite::one_word, Appetite::rare, Appetite::ragged}) {
      FeedBox<rank> body{appetite, lower, upper, nullptr};
      std::vector<std::uint64_t> plain(body.size());
      body.out = plain.data();
      body.loop_on_host(Streams(4));
      const Kokkos::View<std::uint64_t*, Space> out("out", plain.size());
      body.out = out.data();
      krng::parallel_for("test", Policy(lower, upper, tile), Streams(4), body);
      INFO("rank " << rank << ", from " << lower[0] << ", appetite " << static_cast<int>(appetite));
      CHECK(same_bits(to_vector(out), plain));
    }
  });
}

TEMPLATE_LIST_TEST_CASE("a point gets streams(i, j), whatever the bounds and the tiles", "",
                        Spaces) {
  check_box<TestType, 2>({0, 0}, {30, 300});
  check_box<TestType, 2>({-7, -150}, {9, 150}, {3, 7});
  check_box<TestType, 2>({5, 1}, {400, 4});  // rows far shorter than a batch
  check_box<TestType, 2>({5, 1}, {40, 9}, {1, 1});
  check_box<TestType, 2>({5, 1}, {6, 2}, {16, 16});
  check_box<TestType, 2>({5, 1}, {5, 9});
  check_box<TestType, 2>({INT32_MIN, INT32_MAX - 20},
                         {INT32_MIN + 20, INT32_MAX + std::int64_t{1}});
}

TEMPLATE_LIST_TEST_CASE("the order, the schedule, a tag and the rank change nothing", "", Spaces) {
  using Dynamic = Kokkos::Schedule<Kokkos::Dynamic>;
  check_box<TestType, 3>({-3, 2, -20}, {4, 11, 23});
  check_box<TestType, 3, Iterate::Left, Iterate::Right, Dynamic, FeedBox<3>::Tag>(
      {-3, 2, -20}, {4, 11, 23}, {2, 4, 5});
  check_box<TestType, 4, Iterate::Right, Iterate::Left>({-9, 2, -2, 0}, {9, 5, 3, 7}, {8, 2, 2, 3});
  check_box<TestType, 6, Iterate::Left>({-2, 0, 7, -1, 0, -3}, {3, 3, 9, 2, 2, 1},
                                        {4, 2, 1, 2, 2, 3});
}

template <class Order>
struct NoteOrder {
  Order* order;
  void operator()(int i, int j, int k) const { order->push_back((i * 10 + j) * 10 + k); }
  void operator()(int i, int j, int k, Generator& /*generator*/) const { (*this)(i, j, k); }
};

TEST_CASE("one thread of a CPU takes the points in Kokkos' order") {
  using Host = Kokkos::DefaultHostExecutionSpace;
#ifdef KOKKOS_ENABLE_OPENMP
  const Host exec(1);
#else
  const Host exec;
  if (exec.concurrency() > 1) return;
#endif
  const Kokkos::MDRangePolicy<Host, Kokkos::Rank<3, Iterate::Left, Iterate::Right>> policy(
      exec, {0, 1, 2}, {5, 6, 9}, {2, 3, 4});
  std::vector<int> plain;
  std::vector<int> drawing;
  Kokkos::parallel_for(policy, NoteOrder<std::vector<int>>{&plain});
  krng::parallel_for(policy, Streams(1), NoteOrder<std::vector<int>>{&drawing});
  exec.fence();
  CHECK(drawing == plain);
}

TEMPLATE_LIST_TEST_CASE("a box beyond the indices' limits is refused, and takes no step", "",
                        Spaces) {
  using Policy = Kokkos::MDRangePolicy<TestType, Kokkos::Rank<2>, Kokkos::IndexType<std::int64_t>>;
  constexpr std::int64_t limit = std::int64_t{1} << 31;
  const Source source(1);
  KRNG_CHECK_INVALID(
      "from -2^31 to 2^31 - 1; got 2147483648",
      krng::parallel_for("test", Policy(Point<2>{0, limit - 1}, Point<2>{1, limit + 1}), source,
                         FeedBox<2>{}));
  KRNG_CHECK_INVALID(
      "got -2147483649",
      krng::parallel_for("test", Policy(Point<2>{-limit - 1, 0}, Point<2>{-limit, 1}), source,
                         FeedBox<2>{}));
  CHECK(source.step() == 0);
  krng::parallel_for("test", Policy(Point<2>{0, 0}, Point<2>{0, 5}), source, FeedBox<2>{});
  CHECK(source.step() == 1);
}

}  // namespace
}  // namespace krng::test
