// fill with krng::per_element, against its definition, one element at a time on the host.
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/per_element.hpp>
#include <krng/distributions.hpp>
#include <set>
#include <tuple>

#include "appetites.hpp"
#include "own_distribution.hpp"
#include "per_element_reference.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;

/// Vectors of several lengths, whole and in windows. The last window's block number crosses 2^32.
template <class Space, class Distribution, class... Parameters>
void check_vectors(const char* name, const Parameters&... parameters) {
  using Out = Kokkos::View<detail::ResultOf<Distribution, Generator>*, Space>;
  constexpr std::uint64_t carry = std::uint64_t{detail::values_per_block<Distribution>} << 32;
  for (const std::size_t count : {0, 1, 31, 33, 257, int{longest}}) {
    const auto law = per_element<Distribution>(argument<Space>(parameters, count)...);
    for (const std::uint64_t first : {std::uint64_t{0}, std::uint64_t{3}, carry - 21}) {
      CAPTURE(name, count, first);
      const auto wanted = own_elements<Distribution>(Streams(4), first, count, parameters...);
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
  check_vectors<TestType, Triangular<float>>("the most reals", -1.0F, mixture<float>({-1, 0, 2}),
                                             mixture<float>({2, 7}, 2));
}

TEMPLATE_LIST_TEST_CASE("neighbours may need different methods", "", Spaces) {
  check_vectors<TestType, Gamma<float>>("gamma", mixture<float>({0, 0.01F, 0.7F, 1, 2.5F, 1e4F}),
                                        0.5F);
  check_vectors<TestType, Beta<double>>("beta", mixture<double>({0, 1e-30, 0.5, 2, 40}),
                                        mixture<double>({3e-30, 0.3, 1, 5}, 2));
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
          TestType(), x.data(), detail::plan_fill(&dimension, 1), Streams(4), parameters, 100);
      CHECK(holds(x, own_elements<Normal<float>>(Streams(4), first, count, -1.0F, sigmas)));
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
  const auto counts = own_elements<Poisson<int>>(Streams(4), 0, longest, start);
  const std::vector<float> shapes(counts.begin(), counts.end());
  const auto gammas = own_elements<Gamma<float>>(Streams(5), 0, longest, shapes);
  const auto normals = own_elements<Normal<float>>(Streams(6), 0, longest, gammas, gammas);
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
  CHECK(holds(out, own_elements<Normal<double>>(source.at(0), 0, 33, means)));
  krng::fill(out, law);
  CHECK(holds(out, own_elements<Normal<double>>(source.at(1), 0, 33, means)));
  const Kokkos::View<double*, TestType> empty;
  krng::fill(empty, source, per_element<Normal<double>>(empty));
  CHECK(source.step() == 3);
}

}  // namespace
}  // namespace krng::test
