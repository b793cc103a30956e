// Makes a Law from a distribution's type.
#ifndef KRNG_PYTHON_SRC_TYPED_LAW_HPP
#define KRNG_PYTHON_SRC_TYPED_LAW_HPP

#include <algorithm>
#include <cstdint>
#include <krng/algorithms/detail/fills/host_driver.hpp>
#include <krng/algorithms/detail/runtime.hpp>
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

inline bool is_one_number(const detail::FillShape& array) {
  const auto* const first = array.dimensions.data();
  return !array.is_empty && std::all_of(first, first + array.rank, [](const auto& dimension) {
    return dimension.stride == 0 || dimension.extent == 1;
  });
}

/// The two ways to draw, for a distribution that is the same for every element.
template <class Distribution>
struct Drawing {
  using T = detail::ResultOf<Distribution, Generator>;
  static constexpr int per_block = detail::values_per_block<Distribution>;

  static void fill(const Distribution& distribution, const Arrays& arrays,
                   const detail::StepArgument& from) {
    detail::fill_on_host(detail::OneThread(), elements_of<T>(arrays.out), plan_shape(arrays.out),
                         from, distribution);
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

  static Law describe(const Names& names, std::vector<Parameter> parameters,
                      decltype(Law::fill) own_fill, decltype(Law::draw) own_draw) {
    using Components = detail::Components<T>;
    return {names.name,
            names.type,
            names.parameters,
            std::move(parameters),
            number_type<typename Components::type>(),
            Components::count,
            own_fill,
            own_draw};
  }
};

template <class Distribution, class = void>
inline constexpr bool has_quantile = false;
template <class D>
inline constexpr bool
    has_quantile<D, std::void_t<decltype(std::declval<const D&>().quantile(0.5))>> = true;

/// A distribution whose constructor takes one number of each of these types.
template <class Distribution, class Numbers, class... Types>
struct TypedLaw;

template <class Distribution, std::size_t... p, class... Types>
struct TypedLaw<Distribution, std::index_sequence<p...>, Types...> {
  using Same = Drawing<Distribution>;

  static Law describe(const Names& names) {
    Law law = Same::describe(names, {{number_type<Types>(), Parameter::Form::per_element}...}, fill,
                             draw);
    if constexpr (has_quantile<Distribution>) law.quantile = quantile;
    return law;
  }

 private:
  static bool is_per_element(const Arrays& arrays) {
    return sizeof...(p) > 0 && arrays.parameters[0].rank > 0;
  }

  /// The distribution of element i of an output of rank 0 or 1.
  [[gnu::noinline]] static Distribution make([[maybe_unused]] const Arrays& arrays,
                                             [[maybe_unused]] std::int64_t i) {
    return Distribution(elements_of<const Types>(
        arrays.parameters[p])[i == 0 ? 0 : i * arrays.parameters[p].dimensions[0].stride]...);
  }

  static void fill(Arrays& arrays, const detail::StepArgument& from) {
    if constexpr (sizeof...(p) > 0) {
      if (is_per_element(arrays)) return fill_per_element(arrays, from);
    }
    Same::fill(make(arrays, 0), arrays, from);
  }

  /// Binds the parameters one by one, and then fills. A last number that was broadcast, as a scale
  /// often is, is bound as a scalar if the distribution's SIMD lanes take parameters. Only those
  /// kernels are slowed by checking it again for each element.
  template <class... Bound>
  static void fill_per_element(Arrays& arrays, const detail::StepArgument& from,
                               const Bound&... bound) {
    constexpr std::size_t next = sizeof...(Bound);
    if constexpr (next < sizeof...(Types)) {
      using T = std::tuple_element_t<next, std::tuple<Types...>>;
      const detail::FillShape& array = arrays.parameters[next];
      const T* const values = elements_of<const T>(array);
      if constexpr (detail::has_lane_parameters<Distribution> && next > 0 &&
                    next + 1 == sizeof...(Types)) {
        if (is_one_number(array)) {
          return fill_per_element(arrays, from, bound..., detail::ScalarParameter<T>{*values});
        }
      }
      fill_per_element(
          arrays, from, bound...,
          detail::ViewParameter<T>{values, map_parameter(arrays.out, array, next + 1)});
    } else {
      detail::fill_elements_on_host<Distribution>(
          detail::OneThread(), elements_of<typename Same::T>(arrays.out), plan_shape(arrays.out),
          from, detail::ElementParameters<std::index_sequence<p...>, Bound...>{{bound}...});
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

  static void quantile(const Arrays& arrays, const Numbers& given) {
    if (arrays.out.is_empty && is_per_element(arrays)) return;
    const bool is_float = given.type == number_type<float>();
    Distribution distribution = make(arrays, 0);
    for (std::int64_t i = 0; i < given.size; ++i) {
      if (is_per_element(arrays)) distribution = make(arrays, i);
      elements_of<typename Same::T>(arrays.out)[i] =
          distribution.quantile(is_float ? detail::Probability(given.as<float>()[i])
                                         : detail::Probability(given.as<double>()[i]));
    }
  }
};

}  // namespace krng::python

#endif
