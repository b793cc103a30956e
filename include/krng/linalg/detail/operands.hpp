// Checks and adapters for the Views that go to Kokkos Kernels.
#ifndef KRNG_LINALG_DETAIL_OPERANDS_HPP
#define KRNG_LINALG_DETAIL_OPERANDS_HPP

#include <Kokkos_Core.hpp>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/overlap.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/math/detail/real.hpp>
#include <type_traits>

namespace krng::detail {

template <class View>
inline constexpr bool is_layout_left =
    std::is_same_v<typename View::array_layout, Kokkos::LayoutLeft>;
template <class View>
inline constexpr bool is_layout_right =
    std::is_same_v<typename View::array_layout, Kokkos::LayoutRight>;

/// Whether two matrices can go to a vendor's gemm together.
template <class A, class B>
inline constexpr bool have_blas_layout =
    (is_layout_left<A> && is_layout_left<B>) || (is_layout_right<A> && is_layout_right<B>);

template <class ExecutionSpace, class... Views>
inline constexpr bool can_access =
    (Kokkos::SpaceAccessibility<ExecutionSpace, typename Views::memory_space>::accessible && ...);

/// The number of columns of a matrix, or 1 for a vector.
template <class View>
std::size_t columns_of([[maybe_unused]] const View& view) {
  if constexpr (View::rank() == 1) {
    return 1;
  } else {
    return view.extent(1);
  }
}

/// Whether both extents fit in an int, which is what Kokkos Kernels' dense routines count in.
template <class View>
bool fits_blas(const View& view) {
  return view.extent(0) <= INT_MAX && columns_of(view) <= INT_MAX;
}

/// Views a contiguous matrix's memory in the given layout. If that is not the matrix's own layout,
/// the result is its transpose. This is needed because Kokkos Kernels calls a vendor's gemm only if
/// all three operands have the same layout.
template <class Layout, class View>
Kokkos::View<typename View::const_value_type**, Layout, typename View::device_type> read_as(
    const View& matrix) {
  constexpr int first = std::is_same_v<Layout, typename View::array_layout> ? 0 : 1;
  return Kokkos::View<typename View::const_value_type**, Layout, typename View::device_type>(
      matrix.data(), matrix.extent(first), matrix.extent(1 - first));
}

template <class T>
T inverse_sqrt(std::int64_t n) {
  return (1 / sqrt(Real<T>(n))).value();
}

/// Checks the operands of y = S x, where S has elements of type T and the given shape.
template <class T, class ExecutionSpace, class X, class Y>
void check_sketch_operands(std::int64_t rows, std::int64_t columns, const X& x, const Y& y) {
  static_assert(Kokkos::is_view_v<X> && Kokkos::is_view_v<Y>,
                "krng::linalg: a sketch is applied to Views");
  static_assert(X::rank() == Y::rank() && (X::rank() == 1 || X::rank() == 2),
                "krng::linalg: a sketch's x and y must both be vectors or both be matrices");
  static_assert(std::is_same_v<typename X::non_const_value_type, T> &&
                    std::is_same_v<typename Y::value_type, T>,
                "krng::linalg: x and y must have the sketch's element type, and y not be const");
  static_assert(can_access<ExecutionSpace, X, Y>,
                "krng::linalg: the execution space cannot access the memory of x or y");
  require(x.extent(0) == static_cast<std::size_t>(columns),
          "krng::linalg: x must have as many rows as the sketch has columns", x.extent(0));
  require(y.extent(0) == static_cast<std::size_t>(rows),
          "krng::linalg: y must have as many rows as the sketch", y.extent(0));
  require(columns_of(x) == columns_of(y), "krng::linalg: y must have as many columns as x",
          columns_of(y));
  require(fits_blas(x), "krng::linalg: x has more than 2^31 - 1 columns", columns_of(x));
  require(!views_overlap(x, y),
          "krng::linalg: a sketch's x and y must not be the same memory, or overlap");
}

}  // namespace krng::detail

#endif
