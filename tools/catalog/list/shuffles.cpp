// The digests of shuffles, permutations and samples.
//
// The matrices have five columns, and hold their own row-major indices.
//
// - `random_permutation/short`, `long`: a permutation of 1000, or of 70001
// - `shuffle/column`: column 1 of 70001 rows
// - `shuffle/left_rows`, `right_rows`: 4096 rows, in each layout
// - `sample_without_replacement/dense`, `sparse`: 4096 indices of 5000, or of 10^12
// - `sample_without_replacement/rows`: 4096 rows of 70001
#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/shuffle.hpp>

#include "../buffer.hpp"
#include "../recipe.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

constexpr int row_width = 5;

template <class Space>
Words permutation(const Streams& streams, std::int64_t length) {
  const ViewIn<Space, std::int64_t*> order("krng::catalog", length);
  random_permutation(Space(), order, streams);
  return row_major(order);
}

template <class Space>
Words sample(const Streams& streams, std::uint64_t population) {
  const ViewIn<Space, std::int64_t*> indices("krng::catalog", item_count);
  sample_without_replacement(Space(), indices, population, streams);
  return row_major(indices);
}

/// A matrix whose elements are their own row-major indices.
template <class Space, class Layout>
ViewIn<Space, int**, Layout> numbered_rows(int count) {
  const ViewIn<Space, int**, Layout> rows("krng::catalog", count, row_width);
  launch<Space>(rows.size(), KOKKOS_LAMBDA(int j) { rows(j / row_width, j % row_width) = j; });
  return rows;
}

template <class Space, class Layout>
Words shuffle_rows(const Streams& streams) {
  const auto rows = numbered_rows<Space, Layout>(item_count);
  shuffle(Space(), rows, streams);
  return row_major(rows);
}

template <class Space>
Words shuffle_column(const Streams& streams) {
  const auto rows = numbered_rows<Space, Kokkos::LayoutRight>(fill_length);
  const auto column = Kokkos::subview(rows, Kokkos::ALL, 1);
  shuffle(Space(), column, streams);
  return row_major(column);
}

template <class Space>
Words sample_rows(const Streams& streams) {
  const auto population = numbered_rows<Space, Kokkos::LayoutRight>(fill_length);
  const auto rows = numbered_rows<Space, Kokkos::LayoutLeft>(item_count);
  sample_without_replacement(Space(), rows, population, streams);
  return row_major(rows);
}

}  // namespace

KRNG_CATALOG_SECTION(add_shuffles) {
  append(backend.calls, {{"random_permutation", "short", permutation<Space>, 1000},
                         {"random_permutation", "long", permutation<Space>, fill_length},
                         {"shuffle", "column", shuffle_column<Space>},
                         {"shuffle", "left_rows", shuffle_rows<Space, Kokkos::LayoutLeft>},
                         {"shuffle", "right_rows", shuffle_rows<Space, Kokkos::LayoutRight>},
                         {"sample_without_replacement", "dense", sample<Space>, 5000},
                         {"sample_without_replacement", "sparse", sample<Space>, 1'000'000'000'000},
                         {"sample_without_replacement", "rows", sample_rows<Space>}});
}

}  // namespace krng::catalog
