// Reading any checkpoint, and writing that of a Source.
#ifndef KRNG_PYTHON_SRC_BIND_CHECKPOINTS_HPP
#define KRNG_PYTHON_SRC_BIND_CHECKPOINTS_HPP

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstddef>
#include <cstdint>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/streams/checkpoint_format.hpp>
#include <krng/sums/detail/tally_image.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "engine.hpp"

namespace krng::python {

namespace py = pybind11;

template <class T>
py::bytes bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class T>
py::tuple load_tally(const detail::CheckpointInput& input, const detail::TallyShape& shape) {
  std::vector<T> totals;
  const auto keep = [&](std::int64_t first, const detail::TallyWords& window) {
    totals.resize(shape.bins);  // only once the checkpoint has been checked
    for (std::int64_t i = 0; i < window.shape.bins; ++i) totals[first + i] = window.value<T>(i);
  };
  detail::load_tally(input, {shape, {}, keep});
  return py::make_tuple("tally", sizeof(T), bytes_of(totals));
}

/// Returns a tuple of the object's kind and its contents. A source is loaded into `given` if that
/// is not null, and then the checkpoint must hold a source.
inline py::tuple load(const detail::CheckpointInput& input, const Source* given) {
  using Kind = detail::RecordKind;
  const Kind kind = given != nullptr ? Kind::source : detail::kind_in(input);
  if (kind == Kind::pool) {
    const detail::SlotFormat format = slot_format_of(detail::engine_in(input));
    const detail::PoolImage image = detail::load_pool(input, format, nullptr);
    return py::make_tuple("pool", format.engine, image.family, image.ids.first, image.ids.count,
                          bytes_of(image.words), py::dict());
  }
  if (kind == Kind::drop_in) {
    const detail::DropInImage image = detail::load_drop_in(input, {});
    const py::dict reseeded;
    for (const auto& [index, engine] : image.reseeded) {
      const Xoshiro256pp::State state = engine.state();
      reseeded[py::int_(index)] =
          engine_from_state(Xoshiro256pp::name, {state.data(), state.data() + state.size()});
    }
    return py::make_tuple("pool", detail::drop_in_format.engine, image.family, image.first_id,
                          image.drawn.size(), bytes_of(image.drawn), reseeded);
  }
  if (kind == Kind::tally) {
    const detail::TallyShape shape = detail::shape_in(input);
    return shape.real_size == 4 ? load_tally<float>(input, shape)
                                : load_tally<double>(input, shape);
  }
  const Source source = given != nullptr ? *given : Source(0);
  detail::load_source(input, source);
  return py::make_tuple("source", source);
}

inline void bind_checkpoints(py::module_& module) {
  py::register_local_exception<CheckpointError>(module, "CheckpointError", PyExc_ValueError).doc() =
      "A checkpoint cannot be read, written or used.";
  module.def("load", [](const std::vector<std::string>& paths, const Source* given) {
    return load(detail::PathsArgument(paths), given);
  });
  module.def("load_bytes", [](std::string_view data, const Source* given) {
    return load({data.data(), data.size()}, given);
  });
  module.def("save_bytes",
             [](const Source& source) { return bytes_of(detail::encode_source(source)); });
  module.def("save", [](const std::string& path, const Source& source) {
    detail::write_checkpoint(path, detail::encode_source(source));
  });
}

}  // namespace krng::python

#endif
