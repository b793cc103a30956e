// The distributions and the permutations, on arrays that come by Python's buffer protocol. That
// keeps the module independent of NumPy's binary interface.
#ifndef KRNG_PYTHON_SRC_BIND_LAWS_HPP
#define KRNG_PYTHON_SRC_BIND_LAWS_HPP

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <krng/algorithms/detail/shuffles/swap_in_turn.hpp>
#include <krng/sequences/permutation.hpp>
#include <numeric>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "law.hpp"

namespace krng::python {

namespace py = pybind11;

/// The package has already converted each array to its type, with strides that are not negative.
/// The components of a vector are the last dimension, and make one element here.
inline detail::FillShape shape_of(const py::buffer_info& array, NumberType type,
                                  int components = 1) {
  const auto rank = static_cast<int>(array.ndim) - (components > 1 ? 1 : 0);
  detail::require(rank >= 0 && rank <= detail::max_fill_rank,
                  "krng: an array can have at most 8 dimensions", rank);
  detail::require(static_cast<std::size_t>(array.itemsize) == type.size,
                  "krng: an array has the wrong type");
  const std::int64_t element_size = array.itemsize * components;
  detail::FillShape shape{
      {},
      rank,
      array.size == 0,
      {reinterpret_cast<std::uintptr_t>(array.ptr), element_size, rank, {}, {}}};
  for (int d = 0; d < rank; ++d) {
    const std::int64_t extent = shape.footprint.extents[d] = array.shape[d];
    const std::int64_t stride = shape.footprint.strides[d] = array.strides[d] / element_size;
    shape.dimensions[d] = {extent, stride, 0, extent};
  }
  return shape;
}

/// Holds the buffers of a call, which keeps NumPy from moving them while the GIL is released.
struct HeldArrays {
  HeldArrays(const Law& law, const py::buffer& out, const std::vector<py::buffer>& parameters) {
    detail::require(parameters.size() == law.parameter_types.size(),
                    "krng: the number of parameters is wrong");
    arrays.out = shape_of(buffers.emplace_back(out.request(true)), law.number_type, law.components);
    for (std::size_t p = 0; p < parameters.size(); ++p) {
      arrays.parameters.push_back(
          shape_of(buffers.emplace_back(parameters[p].request()), law.parameter_types[p]));
    }
  }

  std::vector<py::buffer_info> buffers;
  Arrays arrays{};
};

/// For each dimension, the origin and the whole array's extent.
using WindowSides = std::vector<std::pair<std::int64_t, std::int64_t>>;

template <class From>
void fill(const Law& law, const From& from, const py::buffer& out,
          const std::vector<py::buffer>& parameters, const WindowSides& window) {
  HeldArrays held(law, out, parameters);
  for (std::size_t d = 0; d < window.size(); ++d) {
    held.arrays.out.dimensions.at(d).origin = window[d].first;
    held.arrays.out.dimensions.at(d).global_extent = window[d].second;
  }
  const py::gil_scoped_release unlocked;
  law.fill(held.arrays, from);
}

/// The items 0 to n - 1 during a shuffle. The first `count` places are in an array. A later place
/// gets an entry in `moved` only when it is swapped, so n may be huge.
struct FirstItems {
  void swap(std::uint64_t a, std::uint64_t b) const {
    std::swap(first[a], b < count ? first[b] : moved.try_emplace(b, b).first->second);
  }

  std::uint64_t* first;
  std::uint64_t count;
  std::unordered_map<std::uint64_t, std::uint64_t>& moved;
};

/// Does what krng::sample_without_replacement does, for a contiguous array of 64-bit integers.
inline void start_of_shuffle(const py::buffer& out, std::uint64_t n, const Streams& streams) {
  const py::buffer_info array = out.request(true);
  const py::gil_scoped_release unlocked;
  std::unordered_map<std::uint64_t, std::uint64_t> moved;
  const FirstItems items{static_cast<std::uint64_t*>(array.ptr),
                         static_cast<std::uint64_t>(array.size), moved};
  std::iota(items.first, items.first + items.count, std::uint64_t{0});
  detail::SwapInTurn<FirstItems>{items, array.size, n, streams}(0);
}

/// Applies a Permutation, or its inverse, to each value of a contiguous array of 64-bit integers.
inline void permute(const py::buffer& values, std::uint64_t n, const Streams& streams,
                    bool is_inverse) {
  const py::buffer_info array = values.request(true);
  const py::gil_scoped_release unlocked;
  const Permutation order(n, streams);
  auto* const first = static_cast<std::uint64_t*>(array.ptr);
  for (std::uint64_t* value = first; value != first + array.size; ++value) {
    *value = is_inverse ? order.inverse(*value) : order(*value);
  }
}

inline std::string numpy_name(NumberType type) { return type.kind + std::to_string(type.size); }

inline void bind_laws(py::module_& module) {
  py::class_<Law>(module, "Law", py::module_local())
      .def_readonly("name", &Law::name)
      .def_readonly("type", &Law::type)
      .def_readonly("parameter_names", &Law::parameter_names)
      .def_readonly("components", &Law::components)
      .def_property_readonly("dtype", [](const Law& law) { return numpy_name(law.number_type); })
      .def_property_readonly("parameter_dtypes",
                             [](const Law& law) {
                               py::list names;
                               for (const NumberType type : law.parameter_types) {
                                 names.append(numpy_name(type));
                               }
                               return names;
                             })
      .def_property_readonly("takes_lists",
                             [](const Law& law) { return law.arrays_are == ArraysAre::lists; })
      .def_property_readonly(
          "is_per_element", [](const Law& law) { return law.arrays_are == ArraysAre::per_element; })
      .def("fill", fill<Source>)
      .def("fill", fill<Streams>)
      .def("draw", [](const Law& law, Engine& engine, const py::buffer& out,
                      const std::vector<py::buffer>& parameters) {
        law.draw(HeldArrays(law, out, parameters).arrays, engine);
      });
  module.def("laws", laws);
  module.def("start_of_shuffle", start_of_shuffle);
  module.def("permute", permute);
}

}  // namespace krng::python

#endif
