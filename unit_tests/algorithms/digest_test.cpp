#include <Kokkos_DynRankView.hpp>
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <krng/krng.hpp>
#include <krng/math.hpp>
#include <set>
#include <support/errors.hpp>
#include <support/events.hpp>
#include <support/spaces.hpp>
#include <vector>

namespace digest_test {

using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;
using Words = std::vector<std::uint64_t>;

// The definition in docs/specification.md, written out by itself.
std::uint64_t scrambled(std::uint64_t x) {
  for (int round = 0; round < 4; ++round) {
    if (round > 0) x = (x >> 32) + (x << 32);
    x ^= x % (std::uint64_t{1} << 32) * 0x9E3779BA;
  }
  return x;
}

std::uint64_t in_order(const Words& words) {
  std::uint64_t sum = 0;
  for (std::size_t k = 0; k < words.size(); ++k) {
    sum += scrambled(words[k] ^ (k + 1) * 0x6A09E667F3BCC909);
  }
  return sum;
}

std::uint64_t of_rows(const Words& words, std::int64_t rows) {
  const auto length = static_cast<std::int64_t>(words.size()) / std::max<std::int64_t>(rows, 1);
  std::uint64_t sum = 0;
  for (auto row = words.begin(); row != words.end(); row += length) {
    const std::uint64_t hash = in_order({row, row + length});
    sum += length == 1 ? hash : scrambled(hash);
  }
  return sum;
}

/// Checks a whole View, and then a part of it that is not contiguous.
template <class Space, class T, class Layout>
void check_shape(int rows, int columns, int layers) {
  CAPTURE(sizeof(T), rows, columns, layers);
  const View<T***, Layout, Space> whole("whole", rows + 2, columns + 1, layers);
  const View<T***, Layout, Space> dense("dense", rows, columns, layers);
  const auto part =
      Kokkos::subview(whole, std::pair(1, rows + 1), std::pair(1, columns + 1), Kokkos::ALL);
  krng::fill(dense, krng::Streams(rows), krng::UniformInt<T>{0, static_cast<T>(-1)});
  Kokkos::deep_copy(part, dense);
  const auto host = Kokkos::create_mirror_view_and_copy(HostSpace(), dense);
  Words words;
  for (int k = 0; k < rows * columns * layers; ++k) {
    words.push_back(host(k / layers / columns, k / layers % columns, k % layers));
  }
  CHECK(krng::digest(dense) == in_order(words));
  CHECK(krng::digest(Space(), part) == in_order(words));
  CHECK(krng::digest(dense, krng::any_order) == of_rows(words, rows));
  CHECK(krng::digest(part, krng::any_order) == of_rows(words, rows));
}

template <class Space, class T>
void check_shapes() {
  constexpr int shapes[][3] = {{0, 3, 1},     {1, 1, 1},    {20011, 1, 1}, {1531, 3, 1},
                               {3, 1, 17001}, {601, 37, 1}, {5, 67, 41},   {67, 2, 3}};
  for (const auto& [rows, columns, layers] : shapes) {
    check_shape<Space, T, LayoutLeft>(rows, columns, layers);
    check_shape<Space, T, LayoutRight>(rows, columns, layers);
  }
}

TEMPLATE_LIST_TEST_CASE("digest follows its definition in every layout", "", krng::test::Spaces) {
  const krng::SimdPath before = krng::simd_path();
  for (const krng::SimdPath path : krng::simd_paths) {
    if (!krng::is_available(path)) continue;
    krng::set_simd_path(path);
    check_shapes<TestType, std::uint64_t>();
    check_shapes<TestType, std::uint32_t>();
    check_shapes<TestType, std::uint16_t>();
    check_shapes<TestType, std::uint8_t>();
  }
  krng::set_simd_path(before);
}

template <class T>
std::uint64_t of(const T& value) {
  return krng::digest(View<const T, HostSpace>(&value));
}

constexpr std::uint64_t one = 0x3FF0000000000000;

#ifdef KRNG_FINDS_PADDING
/// The word that has a value in its first bytes, in the machine's byte order, and zeros after it.
template <class T>
std::uint64_t in_first_bytes(T value) {
  std::uint64_t word = 0;
  std::memcpy(&word, &value, sizeof(T));
  return word;
}

struct Padded {
  char kind;
  double x;
  std::int32_t cell;
};

/// Particles whose padding holds that byte.
template <class Space>
View<Padded*, Space> padded(int count, int junk) {
  const View<Padded*, HostSpace> host("host", count);
  std::memset(host.data(), junk, count * sizeof(Padded));
  for (int i = 0; i < count; ++i) {
    host(i).kind = 'e';
    host(i).x = i;
    host(i).cell = -i;
  }
  const View<Padded*, Space> view("padded", count);
  Kokkos::deep_copy(view, host);
  return view;
}

TEMPLATE_LIST_TEST_CASE("digest and compare leave out padding", "", krng::test::Spaces) {
  constexpr int count = 1100;
  const auto a = padded<TestType>(count, 0xFF);
  const auto b = padded<TestType>(count, 0x5A);
  Words words;
  for (int i = 0; i < count; ++i) {
    words.insert(words.end(),
                 {in_first_bytes('e'), Kokkos::bit_cast<std::uint64_t>(static_cast<double>(i)),
                  in_first_bytes(-i)});
  }
  CHECK(krng::digest(a) == in_order(words));
  CHECK(krng::digest(b, krng::any_order) == of_rows(words, count));
  CHECK(krng::compare(a, b).equal());
  Kokkos::deep_copy(Kokkos::subview(b, 7), Padded{'e', 7, 7});
  CHECK(to_string(krng::compare(a, b)) == "1 of 1100 values differ, the first at index 7");
}

TEST_CASE("digest takes a struct of numbers by its bits") {
  CHECK(of(Kokkos::pair<int, double>(3, 1)) == in_order({in_first_bytes(3), one}));
  CHECK(of(1.0L) != of(2.0L));
}
#endif

TEMPLATE_LIST_TEST_CASE("the digests of parts of the rows add up", "", krng::test::Spaces) {
  const View<std::int64_t*, TestType> id("id", 3000);
  const View<float* [3], TestType> v("v", 3000);
  krng::random_permutation(id, krng::Streams(1));
  krng::fill(v, krng::Streams(2), krng::Normal<float>{});
  const std::uint64_t whole = krng::digest(id, v, krng::any_order);

  krng::shuffle(id, krng::Streams(3));
  CHECK(krng::digest(id, v, krng::any_order) != whole);
  krng::shuffle(v, krng::Streams(3));
  std::uint64_t sum = 0;
  for (const std::pair<int, int>& rows : {std::pair(0, 1), {1, 1}, {1, 1777}, {1777, 3000}}) {
    sum += krng::digest(Kokkos::subview(id, rows), Kokkos::subview(v, rows, Kokkos::ALL),
                        krng::any_order);
  }
  CHECK(sum == whole);
  CHECK(krng::digest(Kokkos::subview(id, std::pair(0, 9)),
                     Kokkos::subview(id, std::pair(9, 3000))) == krng::digest(id));
}

TEST_CASE("digest takes numbers of every kind by their bits") {
  CHECK(of(-0.0) == in_order({std::uint64_t{1} << 63}));
  CHECK(of(true) == in_order({1}));
  CHECK(of(krng::Exact<double>(1)) == in_order({one}));
  CHECK(of(Kokkos::complex<float>(1, 0)) == in_order({0x3F800000, 0}));
  CHECK(of(Kokkos::Array<double, 2>{0, 1}) == in_order({0, one}));
  CHECK(of(krng::GeneratorState()) == in_order({0, 0, 0}));
  CHECK(krng::digest(Kokkos::DynRankView<int>("zeros", 2, 2)) == in_order({0, 0, 0, 0}));

  struct Gapless {
    double x[2];
    struct {
      std::int16_t a, b, c, d;
    } inner;
  };
  CHECK(of(Gapless{{0, 1}, {7, 7, 7, 7}}) == in_order({0, one, 0x0007000700070007}));

  struct Bits {
    int low : 3;
    int other;
  };
  STATIC_CHECK(!krng::detail::is_legible<Bits>);
  STATIC_CHECK(!krng::detail::is_legible<Kokkos::pair<double*, double>>);
}

TEST_CASE("no two arrays that differ from zeros in up to two bits have one digest") {
  constexpr int bits = 3 * 64;
  std::uint64_t words[3] = {};
  const View<std::uint64_t[3], HostSpace> view(words);
  std::set<std::uint64_t> digests;
  for (int i = 0; i < bits; ++i) {
    for (int j = i % 8; j <= i; j += 8) {
      std::fill_n(words, 3, 0);
      for (const int bit : {i, j}) words[bit / 64] |= std::uint64_t{1} << bit % 64;
      REQUIRE(digests.insert(krng::digest(view)).second);
    }
  }
}

TEST_CASE("digest names what is wrong with its Views") {
  const Kokkos::View<int*> three("three", 3);
  KRNG_CHECK_INVALID("as many rows",
                     krng::digest(three, Kokkos::View<int*>("four", 4), krng::any_order));
  KRNG_CHECK_INVALID("needs an index", krng::digest(Kokkos::View<int>("one"), krng::any_order));
  KRNG_CHECK_INVALID("not allocated", krng::digest(Kokkos::View<int[3]>()));
  krng::test::check_region("krng::digest", [&] { static_cast<void>(krng::digest(three)); });
}

}  // namespace digest_test
