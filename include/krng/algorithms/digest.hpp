/// @file
/// `digest` hashes Views where they live, so that two runs can be compared by one number.
#ifndef KRNG_ALGORITHMS_DIGEST_HPP
#define KRNG_ALGORITHMS_DIGEST_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/detail/digests/kernels.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/base/detail/require.hpp>
#include <tuple>
#include <type_traits>
#include <utility>

namespace krng {

/// The type of `any_order`.
struct AnyOrder {};

/// As the last argument of `digest`, it makes the order of the rows not matter.
inline constexpr AnyOrder any_order;

namespace detail {

template <class View>
using LinesOfView = LinesOf<typename View::non_const_value_type>;

template <class Space, class View>
void check_digested(const View& view) {
  static_assert(has_strides<View>,
                "krng::digest: the layout must be LayoutLeft, LayoutRight or LayoutStride");
  static_assert(Kokkos::SpaceAccessibility<Space, typename View::memory_space>::accessible,
                "krng::digest: the execution space cannot access a View");
  bool is_empty = false;  // size() is also 0 if static extents have no memory
  for (int d = 0; d < static_cast<int>(view.rank()); ++d)
    is_empty = is_empty || view.extent(d) == 0;
  require(is_empty || view.data() != nullptr, "krng::digest: a View is not allocated");
}

template <class Space, class... Views>
std::uint64_t digest_in_order(const Space& exec, const Views&... views) {
  (check_digested<Space>(views), ...);
  std::uint64_t place = 1;
  std::uint64_t total = 0;
  ((total +=
    views.size() == 0 ? 0 : sum_of_words(exec, LinesOfView<Views>(exec, views, false, place))),
   ...);
  return total;
}

template <class Space, class First, class... Rest>
std::uint64_t digest_of_rows(const Space& exec, const First& first, const Rest&... rest) {
  (check_digested<Space>(first), ..., check_digested<Space>(rest));
  require(((first.rank() > 0) && ... && (rest.rank() > 0)),
          "krng::digest: with any_order, a View needs an index for its rows");
  (require(rest.extent(0) == first.extent(0),
           "krng::digest: with any_order, each View must have as many rows as the first",
           rest.extent(0)),
   ...);
  const auto rows = static_cast<std::int64_t>(first.extent(0));
  std::uint64_t place = 1;
  // Braces, since their arguments are evaluated in order.
  std::tuple<LinesOfView<First>, LinesOfView<Rest>...> lines{
      LinesOfView<First>(exec, first, true, place), LinesOfView<Rest>(exec, rest, true, place)...};
  if (auto& only = std::get<0>(lines); join_single_words(only.lines, rows, place))
    return sum_of_words(exec, only);
  return std::apply(
      [&](const auto&... each) { return sum_of_joined_rows(exec, rows, place - 1, each...); },
      lines);
}

template <class Space, class Arguments, std::size_t... k>
std::uint64_t digest_without_last(const Space& exec, const Arguments& arguments,
                                  std::index_sequence<k...> /*views*/) {
  return digest_of_rows(exec, std::get<k>(arguments)...);
}

}  // namespace detail

/// Returns a 64-bit hash of the bits in one or more Views, which is the same on every backend and
/// for every layout.
///
/// It hashes the values in their row-major order, one View after the other. If the last argument is
/// `any_order`, the Views share their first index, and the order of their rows does not matter. The
/// digests of any parts of the rows, such as those of MPI ranks, then add up to that of the whole,
/// modulo 2^64. The padding of a struct is left out. docs/specification.md defines the hash, which
/// is not cryptographic.
///
/// @requires `exec` can access the Views, which are in `LayoutLeft`, `LayoutRight` or
/// `LayoutStride`. An element is a number, or a trivially copyable struct of numbers that has no
/// constructor or a `constexpr` one. Bit-fields, unions and `long double` members are not allowed.
/// Before GCC 11, a struct must be an aggregate with no padding.
/// @cost It is a reduction on `exec` for each View, or one for all with `any_order`, and waits for
/// the result.
/// @fails It throws `std::invalid_argument` if a View is not allocated, or with `any_order` if the
/// Views differ in their first extent or have none.
///
/// ```cpp
/// const Kokkos::View<double* [3]> v("v", 1000);
/// krng::fill(v, krng::Streams(42), krng::Normal<double>{});
/// const std::uint64_t in_order = krng::digest(v);
/// const std::uint64_t of_rows = krng::digest(v, krng::any_order);
/// krng::shuffle(v, krng::Streams(43));
/// assert(krng::digest(v) != in_order);
/// assert(krng::digest(v, krng::any_order) == of_rows);
/// ```
template <class ExecutionSpace, class View, class... Rest,
          detail::IfExecutionSpace<ExecutionSpace> = 0>
[[nodiscard]] std::uint64_t digest(const ExecutionSpace& exec, const View& view,
                                   const Rest&... rest) {
  constexpr int tags = (0 + ... + std::is_same_v<Rest, AnyOrder>);
  using Last = std::tuple_element_t<sizeof...(Rest), std::tuple<View, Rest...>>;
  const detail::Region region("krng::digest");
  if constexpr (std::is_same_v<View, AnyOrder> || tags != int{std::is_same_v<Last, AnyOrder>}) {
    static_assert(detail::never<View>, "krng::digest: any_order comes last, after the Views");
    return 0;
  } else if constexpr (tags == 0) {
    return detail::digest_in_order(exec, view, rest...);
  } else {
    return detail::digest_without_last(exec, std::tie(view, rest...),
                                       std::index_sequence_for<Rest...>());
  }
}

/// The same, on the default instance of the first View's execution space. It first waits for all
/// outstanding work, as `Kokkos::deep_copy` without an instance does.
template <class View, class... Rest, detail::IfNotExecutionSpace<View> = 0>
[[nodiscard]] std::uint64_t digest(const View& view, const Rest&... rest) {
  Kokkos::fence("krng::digest");
  if constexpr (std::is_same_v<View, AnyOrder>) {
    return krng::digest(Kokkos::DefaultExecutionSpace(), view, rest...);
  } else {
    return krng::digest(typename View::execution_space(), view, rest...);
  }
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
