/// @file
/// `by_id` and `carried` let `parallel_for` and `parallel_reduce` draw for particles that are
/// sorted or that migrate.
#ifndef KRNG_ALGORITHMS_PARTICLES_HPP
#define KRNG_ALGORITHMS_PARTICLES_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <krng/algorithms/detail/loops/launch.hpp>
#include <krng/algorithms/detail/loops/particles.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/source.hpp>
#include <type_traits>

namespace krng {

/// What `by_id` returns. It may be kept, and given to any number of loops.
template <class Ids>
class ById {
 public:
  using impl_loop_source = detail::LookedUp<ById, Ids>;

  /// Takes the arguments of `by_id`.
  ById(const detail::StepArgument& from, const Ids& ids) : from_(from), ids_(ids) {}

  [[nodiscard]] const Ids& impl_lookup() const { return ids_; }
  [[nodiscard]] detail::FromIds<Ids> impl_take() const { return {from_.take(), ids_}; }

 private:
  detail::StepArgument from_;
  Ids ids_;
};

/// Makes a loop's item `i` draw from `streams(ids(i))`, the stream of its particle's global id.
///
/// Pass the result to `krng::parallel_for` or `krng::parallel_reduce` in place of a source. `from`
/// is a Streams, or a Source, of which each loop takes one step. `ids` is a View of rank 1, or a
/// functor that takes the item's index and returns its id. A count runs on the View's own execution
/// space if the default one cannot access the View.
///
/// @requires The loop is over a count or a `RangePolicy`. The kernel can copy and call the functor,
/// and may call it several times for an item. A body may change its own item's id, which takes
/// effect in the next loop, but no other item's. Two items that have the same id get the same
/// numbers.
/// @cost A CPU computes blocks, or whole values with `draws<N>`, by SIMD, as it does for a loop by
/// index. That takes 4 KB more of a thread's stack.
/// @fails The loop throws `std::invalid_argument` before it launches, and takes no step, if its
/// range leaves the View. An id that is a real with a fraction ends the program with a message.
///
/// ```cpp
/// const Kokkos::View<std::int64_t*> tag("tag", 1000);
/// const Kokkos::View<double* [3]> force("force", 1000);
/// Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) { tag(i) = 5000 - i; });
/// const krng::Source rng(42);
/// krng::parallel_for(
///     "langevin", 1000, krng::by_id(rng, tag), krng::draws<3>(krng::Normal<double>{}),
///     KOKKOS_LAMBDA(std::int64_t i, const Kokkos::Array<double, 3>& z) {
///       for (int d = 0; d < 3; ++d) force(i, d) += 0.1 * z[d];
///     });
/// ```
template <class Ids>
[[nodiscard]] ById<Ids> by_id(const detail::StepArgument& from, const Ids& ids) {
  return {from, ids};
}

/// Calls `by_id` with the default source.
template <class Ids>
[[nodiscard]] ById<Ids> by_id(const Ids& ids) {
  return {default_source(), ids};
}

/// What `carried` returns. It may be kept, and given to any number of loops.
template <class States>
class Carried {
 public:
  using impl_loop_source = detail::LookedUp<Carried, States>;

  /// Takes the argument of `carried`.
  explicit Carried(const States& states) : states_(states) {}

  [[nodiscard]] const States& impl_lookup() const { return states_; }
  [[nodiscard]] detail::FromStates<States> impl_take() const { return {states_}; }

 private:
  States states_;
};

/// Makes a loop's item `i` draw from the GeneratorState that its particle carries.
///
/// Pass the result to `krng::parallel_for` or `krng::parallel_reduce` in place of a source.
/// `states` is a View of rank 1, or a functor that takes the item's index and returns a
/// `GeneratorState&`. The item gets the words of `states(i).acquire()`, and has that lease while
/// its body runs, also with `draws<N>`. So the body may `spawn()` from its state, or assign another
/// to it, as it may beside any lease.
///
/// @requires The loop is over a count or a `RangePolicy`. The kernel can copy and call the functor,
/// and may call it several times for an item. Each item has a state of its own, which no other item
/// changes, so put secondaries beyond the end of the range.
/// @cost Each state is read, and its count of words is written. A CPU computes blocks, or whole
/// values with `draws<N>`, by SIMD. That takes 14 KB more of a thread's stack.
/// @fails The loop throws `std::invalid_argument` before it launches if its range leaves the View.
/// The program ends with a message if a state cannot be acquired, if the body moves its generator
/// away or replaces it, or if a CPU finds that an item has changed another's state.
///
/// ```cpp
/// const Kokkos::View<krng::GeneratorState*> states("states", 1000);
/// const Kokkos::View<double*> x("x", 1000);
/// const Kokkos::View<int*> active("active", 500);
/// const krng::Streams streams = krng::Source(42).next();
/// Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) { states(i) = streams.state(i); });
/// krng::parallel_for(
///     "fly", 1000, krng::carried(states), KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) {
///       x(i) += krng::Exponential<double>{}(gen);
///     });
///
/// Kokkos::parallel_for(500, KOKKOS_LAMBDA(int k) { active(k) = 2 * k; });
/// const auto state_of = KOKKOS_LAMBDA(std::int64_t k)->krng::GeneratorState& {
///   return states(active(k));
/// };
/// krng::parallel_for(
///     "some", 500, krng::carried(state_of), KOKKOS_LAMBDA(std::int64_t k, krng::Generator& gen) {
///       x(active(k)) += krng::Exponential<double>{}(gen);
///     });
/// ```
template <class States>
[[nodiscard]] Carried<States> carried(const States& states) {
  return Carried<States>(states);
}

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
