// The GPU fills that the library has compiled, so that a user's file need not. They are those of
// the listed distributions, into their own type and on the default execution space. The library's
// build defines KRNG_HAS_COMPILED_FILLS for its users if it has them.
//
// A fill adds one or two kernels to a file, and the one for long vectors is unrolled 8 or 16 times.
// Unrolling it only 4 times would save about a seventh of nvcc's time, but slows normal and
// exponential fills of doubles by 5 to 9%.
#ifndef KRNG_ALGORITHMS_DETAIL_FILLS_COMPILED_HPP
#define KRNG_ALGORITHMS_DETAIL_FILLS_COMPILED_HPP

#include <Kokkos_Core.hpp>
#include <krng/algorithms/detail/fills/plan.hpp>
#include <krng/distributions/detail/list.hpp>
#include <krng/streams/streams.hpp>
#include <type_traits>

namespace krng::detail {

template <class Distribution, class Section>
inline constexpr bool is_in_section = false;
template <class Distribution, class... Entries>
inline constexpr bool is_in_section<Distribution, const list::List<Entries...>> =
    (std::is_same_v<Distribution, typename Entries::distribution> || ...);

template <class ExecutionSpace, class T, class Distribution>
inline constexpr bool has_compiled_fill =
#ifdef KRNG_HAS_COMPILED_FILLS
    std::is_same_v<ExecutionSpace, Kokkos::DefaultExecutionSpace> &&
    std::is_same_v<T, ResultOf<Distribution, Generator>> &&
    (is_in_section<Distribution, decltype(list::common)> ||
     is_in_section<Distribution, decltype(list::narrow)>);
#else
    false;
#endif

/// Calls fill_on_device. src/gpu_fills/fills.hpp has the definition.
template <class T, class Distribution>
void compiled_fill(const Kokkos::DefaultExecutionSpace& exec, T* data, const FillPlan& plan,
                   const Streams& streams, const Distribution& distribution);

}  // namespace krng::detail

#endif
