// krng._core, the compiled part of the Python package. python/krng/_core.pyi lists its contents.
#include <pybind11/pybind11.h>

#include <krng/algorithms/simd.hpp>

#include "bind_checkpoints.hpp"
#include "bind_laws.hpp"
#include "bind_streams.hpp"

PYBIND11_MODULE(_core, module) {
  module.attr("version") = PYBIND11_TOSTRING(KRNG_VERSION);
  module.def("simd_path", [] { return krng::name(krng::simd_path()); });
  krng::python::bind_streams(module);
  krng::python::bind_laws(module);
  krng::python::bind_checkpoints(module);
}
