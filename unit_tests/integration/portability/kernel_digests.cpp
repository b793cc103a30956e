// Recomputes the frozen digests by the SIMD kernels of the default path, without Kokkos' runtime,
// so that it can run under an emulator. Usage: kernel_digests DIGESTS_FILE PATH

#include <catalog/entry.hpp>
#include <cstdint>
#include <cstdio>
#include <krng/algorithms/detail/batch_draw.hpp>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "comparison.hpp"

namespace {

namespace catalog = krng::catalog;
namespace detail = krng::detail;
using krng::test::Comparison;

constexpr int batch = 1000;  // which is no whole number of vectors

void expect(bool ok, const std::string& what) {
  if (!ok) throw std::runtime_error(what);
}

detail::BlockList list_of(detail::Domain domain) {
  const krng::Streams streams(catalog::digest_seed);
  return {streams.key(), streams.mask(), catalog::digest_first_id, first_block(domain), nullptr,
          nullptr,       nullptr};
}

template <class Distribution>
void check_kernel(Comparison& comparison, const std::string& label,
                  const Distribution& distribution) {
  using T = detail::ResultOf<Distribution, krng::Generator>;
  using Scalar = detail::ScalarOf<Distribution>;
  constexpr int per_block = detail::values_per_block<Distribution>;
  const auto kernel = detail::kernel_of<Distribution>(krng::simd_path());
  expect(kernel != nullptr, label + " has no kernel");

  const auto values = std::make_unique<T[]>(catalog::fill_length + batch * per_block);
  for (int block = 0; block * per_block < catalog::fill_length; block += batch) {
    detail::draw_groups(kernel, distribution, list_of(detail::Domain::fill).from(block), batch,
                        &values[block * per_block]);
  }
  comparison.check(label + "/fill", values.get(), catalog::fill_length);

  // A pool's calls follow each other in one stream, so the lanes start at any word.
  if constexpr (per_block == 1) {
    constexpr int count = detail::BatchRequest::most_items;
    constexpr int scalars = detail::components_of<Distribution>;
    std::vector<Scalar> planes(count * scalars);
    for (int first = 0; first < catalog::item_count; first += count) {
      std::vector<std::uint32_t> positions(count);
      const detail::BatchRequest request{list_of(detail::Domain::pool).from(first),
                                         count,
                                         positions.data(),
                                         planes.data(),
                                         sizeof(Scalar),
                                         scalars,
                                         count,
                                         nullptr,
                                         0,
                                         nullptr};
      for (int call = 0; call < catalog::values_per_item; ++call) {
        detail::draw_batch<Scalar>(kernel, detail::sampler_of(distribution), request);
        for (int i = 0; i < count; ++i) {
          values[(first + i) * catalog::values_per_item + call] =
              detail::to_result(&distribution, &planes[i], count);
        }
      }
    }
    comparison.check(label + "/pool", values.get(), catalog::item_count * catalog::values_per_item);
  }
}

/// The kernels behind a look-ahead, with each kind of list, against one block at a time.
void check_blocks() {
  constexpr int count = 5 * detail::BlockKernels::group;
  std::vector<std::uint64_t> numbers(count);
  for (int k = 0; k < count; ++k) numbers[k] = k * 0x9E3779B97F4A7C15;
  const auto& kernels = detail::block_kernels(krng::simd_path());
  std::vector<std::uint32_t> words(count * detail::BlockKernels::long_row);
  const auto expect_block = [](krng::Philox4x32 engine, const std::uint32_t* block) {
    for (int i = 0; i < 4; ++i) expect(engine() == block[i], "a Philox block differs");
  };

  detail::BlockList list = list_of(detail::Domain::id);
  const auto check_list = [&] {
    for (const int row : {detail::BlockKernels::short_row, detail::BlockKernels::long_row}) {
      kernels.list(list, 0, count, words.data(), row);
      for (int k = 0; k < count; ++k) expect_block(detail::engine_at(list, k), &words[k * row]);
    }
  };
  check_list();
  for (const std::uint64_t** array : {&list.blocks, &list.ids, &list.keys}) {
    *array = numbers.data();
    check_list();
  }
  kernels.run(1, 2, UINT32_MAX - 5, count, words.data());
  for (int k = 0; k < count; ++k) {
    expect_block(krng::Philox4x32::at_block(1, 2, std::uint64_t{UINT32_MAX} - 5 + k),
                 &words[4 * k]);
  }
}

}  // namespace

int main(int argc, char* argv[]) try {
  expect(argc == 3, "usage: kernel_digests DIGESTS_FILE PATH");
  expect(std::string(argv[2]) == name(krng::simd_path()), "that is not the default path");
  check_blocks();
  Comparison comparison(argv[1]);
  catalog::for_each_in(detail::list::common,
                       [&](const catalog::Description& description, const auto& make) {
                         for (const char* arguments : description.cases) {
                           check_kernel(comparison, description.label(arguments),
                                        catalog::make_distribution(description, make, arguments));
                         }
                       });
  return comparison.report() ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
