// The library's distributions, with their types erased. A "law" is one distribution in one type.
#ifndef KRNG_PYTHON_SRC_LAW_HPP
#define KRNG_PYTHON_SRC_LAW_HPP

#include <cstddef>
#include <krng/algorithms/detail/fills/shape.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <string>
#include <vector>

#include "engine.hpp"

namespace krng::python {

/// The arrays of one call.
struct Arrays {
  detail::FillShape out;
  /// These all have rank 0, or all have the output's extents. A table's parameters are lists.
  std::vector<detail::FillShape> parameters;
};

/// A number's type, by NumPy's kind ('f', 'i', 'u', 'b' or 'c') and its size in bytes.
struct NumberType {
  char kind;
  std::size_t size;
};

/// How a law takes parameters that are arrays.
enum class ArraysAre : std::uint8_t { per_element, lists, refused };

/// One distribution in one type.
struct Law {
  std::string name;
  std::string type;             // as the list of distributions names it
  std::string parameter_names;  // separated by commas
  std::vector<NumberType> parameter_types;
  ArraysAre arrays_are;
  NumberType number_type;
  int components;  // of a vector; 1 for a scalar

  /// Does what krng::fill does, on one thread.
  void (*fill)(Arrays& arrays, const detail::StepArgument& from);

  /// Does what krng::draw<N> does, for a contiguous output of N values. If the output has rank 0,
  /// or if each element has its own parameters, every value is a single call instead.
  void (*draw)(const Arrays& arrays, Engine& engine);
};

const std::vector<Law>& laws();

}  // namespace krng::python

#endif
