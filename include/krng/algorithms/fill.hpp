/// @file
/// `fill` writes random values into a View, or into one part of a larger array.
#ifndef KRNG_ALGORITHMS_FILL_HPP
#define KRNG_ALGORITHMS_FILL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <krng/algorithms/detail/fills/compiled.hpp>
#include <krng/algorithms/detail/fills/device.hpp>
#include <krng/algorithms/detail/fills/element_type.hpp>
#include <krng/algorithms/detail/fills/elements_device.hpp>
#include <krng/algorithms/detail/fills/host.hpp>
#include <krng/algorithms/detail/fills/host_driver.hpp>
#include <krng/algorithms/detail/fills/views.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/algorithms/per_element.hpp>
#include <krng/algorithms/window.hpp>
#include <krng/base/detail/region.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/source.hpp>
#include <type_traits>
#include <utility>

namespace krng {
namespace detail {

template <class T, class Value>
using CastTo = decltype(static_cast<T>(std::declval<const Value&>()));

template <class ExecutionSpace, class View, class Distribution>
constexpr void check_fill_types() {
  using T = typename View::value_type;
  using Result = ResultOf<Distribution, Generator>;
  static_assert(!std::is_const_v<T>, "krng::fill: the View's elements are const");
  static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, typename View::memory_space>::accessible,
                "krng::fill: the execution space cannot access the View's memory");
  static_assert(!rounds_reals<Result, T>(),
                "krng::fill: storing in this View would round the values, and could turn one below "
                "1 into 1; give the distribution the View's element type");
  static_assert(
      Kokkos::is_detected_v<CastTo, T, Result>,
      "krng::fill: the values do not convert to the View's element type; an Array needs a "
      "View of the same Array");
}

template <class ExecutionSpace, class View, class Distribution>
void fill_shape(const ExecutionSpace& exec, const View& view, const FillShape& shape,
                const StepArgument& from, const Distribution& distribution) {
  check_fill_types<ExecutionSpace, View, Distribution>();
  const FillPlan plan = plan_shape(shape);
  const Region region("krng::fill");
  if (plan.empty) {
    from.take();
    return;
  }
  check_table<ExecutionSpace>(distribution);
  check_reach_on_host<typename View::value_type>(distribution);
  if constexpr (runs_on_host<ExecutionSpace>) {
    fill_on_host(HostThreads<ExecutionSpace>{exec}, view.data(), plan, from, distribution);
  } else if constexpr (has_compiled_fill<ExecutionSpace, typename View::value_type, Distribution>) {
    compiled_fill(exec, view.data(), plan, from.take(), distribution);
  } else {
    fill_on_device(exec, view.data(), plan, from.take(), distribution);
  }
}

template <class ExecutionSpace, class View, class Distribution, class... Given>
void fill_shape(const ExecutionSpace& exec, const View& view, FillShape shape,
                const StepArgument& from, const PerElement<Distribution, Given...>& given) {
  check_fill_types<ExecutionSpace, View, Distribution>();
  const auto parameters =
      bind_parameters<ExecutionSpace>(shape, given.parameters, std::index_sequence_for<Given...>());
  const FillPlan plan = plan_shape(shape);
  const Region region("krng::fill");
  if (plan.empty) {
    from.take();
  } else if constexpr (runs_on_host<ExecutionSpace>) {
    fill_elements_on_host<Distribution>(HostThreads<ExecutionSpace>{exec}, view.data(), plan, from,
                                        parameters);
  } else {
    fill_elements_on_device<Distribution>(exec, view.data(), plan, from.take(), parameters);
  }
}

template <class T>
inline constexpr bool is_distribution = std::is_invocable_v<const T&, Generator&>;
template <class Distribution, class... Given>
inline constexpr bool is_distribution<PerElement<Distribution, Given...>> = true;

template <class... Ts>
inline constexpr bool is_window = false;
template <std::size_t Rank>
inline constexpr bool is_window<Window<Rank>> = true;

/// Whether T is a sequence of points, which has its own overloads in fill_points.hpp.
template <class T>
inline constexpr bool is_points = false;

template <class ExecutionSpace, class View, class From, class Distribution = std::nullptr_t,
          class... Rest>
void fill_from(const ExecutionSpace& exec, const View& view, const From& from,
               const Distribution& distribution = {}, const Rest&... window) {
  if constexpr (!is_distribution<Distribution>) {
    static_assert(never<Distribution>,
                  "krng::fill: the call needs a distribution, such as krng::Uniform<double>{0, 1}, "
                  "after the View and the source");
  } else if constexpr (sizeof...(Rest) > 0 && !is_window<Rest...>) {
    static_assert(never<Rest...>, "krng::fill: only a Window can follow the distribution");
  } else if constexpr (is_window<Rest...> && std::is_convertible_v<const From&, const Source&>) {
    static_assert(never<From>,
                  "krng::fill: a Window needs Streams, because all tiles must share one step; call "
                  "source.next() once and pass the result");
  } else {
    const StepArgument& step = from;
    // The type does not tell what a pair of braces held.
    require(!is_window<Rest...> || !step.is_source(), "krng::fill: a Window needs Streams");
    detail::fill_shape(exec, view, detail::shape_of(view, window...), step, distribution);
  }
}

}  // namespace detail

/// Fills a View with values of a distribution.
///
/// The call is `fill([exec,] view, [from,] distribution [, window])`.
///
/// - `exec` is the execution-space instance on which the call is asynchronous. It defaults to the
///   default instance of the View's execution space.
/// - `from` is a Streams or a Source, and the default source if you leave it out. A source takes
///   one step, even if the View is empty. The same Streams gives the same values again.
/// - `distribution` is one of krng's, one of your own, or a `per_element(...)`.
/// - `window` is a Window, which makes the View a part of a larger array: it gets the values that
///   one fill of that array would put at the window's place. It needs a Streams, and does not
///   compile with a Source, because all parts of the array must share one step. Call
///   `source.next()` once, and pass the result to the fill of each part.
///
/// An element's value depends on its row-major index, and not on the layout or the backend. So a
/// short vector gets the first values of a longer one. docs/specification.md defines the values.
///
/// `fill` stores every value unchanged, or refuses the call. That limits the element type, where a
/// complex type counts as the type of its parts and an enumeration as its integer type:
///
/// - Real values need the same real type or a wider one, and a `Kokkos::Array` needs the same
///   array. Anything else does not compile.
/// - Integer values need a type that holds every integer in the distribution's range. A `float`
///   holds them up to 2^24, a `double` up to 2^53, a `half_t` up to 2048 and a `bhalf_t` up to 256.
///   So `Poisson<std::int64_t>{4}` can fill a View of `uint8_t`, and `Poisson<int>{200}` cannot. An
///   empty View is never refused for this.
/// - The range of a distribution of your own is from its `min()` to its `max()`, if it has them and
///   they are not just its type's limits. Each of its integers is also checked as it is stored.
///   krng cannot check a conversion to or from a class of your own.
///
/// @requires `view` is a View or DynRankView of any rank, in `LayoutLeft`, `LayoutRight` or
/// `LayoutStride`. Its elements are writable, and `exec` can access them.
/// @cost It allocates nothing and does not fence. A CPU computes the values of krng's distributions
/// by SIMD. If they are too few to share among threads, the calling thread does so with no kernel,
/// as in a small `Kokkos::deep_copy`.
/// @fails It throws `std::invalid_argument` if the View is not allocated, if the window does not
/// fit its array, or if the distribution's table is empty or in memory that `exec` cannot access.
/// It does the same, naming the type and the value, if the element type cannot hold the
/// distribution's range. A call that throws writes nothing and takes no step. If an integer from a
/// distribution of your own does not fit, the kernel ends the program with a message.
///
/// ```cpp
/// const Kokkos::View<double**> noise("noise", 100, 50);
/// const krng::Source rng(42);
/// krng::fill(noise, rng, krng::Normal<double>{0.0, 2.0});  // mean and standard deviation
/// krng::fill(noise, rng, krng::Uniform<double>{});         // new numbers, from the next step
/// assert(rng.step() == 2);
/// ```
template <class ExecutionSpace, class View, class First = detail::StepArgument, class... Rest,
          detail::IfExecutionSpace<ExecutionSpace> = 0, detail::IfKindOfView<View> = 0,
          std::enable_if_t<!detail::is_points<First>, int> = 0>
void fill(const ExecutionSpace& exec, const View& view, const First& first = default_source(),
          const Rest&... rest) {
  detail::with_source([&](const auto&... all) { detail::fill_from(exec, view, all...); }, first,
                      rest...);
}

/// Calls `fill` on the default instance of the View's execution space.
template <class View, class First = detail::StepArgument, class... Rest,
          detail::IfKindOfView<View> = 0, std::enable_if_t<!detail::is_points<First>, int> = 0>
void fill(const View& view, const First& first = default_source(), const Rest&... rest) {
  krng::fill(typename View::execution_space(), view, first, rest...);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
