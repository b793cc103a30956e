// The SIMD kernels of the samplers: that they are used, and their rare paths. The digests check
// their ordinary values.
#include <catalog/entry.hpp>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <krng/algorithms/detail/batch_draw.hpp>
#include <krng/distributions.hpp>
#include <memory>
#include <vector>

#include "fill_reference.hpp"
#include "support/spaces.hpp"

namespace krng::test {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
constexpr int count = detail::BatchRequest::most_items;
const Streams family = Streams::from_bits(1, 2);

std::vector<SimdPath> wide_paths() {
  std::vector<SimdPath> paths;
  for (const SimdPath path : simd_paths) {
    if (path != SimdPath::portable && is_available(path)) paths.push_back(path);
  }
  if (paths.empty()) SKIP("this processor has no SIMD path");
  return paths;
}

detail::BlockList fill_blocks(std::uint64_t first = 0) {
  return {family.key(), family.mask(), first,  first_block(detail::Domain::fill),
          nullptr,      nullptr,       nullptr};
}

/// How many items of a full batch the kernel leaves to be drawn one at a time.
template <class Distribution>
int left_over(SimdPath path, const Distribution& distribution, std::uint64_t first = 0) {
  const auto kernel = detail::kernel_of<Distribution>(path);
  REQUIRE(kernel != nullptr);
  std::vector<detail::ScalarOf<Distribution>> out(std::size_t{count} * detail::most_components);
  std::vector<std::uint16_t> unfinished(count);
  const int scalars = detail::values_per_block<Distribution> * detail::components_of<Distribution>;
  const auto sampler = detail::sampler_of(distribution);
  return kernel(&sampler, {fill_blocks(first), count, nullptr, out.data(), sizeof(out[0]), scalars,
                           0, nullptr, 0, unfinished.data()});
}

template <class Distribution>
void check_values(SimdPath path, const Distribution& distribution, std::uint64_t first = 0) {
  using T = detail::ResultOf<Distribution, Generator>;
  constexpr int per_block = detail::values_per_block<Distribution>;
  const auto values = std::make_unique<T[]>(std::size_t{count} * per_block);
  detail::draw_groups(detail::kernel_of<Distribution>(path), distribution, fill_blocks(first),
                      count, values.get());
  int wrong = 0;
  for (int j = 0; j < count * per_block; ++j) {
    wrong += values[j] == element(distribution, family, first * per_block + j) ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("every listed distribution has a kernel, which finishes nearly every item") {
  for (const SimdPath path : wide_paths()) {
    catalog::for_each_in(
        detail::list::common, [&](const catalog::Description& description, const auto& make) {
          for (const char* arguments : description.cases) {
            INFO(name(path) << ": " << description.label(arguments));
            CHECK(left_over(path, catalog::make_distribution(description, make, arguments)) <
                  count / 10);
          }
        });
    CHECK(left_over(path, Geometric<int>{0.2}) == 0);
    CHECK(left_over(path, Discrete<int, Host>{1, 2, 3}) == 0);
    CHECK(left_over(path, PiecewiseLinear<float, Host>({0, 1, 3}, {1, 2, 0})) < 2);
    CHECK(left_over(path, PiecewiseLinear<double, Host>({0, 1, 3}, {1, 2, 0})) == 0);
    CHECK(left_over(path, Uniform<Kokkos::complex<float>>{}) == 0);
    CHECK(left_over(path, Uniform<Kokkos::complex<double>>{}) == 0);
    CHECK(left_over(path, Uniform<Kokkos::Experimental::half_t>{}) == 0);
  }
}

TEST_CASE("an item that is set aside gets the value of the rare path") {
  std::uint64_t far = 0;  // a block whose first 64-bit word is in the inversion's far tail
  while (family.impl_engine(detail::Domain::fill, far).words<2>()[1] >> 16 != 0) ++far;
  const std::uint32_t word = family.impl_engine(detail::Domain::fill, 5)();

  for (const SimdPath path : wide_paths()) {
    INFO(name(path));
    const auto check = [path](const auto& distribution, std::uint64_t first) {
      CHECK(left_over(path, distribution, first) > 0);
      check_values(path, distribution, first);
    };
    check(Poisson<>{3}, far);
    check(Binomial<short>{40, 0.8}, far);
    check(Bernoulli{std::ldexp(word + 0x1p-20, -32)}, 0);
    check(Bernoulli{std::ldexp(word + (1 - 0x1p-20), -32)}, 0);
    check(PiecewiseLinear<float, Host>({1, 1.000001}, {1, 1}), 0);  // values round to the end
  }
}

TEST_CASE("lanes that nearly all disagree still get their own values") {
  Kokkos::Array<double, detail::most_components> weights{};
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = 0.5 + 0.1 * static_cast<double>(i);
  for (const SimdPath path : wide_paths()) {
    INFO(name(path));
    check_values(path, UniformInt<std::uint32_t>{0, 1U << 31});  // half of the words are rejected
    check_values(path, TruncatedNormal<float>{0, 1, 0, 9});
    check_values(path, NegativeBinomial<>{0.7, 0.02});
    check_values(path, Dirichlet<double, detail::most_components>(weights));
    check_values(path, Multinomial<int, detail::most_components>(600, weights));
  }
}

TEST_CASE("lanes that are thrown away raise no floating-point exception") {
  for (const SimdPath path : wide_paths()) {
    INFO(name(path));
    std::feclearexcept(FE_ALL_EXCEPT);
    left_over(path, StudentT<float>{0.26F});
    left_over(path, Gamma<float>{1});
    left_over(path, Binomial<>{64, 0.5});
    CHECK(std::fetestexcept(FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO) == 0);
  }
}

}  // namespace
}  // namespace krng::test
