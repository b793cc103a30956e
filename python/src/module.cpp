// krng._core, the compiled part of the Python package. python/krng/_core.pyi lists its contents.
#include <krng/algorithms/simd.hpp>

#include "bind_checkpoints.hpp"
#include "bind_choices.hpp"
#include "bind_digest.hpp"
#include "bind_draw.hpp"
#include "bind_sequences.hpp"
#include "bind_streams.hpp"
#include "bind_sums.hpp"
#include "functions.hpp"

namespace krng::python {
namespace {

/// NumPy takes the loop for the arguments' own type, or else the first to which they convert. So
/// integers count as doubles, as they do in C++.
py::dict ufuncs() {
  // NumPy keeps pointers to these.
  static std::vector<Function> all = functions();
  static std::vector<std::string> types(all.size());
  static void* no_data[2] = {};
  py::dict named;
  for (std::size_t i = 0; i < all.size(); ++i) {
    auto& [name, inputs, outputs, loops] = all[i];
    types[i].assign(inputs + outputs, NPY_DOUBLE).append(inputs + outputs, NPY_FLOAT);
    named[name] = owned(PyUFunc_FromFuncAndData(
        loops, no_data, types[i].data(), 2, inputs, outputs, PyUFunc_None, name,
        "The function of this name in krng::math, with its bits.", 0));
  }
  return named;
}

void bind(py::module_& module) {
  if (_import_array() != 0 || _import_umath() != 0) throw py::error_already_set();
  module.attr("version") = PYBIND11_TOSTRING(KRNG_VERSION);
  module.attr("ufuncs") = ufuncs();
  module.def("simd_path", [] { return krng::name(krng::simd_path()); });
  module.def("digest", digest);
  module.def("sum_rows", sum_rows);
  bind_streams(module);
  bind_draw(module);
  bind_choices(module);
  bind_sequences(module);
  bind_checkpoints(module);
}

}  // namespace
}  // namespace krng::python

PYBIND11_MODULE(_core, module) { krng::python::bind(module); }
