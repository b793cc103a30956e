// The ranges and the bodies that krng::parallel_for and krng::parallel_reduce take, and their
// checks.
#ifndef KRNG_ALGORITHMS_DETAIL_LOOPS_ARGUMENTS_HPP
#define KRNG_ALGORITHMS_DETAIL_LOOPS_ARGUMENTS_HPP

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/algorithms/detail/loops/checks.hpp>
#include <krng/base/detail/kokkos_internals.hpp>
#include <krng/streams/generator.hpp>
#include <type_traits>
#include <utility>

namespace krng::detail {

// The return type names the policy that a range is, or is derived from. These are used only in
// decltype, so they have no definition.
template <class... Properties>
Kokkos::RangePolicy<Properties...> policy_type(const Kokkos::RangePolicy<Properties...>&);
template <class... Properties>
Kokkos::MDRangePolicy<Properties...> policy_type(const Kokkos::MDRangePolicy<Properties...>&);

template <class Range, class = void>
inline constexpr bool is_range = std::is_integral_v<Range>;
template <class Range>
inline constexpr bool
    is_range<Range, std::void_t<decltype(detail::policy_type(std::declval<Range>()))>> = true;

/// A *box* is the range of an MDRangePolicy.
template <class Policy>
inline constexpr bool is_box = false;
template <class... Properties>
inline constexpr bool is_box<Kokkos::MDRangePolicy<Properties...>> = true;

/// How many indices an item has.
template <class Policy>
inline constexpr int rank_of = 1;
template <class... Properties>
inline constexpr int rank_of<Kokkos::MDRangePolicy<Properties...>> =
    Kokkos::MDRangePolicy<Properties...>::rank;

template <class T, std::size_t>
using Repeat = T;

template <class Body>
using OwnSpace = typename Body::execution_space;
template <class Body>
using SpaceOfDevice = typename Body::device_type::execution_space;

/// A count runs where Kokkos would run it: on the space that the body names, if it names one.
template <class Body, class Otherwise>
using SpaceOfCount =
    Kokkos::detected_or_t<Kokkos::detected_or_t<Otherwise, SpaceOfDevice, Body>, OwnSpace, Body>;

/// Checks the bounds of a count or a policy, and returns the Kokkos policy that it stands for.
template <class Body, class Space = Kokkos::DefaultExecutionSpace, class Range>
decltype(auto) checked_policy(const char* call, const Range& range) {
  if constexpr (std::is_integral_v<Range>) {
    const auto end = static_cast<std::int64_t>(range);
    check_count(call, end);
    return Kokkos::RangePolicy<SpaceOfCount<Body, Space>, Kokkos::IndexType<std::int64_t>>(0, end);
  } else {
    using Policy = decltype(detail::policy_type(range));
    if constexpr (is_box<Policy>) {
      for (int d = 0; d < rank_of<Policy>; ++d)
        check_box_side(call, side_of(range, d).lower, side_of(range, d).upper);
    }
    return static_cast<const Policy&>(range);
  }
}

struct NoTag {};

template <class Policy>
using TagOf =
    std::conditional_t<std::is_void_v<typename Policy::work_tag>, NoTag, typename Policy::work_tag>;

/// Tells which arguments a body takes after those of the types `Before`. The probes are marked for
/// the device too, since with Clang std::is_invocable does not see a call operator that is for the
/// device alone.
template <class Body, class... Before>
struct Signature {
  template <class... Rest>
  KOKKOS_FUNCTION static auto probe(int)
      -> decltype(void(std::declval<const Body&>()(std::declval<Before>()...,
                                                   std::declval<Rest>()...)),
                  std::true_type());
  template <class... Rest>
  KOKKOS_FUNCTION static std::false_type probe(long);

  /// An argument in braces fits neither a `Given&` nor a parameter whose type is deduced.
  template <class Given, class... Rest>
  KOKKOS_FUNCTION static auto probe_braces(int)
      -> decltype(void(std::declval<const Body&>()(std::declval<Before>()...,
                                                   {std::declval<Given>()},
                                                   std::declval<Rest>()...)),
                  std::true_type());
  template <class Given, class... Rest>
  KOKKOS_FUNCTION static std::false_type probe_braces(long);

  template <class... Rest>
  static constexpr bool takes = decltype(probe<Rest...>(0))::value;
  /// Whether the next parameter is a `Given` or a `const Given&`.
  template <class Given, class... Rest>
  static constexpr bool takes_temporary = decltype(probe_braces<Given, Rest...>(0))::value;
};

/// The Signature of a body after a policy's tag and indices.
template <class Policy, class Body, class = std::make_index_sequence<rank_of<Policy>>>
struct AfterIndices;
template <class Policy, class Body, std::size_t... d>
struct AfterIndices<Policy, Body, std::index_sequence<d...>>
    : std::conditional_t<
          std::is_void_v<typename Policy::work_tag>,
          Signature<Body, Repeat<typename Policy::index_type&, d>...>,
          Signature<Body, const TagOf<Policy>&, Repeat<typename Policy::index_type&, d>...>> {};

/// Whether a body can take what a source gives, and then a reduction's values. Ask only where the
/// body is called, since under nvcc the host cannot see the parameters of a lambda that is for the
/// device alone.
template <class Policy, class Source, class Body, class... Values>
struct BodyCheck {
  using Given = decltype(Source::Item::given);
  using Rest = AfterIndices<Policy, Body>;
  static constexpr bool gets_draws = std::is_const_v<Given>;
  static constexpr bool copies = !gets_draws && Rest::template takes_temporary<Given, Values&...>;
  static constexpr bool passes = !copies && Rest::template takes<Given&, Values&...>;

  /// Clang would follow a static_assert in the class itself with more errors.
  KOKKOS_FUNCTION static void refuse() {
    if constexpr (gets_draws) {
      static_assert(passes,
                    "krng: with draws<N>, the body must take a const Kokkos::Array<T, N>& of the "
                    "distribution's values after the item's indices");
    } else if constexpr (!copies) {
      static_assert(passes,
                    "krng: the body must take the item's indices, then a krng::Generator& or the "
                    "pool's Engine&, and then a reduction's values");
    } else if constexpr (std::is_same_v<Given, Generator>) {
      static_assert(passes,
                    "krng: the body must take its generator as krng::Generator&, and not by value "
                    "or as const");
    } else {
      static_assert(passes,
                    "krng: the body must take the pool's engine as Engine&, or the slot would give "
                    "the same numbers at every launch");
    }
  }
};

}  // namespace krng::detail

#endif
