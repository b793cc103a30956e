// Makes a Law from a distribution's type.
#ifndef KRNG_PYTHON_SRC_TYPED_LAW_HPP
#define KRNG_PYTHON_SRC_TYPED_LAW_HPP

#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/fills/host_driver.hpp>
#include <tuple>
#include <type_traits>
#include <utility>

#include "law.hpp"

namespace krng::python {

struct Names {
  const char* name;
  const char* type;
  const char* parameters;
};

template <class T>
constexpr NumberType number_type() {
  if (std::is_same_v<T, bool>) return {'b', 1};
  if (std::is_integral_v<T>) return {std::is_signed_v<T> ? 'i' : 'u', sizeof(T)};
  return {std::is_floating_point_v<T> ? 'f' : 'c', sizeof(T)};
}

template <class T>
T* elements_of(const detail::FillShape& array) {
  return reinterpret_cast<T*>(array.footprint.address);  // NOLINT(performance-no-int-to-ptr)
}

inline std::int64_t size_of(const detail::FillShape& array) {
  std::int64_t size = 1;
  for (int d = 0; d < array.rank; ++d) size *= array.dimensions[d].extent;
  return size;
}

inline bool is_one_number(const detail::FillShape& array) {
  const auto* const first = array.dimensions.data();
  return !array.is_empty && std::all_of(first, first + array.rank, [](const auto& dimension) {
    return dimension.stride == 0 || dimension.extent == 1;
  });
}

/// The threads of a fill.
struct OneThread {
  static constexpr bool waits = true;

  template <class Work>
  static void run(std::int64_t tiles, const Work& work) {
    for (std::int64_t tile = 0; tile < tiles; ++tile) work(tile);
  }

  template <class Work>
  static void check(std::int64_t tiles, const Work& work) {
    run(tiles, work);
  }
};

/// The two ways to draw, for a distribution that is the same for every element.
template <class Distribution>
struct Drawing {
  using T = detail::ResultOf<Distribution, Generator>;
  static constexpr int per_block = detail::values_per_block<Distribution>;

  static void fill(const Distribution& distribution, const Arrays& arrays,
                   const detail::StepArgument& from) {
    detail::fill_on_host(OneThread(), elements_of<T>(arrays.out), plan_shape(arrays.out), from,
                         distribution);
  }

  [[gnu::noinline]] static T call(const Distribution& distribution, Engine& engine) {
    return with_outputs(engine, [&](auto outputs) { return distribution(outputs); });
  }

  /// Calls krng::draw<count>, for a count from 1 to `most` that is known only at run time.
  template <int most = per_block>
  static void draw_group(const Distribution& distribution, Engine& engine, T* out, int count) {
    if constexpr (per_block == 1) {
      *out = call(distribution, engine);
    } else if (count == most) {
      const auto values = with_outputs(
          engine, [&](auto outputs) { return krng::draw<most>(distribution, outputs); });
      std::copy_n(values.data(), most, out);
    } else if constexpr (most > 1) {
      draw_group<most - 1>(distribution, engine, out, count);
    }
  }

  static void draw(const Distribution& distribution, const Arrays& arrays, Engine& engine) {
    T* const out = elements_of<T>(arrays.out);
    if (arrays.out.rank == 0) {
      *out = call(distribution, engine);
      return;
    }
    const std::int64_t size = size_of(arrays.out);
    for (std::int64_t i = 0; i < size; i += per_block) {
      draw_group(distribution, engine, out + i,
                 static_cast<int>(std::min<std::int64_t>(per_block, size - i)));
    }
  }

  static Law describe(const Names& names, std::vector<NumberType> parameters, ArraysAre arrays_are,
                      decltype(Law::fill) own_fill, decltype(Law::draw) own_draw) {
    using Components = detail::Components<T>;
    return {names.name,        names.type,
            names.parameters,  std::move(parameters),
            arrays_are,        number_type<typename Components::type>(),
            Components::count, own_fill,
            own_draw};
  }
};

/// A distribution whose constructor takes one number of each of these types.
template <class Distribution, class Numbers, class... Types>
struct TypedLaw;

template <class Distribution, std::size_t... p, class... Types>
struct TypedLaw<Distribution, std::index_sequence<p...>, Types...> {
  using Same = Drawing<Distribution>;

  static Law describe(const Names& names) {
    return Same::describe(names, {number_type<Types>()...}, ArraysAre::per_element, fill, draw);
  }

 private:
  static bool is_per_element(const Arrays& arrays) {
    return !arrays.parameters.empty() && arrays.parameters[0].rank > 0;
  }

  [[gnu::noinline]] static Distribution make([[maybe_unused]] const Arrays& arrays,
                                             [[maybe_unused]] std::int64_t i) {
    return Distribution(elements_of<const Types>(arrays.parameters[p])[i]...);
  }

  static void fill(Arrays& arrays, const detail::StepArgument& from) {
    if constexpr (sizeof...(p) > 0) {
      if (is_per_element(arrays)) return fill_per_element(arrays, from);
    }
    Same::fill(make(arrays, 0), arrays, from);
  }

  /// Binds the parameters one by one, and then fills. A number that was broadcast is bound as a
  /// scalar if the distribution's SIMD lanes take parameters. Only those kernels are slowed by
  /// reading it again for each element.
  template <class... Bound>
  static void fill_per_element(Arrays& arrays, const detail::StepArgument& from,
                               const Bound&... bound) {
    constexpr std::size_t next = sizeof...(Bound);
    if constexpr (next < sizeof...(Types)) {
      using T = std::tuple_element_t<next, std::tuple<Types...>>;
      const detail::FillShape& array = arrays.parameters[next];
      const T* const values = elements_of<const T>(array);
      if constexpr (detail::has_lane_parameters<Distribution> && sizeof...(Types) > 1) {
        if (is_one_number(array)) {
          return fill_per_element(arrays, from, bound..., detail::ScalarParameter<T>{*values});
        }
      }
      fill_per_element(
          arrays, from, bound...,
          detail::ViewParameter<T>{values, map_parameter(arrays.out, array, next + 1)});
    } else {
      detail::fill_elements_on_host<Distribution>(
          OneThread(), elements_of<typename Same::T>(arrays.out), plan_shape(arrays.out), from,
          detail::ElementParameters<std::index_sequence<p...>, Bound...>{{bound}...});
    }
  }

  static void draw(const Arrays& arrays, Engine& engine) {
    if (!is_per_element(arrays)) return Same::draw(make(arrays, 0), arrays, engine);
    const std::int64_t size = size_of(arrays.out);
    for (std::int64_t i = 0; i < size; ++i) make(arrays, i);  // so that a refusal draws nothing
    for (std::int64_t i = 0; i < size; ++i) {
      elements_of<typename Same::T>(arrays.out)[i] = Same::call(make(arrays, i), engine);
    }
  }
};

}  // namespace krng::python

#endif
