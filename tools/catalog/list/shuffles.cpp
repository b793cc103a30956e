// The digests of shuffles, permutations and samples. docs/digests.md describes them.
#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/shuffle.hpp>
#include <vector>

#include "../buffer.hpp"
#include "../recipe.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

constexpr int row_width = 5;

template <class Space>
using Indices = Kokkos::View<std::int64_t*, typename Space::memory_space>;

template <class Space, std::int64_t length>
Words permutation(const Streams& streams) {
  const Buffer<Space> buffer(length * sizeof(std::int64_t));
  random_permutation(Space(), Indices<Space>(buffer.template as<std::int64_t>(), length), streams);
  return buffer.words();
}

template <class Space, std::uint64_t population>
Words sample(const Streams& streams) {
  const Buffer<Space> buffer(item_count * sizeof(std::int64_t));
  sample_without_replacement(
      Space(), Indices<Space>(buffer.template as<std::int64_t>(), item_count), population, streams);
  return buffer.words();
}

/// A matrix whose elements are their own row-major indices.
template <class Space, class Layout>
struct NumberedRows {
  explicit NumberedRows(int rows)
      : buffer(numbers(rows)), view(buffer.template as<int>(), rows, row_width) {}

  static std::vector<int> numbers(int rows) {
    std::vector<int> memory(static_cast<std::size_t>(rows) * row_width);
    const Kokkos::View<int**, Layout, Kokkos::HostSpace> on_host(memory.data(), rows, row_width);
    for (int j = 0; j < rows * row_width; ++j) on_host(j / row_width, j % row_width) = j;
    return memory;
  }

  Buffer<Space> buffer;
  Kokkos::View<int**, Layout, typename Space::memory_space> view;
};

template <class Space, class Layout>
Words shuffle_rows(const Streams& streams) {
  const NumberedRows<Space, Layout> rows(item_count);
  shuffle(Space(), rows.view, streams);
  return row_major(rows.buffer, rows.view);
}

template <class Space>
Words shuffle_column(const Streams& streams) {
  const NumberedRows<Space, Kokkos::LayoutRight> rows(fill_length);
  const auto column = Kokkos::subview(rows.view, Kokkos::ALL, 1);
  shuffle(Space(), column, streams);
  return row_major(rows.buffer, column);
}

template <class Space>
Words sample_rows(const Streams& streams) {
  const NumberedRows<Space, Kokkos::LayoutRight> population(fill_length);
  const NumberedRows<Space, Kokkos::LayoutLeft> chosen(item_count);
  sample_without_replacement(Space(), chosen.view, population.view, streams);
  return row_major(chosen.buffer, chosen.view);
}

template <class Space>
std::vector<Call> shuffle_calls() {
  return {{"random_permutation", "short", permutation<Space, 1000>},
          {"random_permutation", "long", permutation<Space, fill_length>},
          {"shuffle", "column", shuffle_column<Space>},
          {"shuffle", "left_rows", shuffle_rows<Space, Kokkos::LayoutLeft>},
          {"shuffle", "right_rows", shuffle_rows<Space, Kokkos::LayoutRight>},
          {"sample_without_replacement", "dense", sample<Space, 5000>},
          {"sample_without_replacement", "sparse", sample<Space, 1'000'000'000'000>},
          {"sample_without_replacement", "rows", sample_rows<Space>}};
}

}  // namespace

void add_shuffles(std::vector<Backend>& backends) {
  add_calls(backends, [](auto space) { return shuffle_calls<typename decltype(space)::type>(); });
}

}  // namespace krng::catalog
