// The library's distributions, with their types erased. A "law" is one distribution in one type.
#ifndef KRNG_PYTHON_SRC_LAW_HPP
#define KRNG_PYTHON_SRC_LAW_HPP

#include <array>
#include <cstddef>
#include <krng/algorithms/detail/fills/shape.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <string>
#include <vector>

#include "engine.hpp"
#include "numbers.hpp"

namespace krng::python {

inline constexpr std::size_t most_parameters = 4;

/// The arrays of one call. The components of a vector make one element of `out`.
struct Arrays {
  detail::FillShape out;
  /// These all have rank 0, or all have the output's extents. A list has rank 1.
  std::array<detail::FillShape, most_parameters> parameters;
};

template <class T>
T* elements_of(const detail::FillShape& array) {
  return reinterpret_cast<T*>(array.footprint.address);  // NOLINT(performance-no-int-to-ptr)
}

inline std::int64_t size_of(const detail::FillShape& array) {
  std::int64_t size = 1;
  for (int d = 0; d < array.rank; ++d) size *= array.dimensions[d].extent;
  return size;
}

/// Copies a parameter that is a list into a vector.
template <class T>
std::vector<T> list_in(const Arrays& arrays, int p) {
  const T* const first = elements_of<const T>(arrays.parameters[p]);
  return {first, first + size_of(arrays.parameters[p])};
}

struct Parameter {
  /// What it may be: a number or an array with one for each element, a list, or a number.
  enum class Form : std::uint8_t { per_element, list, number };

  NumberType type;
  Form form;
};

/// One distribution in one type.
struct Law {
  /// The `components` of a vector that is as long as the last parameter.
  static constexpr int as_listed = -1;

  std::string name;
  std::string type;             // as the list of distributions names it
  std::string parameter_names;  // separated by commas
  std::vector<Parameter> parameters;
  NumberType number_type;
  int components;  // of a vector; 1 for a scalar

  /// Does what krng::fill does, on one thread.
  void (*fill)(Arrays& arrays, const detail::StepArgument& from);

  /// Does what krng::draw<N> does, for an output of rank 1. If the output has rank 0, or if each
  /// element has its own parameters, every value is a single call instead.
  void (*draw)(const Arrays& arrays, Engine& engine);

  /// Writes the quantile of each p, for an output of rank 0 or 1. Null if there is no such
  /// function.
  void (*quantile)(const Arrays& arrays, const Numbers& p) = nullptr;
};

const std::vector<Law>& laws();

/// Dirichlet and Multinomial, in any length.
std::vector<Law> vector_laws();

}  // namespace krng::python

#endif
