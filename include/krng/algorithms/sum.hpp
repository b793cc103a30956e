/// @file
/// `reproducible_sum` adds up a View, with the same bits on every backend.
#ifndef KRNG_ALGORITHMS_SUM_HPP
#define KRNG_ALGORITHMS_SUM_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/digests/word_lines.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/sums/reproducible_sum.hpp>

namespace krng {
namespace detail {

/// A View's elements as lines, in the order of memory.
template <class View>
WordLines lines_in_any_order(const View& view) {
  constexpr int size = sizeof(typename View::value_type);
  constexpr int rank = View::rank();
  WordArray array{reinterpret_cast<const unsigned char*>(view.data()), size, nullptr, rank + 1, {}};
  std::int64_t strides[WordArray::most_axes] = {};  // View::stride also writes the span
  view.stride(strides);
  for (int d = 0; d != rank; ++d)
    array.axes[d] = {static_cast<std::int64_t>(view.extent(d)), strides[d] * size, 0};
  const auto by_stride = [](const WordAxis& a, const WordAxis& b) { return a.stride < b.stride; };
  WordAxis* const end = array.axes + rank;
  for (WordAxis* a = array.axes; a != end; ++a)
    std::iter_swap(a, std::max_element(a, end, by_stride));
  array.axes[rank] = {1, size, 0};
  std::uint64_t place = 0;
  return plan_lines(array, false, place);
}

/// Cuts the lines into pieces, and adds one batch of a piece. On a CPU, a batch is the whole piece.
/// On a GPU, up to 32 neighbouring threads take turns at a piece's elements.
template <class T, bool on_host>
class AddBatch {
  static constexpr int most_lane_bits = 5;
  static constexpr int batch = on_host ? 512 : 128 / sizeof(T);

 public:
  explicit AddBatch(const WordLines& lines)
      : lines_(lines), kernel_(on_host ? term_kernel<T>(simd_path()) : nullptr) {
    while (!on_host && lane_bits_ < most_lane_bits && batch << lane_bits_ < lines.along.extent)
      ++lane_bits_;
  }

  [[nodiscard]] std::int64_t items() const {
    const int length = batch << lane_bits_;
    return (lines_.along.extent + length - 1) / length * lines_.count << lane_bits_;
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::int64_t item, ReproducibleSum<T>& sum) const {
    // Neighbouring lines may share their cache lines, so they come one after the other.
    const std::int64_t group = item >> lane_bits_;
    const std::int64_t piece = lines_.count == 1 ? group : group / lines_.count;
    const std::int64_t first = (piece * batch << lane_bits_) + item - (group << lane_bits_);
    const std::int64_t left = ((lines_.along.extent - first - 1) >> lane_bits_) + 1;
    const int count = left < batch ? static_cast<int>(left) : batch;
    if (count <= 0) return;
    const auto* const terms = reinterpret_cast<const T*>(
        lines_.start_of(group - piece * lines_.count).data + first * lines_.along.stride);
    const std::int64_t stride = lines_.along.stride / std::int64_t{sizeof(T)} << lane_bits_;

    if (const TermBatch<T> totals = split(terms, stride, count, sum.impl_limit());
        totals.limit != 0) {
      sum.impl_add(totals, count);
    } else {
      KRNG_DO_NOT_UNROLL
      for (int k = 0; k < count; ++k) sum += terms[k * stride];
    }
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION TermBatch<T> split(const T* terms, std::int64_t stride, int count,
                                                 std::uint32_t limit) const {
    if constexpr (on_host) {
      TermBatch<T> totals;
      KOKKOS_IF_ON_HOST((totals = kernel_(terms, stride, count, limit);))
      return totals;
    } else {
      // All the loads start before the first is needed, and the usual ones have constant offsets.
      T values[batch];
      if (count == batch && stride == 1 << most_lane_bits) {
        KRNG_UNROLL
        for (int k = 0; k < batch; ++k) values[k] = terms[k << most_lane_bits];
      } else {
        KRNG_UNROLL
        for (int k = 0; k < batch; ++k) values[k] = k < count ? terms[k * stride] : 0;
      }
      return split_terms<Real<double>>(values, 1, batch, limit);
    }
  }

  WordLines lines_;
  TermKernel<T> kernel_;
  int lane_bits_ = 0;  // 2^lane_bits_ threads share a piece
};

/// The unit tests run a GPU's kernel on a CPU too.
template <bool on_host, class ExecutionSpace, class View>
auto sum_of_view(const ExecutionSpace& exec, const View& view) {
  using T = typename View::non_const_value_type;
  const AddBatch<T, on_host> add(lines_in_any_order(view));
  require(add.items() == 0 || view.data() != nullptr,
          "krng::reproducible_sum: the View is not allocated");
  using Policy = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::int64_t>,
                                     Kokkos::LaunchBounds<most_block_threads>>;
  ReproducibleSum<T> sum;
  Kokkos::parallel_reduce("krng::reproducible_sum", Policy(exec, 0, add.items()), add, sum);
  return sum;
}

}  // namespace detail

/// Returns the `ReproducibleSum` of all the elements of a View.
///
/// Its `value()` has the same bits as that of any other `ReproducibleSum` of those terms, on every
/// backend and for every layout. The call is faster than a reduction that adds them one at a time.
/// You can add further terms or sums to the result, or pass it to `all_reduce`.
///
/// @requires The View holds `float` or `double`, has any rank, and is in `LayoutLeft`,
/// `LayoutRight` or `LayoutStride`. `exec` can access it.
/// @cost It is one reduction on `exec`, and waits for the result.
/// @fails It throws `std::invalid_argument` if the View is not allocated.
///
/// ```cpp
/// const Kokkos::View<double* [2]> energy("energy", 500);
/// Kokkos::deep_copy(energy, 0.1);
/// assert(krng::reproducible_sum(energy).value() == 100);
/// ```
template <class ExecutionSpace, class View, detail::IfExecutionSpace<ExecutionSpace> = 0>
[[nodiscard]] ReproducibleSum<typename View::non_const_value_type> reproducible_sum(
    const ExecutionSpace& exec, const View& view) {
  static_assert(
      Kokkos::is_view_v<View> && detail::has_strides<View>,
      "krng::reproducible_sum: it takes a View in LayoutLeft, LayoutRight or LayoutStride");
  static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, typename View::memory_space>::accessible,
                "krng::reproducible_sum: the execution space cannot access the View");
  const detail::Region region("krng::reproducible_sum");
  return detail::sum_of_view<detail::runs_on_host<ExecutionSpace>>(exec, view);
}

/// The same, on the default instance of the View's execution space. It first waits for all
/// outstanding work, as `Kokkos::deep_copy` without an instance does.
template <class View>
[[nodiscard]] ReproducibleSum<typename View::non_const_value_type> reproducible_sum(
    const View& view) {
  Kokkos::fence("krng::reproducible_sum");
  return krng::reproducible_sum(typename View::execution_space(), view);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
