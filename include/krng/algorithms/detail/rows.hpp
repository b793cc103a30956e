// A View of any rank and layout as a list of rows, view(i, ...), and the kernels that move them.
#ifndef KRNG_ALGORITHMS_DETAIL_ROWS_HPP
#define KRNG_ALGORITHMS_DETAIL_ROWS_HPP

#include <Kokkos_Core.hpp>
#include <array>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/strided_rows.hpp>
#include <krng/base/detail/require.hpp>

namespace krng::detail {

template <class ExecutionSpace, class Functor>
void for_each_index(const char* label, const ExecutionSpace& exec, std::int64_t count,
                    const Functor& functor) {
  using Policy = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>>;
  Kokkos::parallel_for(label, Policy(exec, 0, count), functor);
}

template <class View>
Rows<typename View::value_type, View::rank()> rows_of(const View& view) {
  static_assert(View::rank() >= 1, "krng: a View of rank 0 has no rows to shuffle or sample");
  static_assert(has_strides<View>,
                "krng: the layout must be LayoutLeft, LayoutRight or LayoutStride");
  std::array<std::int64_t, View::rank() + 1> strides{};
  view.stride(strides.data());
  Rows<typename View::value_type, View::rank()> rows{view.data(), {}, {}};
  for (std::size_t d = 0; d < View::rank(); ++d) {
    rows.extents[d] = static_cast<std::int64_t>(view.extent(d));
    rows.strides[d] = strides[d];
  }
  return rows;
}

template <class ExecutionSpace, class View>
auto checked_rows(const View& view, const char* if_not_allocated) {
  static_assert(
      Kokkos::SpaceAccessibility<ExecutionSpace, typename View::memory_space>::accessible,
      "krng: the execution space cannot access the memory of a View that the call is given");
  const auto rows = rows_of(view);
  require(rows.count() * rows.width() == 0 || rows.data != nullptr, if_not_allocated);
  return rows;
}

template <class To, class From, std::size_t Rank>
struct CopyRows {
  Rows<To, Rank> to;
  Rows<From, Rank> from;
  const std::int64_t* order;

  KOKKOS_FUNCTION void operator()(std::int64_t element) const {
    const std::int64_t row = element / to.width();
    const std::int64_t column = element % to.width();
    to(row, column) = from(order != nullptr ? order[row] : row, column);
  }
};

/// Copies row order[i] of `from` to row i of `to`, or row i if there is no order. Each thread
/// copies one element, so that even a few long rows use the whole device.
template <class ExecutionSpace, class To, class From, std::size_t Rank>
void copy_rows(const ExecutionSpace& exec, const Rows<To, Rank>& to, const Rows<From, Rank>& from,
               const std::int64_t* order = nullptr) {
  for_each_index("krng::copy_rows", exec, to.count() * to.width(),
                 CopyRows<To, From, Rank>{to, from, order});
}

}  // namespace krng::detail

#endif
