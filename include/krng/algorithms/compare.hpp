/// @file
/// `compare` tells whether two Views hold the same bits, and if not, how far apart they are. It is
/// meant for tests that check one backend, layout or decomposition against another.
#ifndef KRNG_ALGORITHMS_COMPARE_HPP
#define KRNG_ALGORITHMS_COMPARE_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <krng/algorithms/comparison.hpp>
#include <krng/algorithms/detail/row_major_reader.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace krng {
namespace detail {

template <class View>
using ReaderOf = RowMajorReader<typename View::non_const_value_type, typename View::memory_space>;

/// Returns each id with its row, in the order of the ids.
template <class Ids, class View>
auto sorted_ids(const Ids& ids, const View& view) {
  using Id = typename Ids::non_const_value_type;
  static_assert(std::is_integral_v<Id> && Ids::rank() == 1,
                "krng::compare: the ids must be integers in Views of rank 1, after both the Views "
                "of values");
  require(view.rank() > 0 && ids.extent(0) == view.extent(0),
          "krng::compare: a View must have one id for each row", ids.extent(0));
  std::vector<std::pair<Id, std::uint64_t>> sorted(ids.extent(0));
  ReaderOf<Ids> reader(ids);
  const unsigned char* const bytes = sorted.empty() ? nullptr : reader.read(0, sorted.size());
  for (std::size_t row = 0; row < sorted.size(); ++row) {
    std::memcpy(&sorted[row].first, bytes + row * sizeof(Id), sizeof(Id));
    sorted[row].second = row;
  }
  std::sort(sorted.begin(), sorted.end());
  const auto twice =
      std::adjacent_find(sorted.begin(), sorted.end(),
                         [](const auto& x, const auto& y) { return x.first == y.first; });
  if (twice != sorted.end()) {
    throw std::invalid_argument("krng::compare: two rows have the id " +
                                std::to_string(twice->first));
  }
  return sorted;
}

/// For each row of the first View, the second's row with the same id.
template <class Sorted>
std::vector<std::uint64_t> matching_rows(const Sorted& a, const Sorted& b) {
  const auto [x, y] =
      std::mismatch(a.begin(), a.end(), b.begin(), b.end(),
                    [](const auto& p, const auto& q) { return p.first == q.first; });
  if (x != a.end() || y != b.end()) {
    const bool is_in_a = y == b.end() || (x != a.end() && x->first < y->first);
    throw std::invalid_argument(std::string("krng::compare: only the ") +
                                (is_in_a ? "first" : "second") + " View has the id " +
                                std::to_string((is_in_a ? x : y)->first));
  }
  std::vector<std::uint64_t> rows(a.size());
  for (std::size_t k = 0; k < a.size(); ++k) rows[a[k].second] = b[k].second;
  return rows;
}

template <class T, class MemoryA, class U, class MemoryB>
Comparison compare_read(RowMajorReader<T, MemoryA>& a, RowMajorReader<U, MemoryB>& b) {
  static_assert(std::is_same_v<T, U>, "krng::compare: the Views must have the same element type");
  constexpr ElementFormat format = FormatOf<T>::value;
  constexpr std::uint64_t chunk = (std::uint64_t{1} << 22) / sizeof(T) + 1;
  if (a.extents() != b.extents()) {
    throw std::invalid_argument("krng::compare: the extents differ: " + a.extents() + " and " +
                                b.extents());
  }
  Comparison result;
  result.has_distance = format.has_distance;
  if constexpr (std::is_same_v<T, U> && std::is_same_v<MemoryA, MemoryB>) {
    if (a.has_bytes_of(b)) {
      result.size = a.size();
      return result;
    }
  }
  for (std::uint64_t first = 0; first < a.size(); first += chunk) {
    const std::size_t count = std::min(a.size() - first, chunk);
    tally(result, format, a.read(first, count), b.read(first, count), count,
          [first](std::size_t k) { return first + k; });
  }
  return result;
}

}  // namespace detail

/// Compares two Views bit for bit, and returns a Comparison that says how they differ.
///
/// Elements are matched by their indices, so the layouts and the memory spaces may differ.
///
/// @requires `a` and `b` are Views or DynRankViews of one element type, in `LayoutLeft`,
/// `LayoutRight` or `LayoutStride`. The elements are integers, reals of up to 64 bits, `Exact`s, a
/// `Kokkos::complex` or `Kokkos::Array` of those, or structs that `digest` takes. A struct's
/// padding is not compared.
/// @cost It first waits for all outstanding work, as `Kokkos::deep_copy` without an instance does.
/// Two equal Views in one memory space then take one kernel. Any others are copied to the host, 4
/// MiB at a time, through buffers that it allocates.
/// @fails It throws `std::invalid_argument` if the ranks or the extents differ, or if a View is not
/// allocated.
///
/// ```cpp
/// const Kokkos::View<double**, Kokkos::LayoutLeft> left("left", 30, 20);
/// const Kokkos::View<double**, Kokkos::LayoutRight> right("right", 30, 20);
/// krng::fill(left, krng::Streams(42), krng::Normal<double>{});
/// krng::fill(right, krng::Streams(42), krng::Normal<double>{});
/// assert(krng::compare(left, right).equal());
/// ```
template <class ViewA, class ViewB>
[[nodiscard]] Comparison compare(const ViewA& a, const ViewB& b) {
  const detail::Region region("krng::compare");
  detail::ReaderOf<ViewA> from_a(a);
  detail::ReaderOf<ViewB> from_b(b);
  Kokkos::fence("krng::compare");
  return detail::compare_read(from_a, from_b);
}

/// The same for rows that lie in different orders, such as the particles of two runs. It compares
/// each row of `a` with the row of `b` that has the same id. `first` is then an index into `a`.
///
/// @requires The ids are integers of one type, in Views of rank 1 with an element for each row.
/// @cost It also sorts both lists of ids on the host.
/// @fails It also throws `std::invalid_argument`, with the id, if one occurs twice or on one side
/// only.
///
/// ```cpp
/// const Kokkos::View<int*> ids("ids", 100);
/// const Kokkos::View<int*> other_ids("other ids", 100);
/// krng::random_permutation(ids, krng::Streams(1));
/// krng::random_permutation(other_ids, krng::Streams(2));
/// assert(!krng::compare(ids, other_ids).equal());
/// assert(krng::compare(ids, other_ids, ids, other_ids).equal());
/// ```
template <class ViewA, class ViewB, class IdsA, class IdsB>
[[nodiscard]] Comparison compare(const ViewA& a, const ViewB& b, const IdsA& ids_of_a,
                                 const IdsB& ids_of_b) {
  const detail::Region region("krng::compare");
  detail::ReaderOf<ViewA> from_a(a);
  detail::ReaderOf<ViewB> from_b(b);
  Kokkos::fence("krng::compare");
  from_b.reorder(
      detail::matching_rows(detail::sorted_ids(ids_of_a, a), detail::sorted_ids(ids_of_b, b)));
  return detail::compare_read(from_a, from_b);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
