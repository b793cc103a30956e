// fill with krng::per_element, against its definition, one element at a time on the host.
#include <array>
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/per_element.hpp>
#include <krng/distributions.hpp>
#include <limits>
#include <random>
#include <set>
#include <string>
#include <tuple>
#include <type_traits>

#include "appetites.hpp"
#include "fill_reference.hpp"
#include "own_distribution.hpp"
#include "support/errors.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Host = Kokkos::DefaultHostExecutionSpace;

constexpr std::size_t longest = 5000;

/// The words of element j's own column in its group's blocks.
template <class Word>
class Column {
  static constexpr int k = 16 / sizeof(Word);

 public:
  using result_type = Word;
  KOKKOS_FUNCTION static constexpr Word min() { return 0; }
  KOKKOS_FUNCTION static constexpr Word max() { return ~Word{0}; }

  Column(const Streams& streams, std::uint64_t j)
      : generator_(streams.impl_engine(detail::Domain::fill, j / k)), column_(j % k) {}

  KOKKOS_FUNCTION Word operator()() { return detail::next_bits<Word, k>(generator_)[column_]; }

 private:
  Generator generator_;
  std::uint64_t column_;
};

/// The definition of element j, given the distribution of its parameters.
template <class Distribution>
auto own_element(const Distribution& distribution, const Streams& streams, std::uint64_t j) {
  return element(distribution, streams, j);
}
template <class Int>
Int own_element(const UniformInt<Int>& distribution, const Streams& streams, std::uint64_t j) {
  using Word = std::conditional_t<sizeof(Int) == 8, std::uint64_t, std::uint32_t>;
  return distribution(Column<Word>(streams, j));
}
char own_element(const Bernoulli& distribution, const Streams& streams, std::uint64_t j) {
  return distribution(Column<std::uint32_t>(streams, j)) ? 1 : 0;  // std::vector<bool> has no bytes
}

// Below, a parameter is a scalar, or a std::vector in row-major order that stands for a View.

template <class T>
T at(const T& scalar, std::size_t /*i*/) {
  return scalar;
}
template <class T>
T at(const std::vector<T>& values, std::size_t i) {
  return values[i];
}

/// A seeded mixture of the choices, so that every kind has every other as a neighbour.
template <class T>
std::vector<T> mixture(const std::vector<T>& choices, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<T> values(longest);
  for (T& value : values) value = choices[random() % choices.size()];
  return values;
}

/// The elements from the index `first` on.
template <class Distribution, class... Parameters>
auto by_definition(const Streams& streams, std::uint64_t first, std::size_t count,
                   const Parameters&... parameters) {
  std::vector<decltype(own_element(Distribution(at(parameters, 0)...), streams, 0))> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    values[i] = own_element(Distribution(at(parameters, i)...), streams, first + i);
  }
  return values;
}

/// What a View's memory holds if it has the leading values as its elements, and zeros in its gaps.
template <class View, class T>
std::vector<T> spread(const View& view, const std::vector<T>& values) {
  std::array<std::size_t, 9> strides{};
  view.stride(strides.data());
  std::vector<T> memory(view.span());
  for (std::size_t i = 0; i < view.size(); ++i) {
    std::size_t offset = 0;
    std::size_t rest = i;
    for (int d = static_cast<int>(view.rank()) - 1; d >= 0; --d) {
      offset += rest % view.extent(d) * strides[d];
      rest /= view.extent(d);
    }
    memory[offset] = values[i];
  }
  return memory;
}

template <class Space>
using Bytes = Kokkos::View<char*, Space>;

template <class View>
Bytes<typename View::memory_space> bytes_of(const View& view) {
  return Bytes<typename View::memory_space>(reinterpret_cast<char*>(view.data()),
                                            view.span() * sizeof(typename View::value_type));
}

template <class View>
View holding(const View& view, const std::vector<typename View::value_type>& values) {
  auto memory = spread(view, values);
  const auto bytes = bytes_of(view);
  Kokkos::deep_copy(bytes,
                    Bytes<Kokkos::HostSpace>(reinterpret_cast<char*>(memory.data()), bytes.size()));
  return view;
}

template <class View, class T>
bool holds(const View& view, const std::vector<T>& values) {
  static_assert(sizeof(T) == sizeof(typename View::value_type));
  const std::vector<T> memory = spread(view, values);
  const auto* wanted = reinterpret_cast<const char*>(memory.data());
  return to_vector(bytes_of(view)) == std::vector<char>(wanted, wanted + memory.size() * sizeof(T));
}

template <class Space, class T>
T argument(const T& scalar, std::size_t /*count*/) {
  return scalar;
}
template <class Space, class T>
Kokkos::View<T*, Space> argument(const std::vector<T>& values, std::size_t count) {
  return holding(Kokkos::View<T*, Space>("parameter", count), values);
}

/// Vectors of several lengths, whole and in windows. The last window's block number crosses 2^32.
template <class Space, class Distribution, class... Parameters>
void check_vectors(const char* name, const Parameters&... parameters) {
  using Out = Kokkos::View<detail::ResultOf<Distribution, Generator>*, Space>;
  constexpr std::uint64_t carry = std::uint64_t{detail::values_per_block<Distribution>} << 32;
  for (const std::size_t count : {0, 1, 31, 33, 257, int{longest}}) {
    const auto law = per_element<Distribution>(argument<Space>(parameters, count)...);
    for (const std::uint64_t first : {std::uint64_t{0}, std::uint64_t{3}, carry - 21}) {
      CAPTURE(name, count, first);
      const auto wanted = by_definition<Distribution>(Streams(4), first, count, parameters...);
      on_each_simd_path([&] {
        const Out out("out", count);
        if (first == 0) {
          krng::fill(Space(), out, Streams(4), law);
        } else {
          krng::fill(Space(), out, Streams(4), law, Window<1>{{first}, {first + count + 2}});
        }
        CHECK(holds(out, wanted));
      });
    }
  }
}

TEMPLATE_LIST_TEST_CASE("an element gets its place in a group with its own parameters", "",
                        Spaces) {
  const auto means = mixture<double>({-3, 0, 0.1, 1e6});
  check_vectors<TestType, Normal<double>>("normal", means, mixture<double>({0, 1, 2.5}, 2));
  check_vectors<TestType, Normal<double>>("normal with the default sigma", means);
  check_vectors<TestType, Uniform<float>>("uniform", -1.0F, mixture<float>({-1, 0, 0.3F, 3e38F}));
}

TEMPLATE_LIST_TEST_CASE("neighbours may need different methods", "", Spaces) {
  check_vectors<TestType, Gamma<float>>("gamma", mixture<float>({0, 0.01F, 0.7F, 1, 2.5F, 1e4F}),
                                        0.5F);
  for (const auto& means : {mixture<double>({0, 0.2, 7, 31.9, 32, 45, 1e7}),
                            mixture<double>({1, 30}), mixture<double>({33, 500})}) {
    check_vectors<TestType, Poisson<int>>("Poisson", means);
  }
  check_vectors<TestType, Binomial<int>>("binomial", mixture<int>({0, 1, 60, 100, 100'000}),
                                         mixture<double>({0, 0.01, 0.5, 0.7, 1}, 2));
}

TEMPLATE_LIST_TEST_CASE("parameters convert, and may be vectors or a user's own", "", Spaces) {
  using Pair = Kokkos::Array<float, 2>;
  check_vectors<TestType, Normal<double>>("floats and an int", mixture<float>({0.1F, 7}), 3);
  check_vectors<TestType, Dirichlet<float, 2>>("Dirichlet", mixture<Pair>({{2, 3}, {0.5F, 0}}));
  check_vectors<TestType, OwnDistribution>("a user's own", mixture<int>({1, 4, 30}));
}

TEMPLATE_LIST_TEST_CASE("an integer's later words come from its own column", "", Spaces) {
  // Just over half of the words' range rejects nearly half of them.
  check_vectors<TestType, UniformInt<std::uint32_t>>(
      "32 bits", 0U, mixture<std::uint32_t>({0, 5, 1U << 31, 3'000'000'000, UINT32_MAX}));
  check_vectors<TestType, UniformInt<std::uint32_t>>("scalars alone", 0U, 1U << 31);
  check_vectors<TestType, UniformInt<std::int64_t>>(
      "64 bits", mixture<std::int64_t>({INT64_MIN, -1, 0, INT64_MAX - 5}), INT64_MAX);

  // Most of these share their leading digits with the element's first word, and so need a second.
  std::vector<double> p = mixture<double>({0, 0.3, 1});
  for (std::size_t j = 0; j < longest; ++j) {
    if (j % 3 != 0) p[j] = (Column<std::uint32_t>(Streams(4), j)() + 0.5) * 0x1p-32;
  }
  check_vectors<TestType, Bernoulli>("Bernoulli", p);
}

TEMPLATE_LIST_TEST_CASE("the GPU's kernels give those values on any backend", "", Spaces) {
  const auto sigmas = mixture<float>({0, 1, 2.5F});
  for (const std::int64_t count : {1, 4, 7, 256, 257}) {
    for (const std::int64_t first : {0, 3, 8}) {
      CAPTURE(count, first);
      const auto x = argument<TestType>(sigmas, count);
      const detail::FillDimension dimension{count, 1, first, 300};
      detail::FillShape shape = detail::shape_of(x);
      const auto parameters = detail::bind_parameters<TestType>(shape, std::tuple(-1.0F, x),
                                                                std::make_index_sequence<2>());
      detail::fill_elements_on_device<Normal<float>>(
          TestType(), x.data(), detail::plan_fill(&dimension, 1), Streams(4), parameters);
      CHECK(holds(x, by_definition<Normal<float>>(Streams(4), first, count, -1.0F, sigmas)));
    }
  }
}

TEMPLATE_LIST_TEST_CASE("the integers of a group are independent", "", Spaces) {
  const auto fill_up_to = [](const std::vector<std::uint32_t>& highest) {
    const Kokkos::View<std::uint32_t*, TestType> out("out", longest);
    krng::fill(out, Streams(4),
               per_element<UniformInt<std::uint32_t>>(0U, argument<TestType>(highest, longest)));
    return to_vector(out);
  };
  on_each_simd_path([&] {
    std::vector<std::uint32_t> highest(longest, 1U << 31);
    const auto before = fill_up_to(highest);
    // Two elements that shared a replacement word would be equal.
    CHECK(std::set<std::uint32_t>(before.begin(), before.end()).size() == longest);

    for (std::size_t j = 0; j < longest; j += 3) highest[j] = 255;  // these now reject no word
    auto after = fill_up_to(highest);
    for (std::size_t j = 0; j < longest; j += 3) after[j] = before[j];
    CHECK(same_bits(after, before));
  });
}

TEMPLATE_LIST_TEST_CASE("equal parameters give the bits of a plain fill", "", Spaces) {
  const auto means = argument<TestType>(std::vector<double>(longest, 2), longest);
  const Kokkos::View<double*, TestType> out("out", longest);
  const auto plain = elements(Normal<double>{2}, Streams(4), 0, longest);
  krng::fill(out, Streams(4), per_element<Normal<double>>(means));
  CHECK(holds(out, plain));
  Kokkos::deep_copy(out, 0);
  krng::fill(out, Streams(4), per_element<Normal<double>>(2.0, 1.0));
  CHECK(holds(out, plain));
}

using Extents = std::array<std::size_t, 3>;

/// With LayoutStride the middle dimension is the fastest, and every dimension has gaps.
template <class Space, class Layout>
Kokkos::View<double***, Layout, Space> block(const Extents& n) {
  using View = Kokkos::View<double***, Layout, Space>;
  if constexpr (std::is_same_v<Layout, LayoutStride>) {
    const std::size_t row = 2 * n[1] + 1;
    return View("block", LayoutStride(n[0], row, n[1], 2, n[2], row * n[0] + 3));
  } else {
    return View("block", n[0], n[1], n[2]);
  }
}

template <class Space, class OutLayout, class MeanLayout, class SigmaLayout>
void check_layouts() {
  const auto means = mixture<double>({-3, 0, 0.1, 5, 1e6});
  const auto sigmas = mixture<double>({0.5, 1, 2, 9}, 2);
  for (const Extents& n : {Extents{5, 7, 9}, Extents{1, 257, 3}, Extents{3, 1, 1031},
                           Extents{300, 4, 4}, Extents{33, 31, 1}, Extents{4, 0, 4}}) {
    const auto law = per_element<Normal<double>>(holding(block<Space, MeanLayout>(n), means),
                                                 holding(block<Space, SigmaLayout>(n), sigmas));
    for (const std::size_t margin : {0, 3}) {
      CAPTURE(n, margin);
      const Extents whole{n[0] + margin, n[1] + 2 * margin, n[2] + 3 * margin};
      std::vector<double> wanted(n[0] * n[1] * n[2]);
      for (std::size_t i = 0; i < wanted.size(); ++i) {
        const std::size_t row = (i / n[2] / n[1] + margin) * whole[1] + i / n[2] % n[1] + margin;
        wanted[i] = element(Normal<double>{means[i], sigmas[i]}, Streams(4),
                            row * whole[2] + i % n[2] + margin);
      }
      on_each_simd_path([&] {
        const auto out = block<Space, OutLayout>(n);
        krng::fill(out, Streams(4), law, Window<3>{{margin, margin, margin}, whole});
        CHECK(holds(out, wanted));
      });
    }
  }
}

TEMPLATE_LIST_TEST_CASE("each View may have its own layout, also in a window", "", Spaces) {
  check_layouts<TestType, LayoutRight, LayoutRight, LayoutRight>();
  check_layouts<TestType, LayoutLeft, LayoutLeft, LayoutLeft>();
  check_layouts<TestType, LayoutRight, LayoutLeft, LayoutStride>();
  check_layouts<TestType, LayoutStride, LayoutRight, LayoutLeft>();
}

TEMPLATE_LIST_TEST_CASE("a View of rank 0 is one element, and may be const", "", Spaces) {
  using Single = Kokkos::View<double, TestType>;
  const Kokkos::View<const double, TestType> mean = holding(Single("mean"), {7.0});
  const Single out("out");
  krng::fill(out, Streams(4), per_element<Normal<double>>(mean, 2.0));
  CHECK(holds(out, elements(Normal<double>{7, 2}, Streams(4), 0, 1)));
}

template <class Space, class Layout>
void check_in_place() {
  const auto start = mixture<float>({0, 0.5F, 3, 31, 40, 900});
  const auto counts = by_definition<Poisson<int>>(Streams(4), 0, longest, start);
  const std::vector<float> shapes(counts.begin(), counts.end());
  const auto gammas = by_definition<Gamma<float>>(Streams(5), 0, longest, shapes);
  const auto normals = by_definition<Normal<float>>(Streams(6), 0, longest, gammas, gammas);
  on_each_simd_path([&] {
    const auto x = holding(Kokkos::View<float**, Layout, Space>("x", 37, 131), start);
    krng::fill(x, Streams(4), per_element<Poisson<int>>(x));
    CHECK(holds(x, shapes));
    krng::fill(x, Streams(5), per_element<Gamma<float>>(x));
    CHECK(holds(x, gammas));
    krng::fill(x, Streams(6), per_element<Normal<float>>(x, x));
    CHECK(holds(x, normals));
  });
}

TEMPLATE_LIST_TEST_CASE("the output may be a parameter", "", Spaces) {
  check_in_place<TestType, LayoutRight>();
  check_in_place<TestType, LayoutLeft>();
}

TEMPLATE_LIST_TEST_CASE("a fill with per_element takes one step, even if it is empty", "", Spaces) {
  krng::seed(9);
  const Source source = default_source();
  const auto means = mixture<double>({1, 2, 3});
  const auto law = per_element<Normal<double>>(argument<TestType>(means, 33));
  const Kokkos::View<double*, TestType> out("out", 33);
  krng::fill(TestType(), out, source, law);
  CHECK(holds(out, by_definition<Normal<double>>(source.at(0), 0, 33, means)));
  krng::fill(out, law);
  CHECK(holds(out, by_definition<Normal<double>>(source.at(1), 0, 33, means)));
  const Kokkos::View<double*, TestType> empty;
  krng::fill(empty, source, per_element<Normal<double>>(empty));
  CHECK(source.step() == 3);
}

TEMPLATE_LIST_TEST_CASE("a wrong shape is refused before the launch", "", Spaces) {
  const Source source(9);
  const auto out = block<TestType, LayoutRight>({2, 3, 4});
  const auto right = block<TestType, LayoutRight>({2, 3, 4});
  for (const Extents& n : {Extents{1, 3, 4}, Extents{2, 3, 5}, Extents{2, 4, 3}, Extents{}}) {
    CAPTURE(n);
    const auto wrong = block<TestType, LayoutRight>(n);
    KRNG_CHECK_INVALID("krng", krng::fill(out, source, per_element<Normal<double>>(wrong, right)));
    KRNG_CHECK_INVALID("krng", krng::fill(out, source, per_element<Normal<double>>(right, wrong)));
    KRNG_CHECK_INVALID("krng", krng::fill(wrong, source, per_element<Normal<double>>(out, out)));
  }
  // In a window, the parameters have the View's shape and not that of the whole array.
  const auto whole = block<TestType, LayoutRight>({2, 3, 8});
  KRNG_CHECK_INVALID("krng", krng::fill(out, Streams(4), per_element<Normal<double>>(whole, whole),
                                        Window<3>{{0, 0, 4}, {2, 3, 8}}));
  KRNG_CHECK_INVALID("krng", krng::fill(out, Streams(4), per_element<Normal<double>>(right, right),
                                        Window<3>{{0, 0, 5}, {2, 3, 8}}));
  CHECK(holds(out, std::vector<double>(out.size())));
  CHECK(source.step() == 0);
}

/// Puts one bad value among good ones, as the last parameter, and fills in place.
template <class Distribution, class T, class... Leading>
void check_bad_value(T bad, const Leading&... leading) {
  const std::string message = error_of([&] { static_cast<void>(Distribution(leading..., bad)); });
  REQUIRE(message != "no error");
  const Source source(9);
  on_each_simd_path([&] {
    for (const std::size_t place : {std::size_t{0}, std::size_t{2049}, longest - 1}) {
      CAPTURE(place);
      std::vector<T> values(longest, 1);
      values[place] = bad;
      const auto x = argument<Host>(values, longest);
      KRNG_CHECK_INVALID(message, krng::fill(x, source, per_element<Distribution>(leading..., x)));
      CHECK(holds(x, values));
    }
  });
  CHECK(source.step() == 0);
}

TEST_CASE("on the host a bad value throws the constructor's error, and nothing is written") {
  using Limits = std::numeric_limits<double>;
  for (const double bad : {-1.0, Limits::quiet_NaN(), Limits::infinity(), 1e308}) {
    check_bad_value<Normal<double>>(bad, 0.0);
    check_bad_value<Poisson<int>>(bad);
  }
  check_bad_value<Poisson<int>>(3e9);
  check_bad_value<Gamma<float>>(-0.5F);
  check_bad_value<Uniform<float>>(-2.0F, -1.0F);
  check_bad_value<UniformInt<std::uint32_t>>(0U, 1U);
}

TEST_CASE("on the host a bad scalar throws too") {
  const Source source(9);
  const Kokkos::View<double*, Host> x("x", 33);
  KRNG_CHECK_INVALID("krng::Normal: sigma must be",
                     krng::fill(x, source, per_element<Normal<double>>(x, -1.0)));
  CHECK(holds(x, std::vector<double>(33)));
  CHECK(source.step() == 0);
}

TEMPLATE_LIST_TEST_CASE("the gaps of a parameter are not taken for bad values", "", Spaces) {
  const Extents n{5, 7, 9};
  const auto rates = mixture<double>({0.5, 3});
  const auto x = holding(block<TestType, LayoutStride>(n), rates);  // a rate of 0 would be refused
  krng::fill(x, Streams(4), per_element<Exponential<double>>(x));
  CHECK(holds(x, by_definition<Exponential<double>>(Streams(4), 0, x.size(), rates)));
}

}  // namespace
}  // namespace krng::test
