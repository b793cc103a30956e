// Source, Streams, GeneratorState and the engines. The package wraps each in a class of its own.
#ifndef KRNG_PYTHON_SRC_BIND_STREAMS_HPP
#define KRNG_PYTHON_SRC_BIND_STREAMS_HPP

#include <cstdint>
#include <cstring>
#include <krng/compat/detail/state_for.hpp>
#include <krng/streams/source.hpp>
#include <memory>
#include <string_view>
#include <vector>

#include "engine.hpp"
#include "numpy.hpp"

namespace krng::python {

inline Generator generator_at(const Streams& streams, const std::vector<std::int64_t>& i) {
  switch (i.size()) {
    case 2: return streams(i[0], i[1]);
    case 3: return streams(i[0], i[1], i[2]);
    case 4: return streams(i[0], i[1], i[2], i[3]);
    case 5: return streams(i[0], i[1], i[2], i[3], i[4]);
    case 6: return streams(i[0], i[1], i[2], i[3], i[4], i[5]);
    default: throw py::type_error("krng::Streams: there must be one id, or two to six indices");
  }
}

inline std::shared_ptr<GeneratorState> state_from_bytes(std::string_view bytes) {
  detail::require(bytes.size() == sizeof(GeneratorState), "krng::GeneratorState: it has 24 bytes",
                  bytes.size());
  auto state = std::make_shared<GeneratorState>();
  std::memcpy(static_cast<void*>(state.get()), bytes.data(), bytes.size());
  return state;
}

/// The classes are local to the module, since another extension may bind krng's too.
inline void bind_streams(py::module_& module) {
  py::class_<Engine>(module, "Engine", py::module_local())
      .def_static("from_state", engine_from_state)
      .def_static("of_seed", engine_of_seed)
      .def_static("of_id", engine_of_id)
      .def_static("of_slot", engine_of_slot)
      .def("next", &Engine::next)
      .def("discard", &Engine::discard)
      .def("name", &Engine::name)
      .def("state", &Engine::state)
      .def("set_state", &Engine::set_state)
      .def("end", &Engine::end)
      .def("advance", &Engine::advance)
      .def("lend_to_numpy", [](Engine& engine, const py::capsule& capsule) {
        *capsule.get_pointer<NumpyCalls>() = calls_for_numpy(engine);
      });

  py::class_<GeneratorState, std::shared_ptr<GeneratorState>>(module, "State", py::module_local())
      .def(py::init(&state_from_bytes))
      .def("acquire", lease_of)
      .def("spawn", &GeneratorState::spawn)
      .def("to_bytes", [](const GeneratorState& state) {
        return py::bytes(reinterpret_cast<const char*>(&state), sizeof(state));
      });

  py::class_<Streams>(module, "Streams", py::module_local())
      .def(py::init<std::uint64_t>())
      .def_static("from_bits", Streams::from_bits)
      .def("key", &Streams::key)
      .def("mask", &Streams::mask)
      .def("split", [](const Streams& streams, std::uint64_t k) { return streams.split(k); })
      .def("state", [](const Streams& streams, std::uint64_t id) { return streams.state(id); })
      .def("of_id", [](const Streams& streams, std::uint64_t id) { return engine_of(streams(id)); })
      .def("of_point",
           [](const Streams& streams, const std::vector<std::int64_t>& indices) {
             return engine_of(generator_at(streams, indices));
           })
      .def("of_step",
           [](const Streams& family, std::uint64_t id, std::uint64_t step, std::uint64_t use) {
             return engine_of(detail::engine_for_step(family, id, step, use));
           })
      .def("of_pair", [](const Streams& streams, std::uint64_t a, std::uint64_t b) {
        return engine_of(streams.pair(a, b));
      });

  py::class_<Source>(module, "Source", py::module_local())
      .def(py::init<const Streams&>())
      .def(py::init<const std::vector<std::uint64_t>&>())
      .def("next", &Source::next)
      .def("at", [](const Source& source, std::uint64_t step) { return source.at(step); })
      .def("step", &Source::step)
      .def("split", &Source::split);

  module.def("default_source", [] { return default_source(); });
  module.def("entropy_seed", entropy_seed);
}

}  // namespace krng::python

#endif
