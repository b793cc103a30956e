// Source, Streams, GeneratorState and the engines. The package wraps each in a class of its own.
#ifndef KRNG_PYTHON_SRC_BIND_STREAMS_HPP
#define KRNG_PYTHON_SRC_BIND_STREAMS_HPP

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <cstring>
#include <krng/distributions/uniform.hpp>
#include <krng/streams/source.hpp>
#include <memory>
#include <string_view>
#include <vector>

#include "engine.hpp"

namespace krng::python {

namespace py = pybind11;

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

/// The structure through which NumPy calls a bit generator; its manual names it bitgen_t.
struct NumpyCalls {
  void* engine;
  std::uint64_t (*next_uint64)(void* engine);
  std::uint32_t (*next_uint32)(void* engine);
  double (*next_double)(void* engine);
  std::uint64_t (*next_raw)(void* engine);
};

template <class T>
T next_for_numpy(void* engine) {
  return with_outputs(*static_cast<Engine*>(engine), [](auto outputs) {
    if constexpr (std::is_same_v<T, double>) {
      return uniform<double>(outputs);
    } else {
      return detail::next_word<T>(outputs);
    }
  });
}

/// The caller keeps the engine alive for as long as the capsule.
inline void lend_to_numpy(Engine& engine, const py::capsule& capsule) {
  *capsule.get_pointer<NumpyCalls>() = {&engine, next_for_numpy<std::uint64_t>,
                                        next_for_numpy<std::uint32_t>, next_for_numpy<double>,
                                        next_for_numpy<std::uint64_t>};
}

/// The classes are local to the module, since another extension may bind krng's too.
inline void bind_streams(py::module_& module) {
  py::class_<Engine>(module, "Engine", py::module_local())
      .def_static("from_state", engine_from_state)
      .def_static("of_slot", engine_of_slot)
      .def("next", &Engine::next)
      .def("discard", &Engine::discard)
      .def("name", &Engine::name)
      .def("state", &Engine::state)
      .def("set_state", &Engine::set_state)
      .def("end", &Engine::end)
      .def("lend_to_numpy", lend_to_numpy);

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
      .def("of_pair", [](const Streams& streams, std::uint64_t a, std::uint64_t b) {
        return engine_of(streams.pair(a, b));
      });

  py::class_<Source>(module, "Source", py::module_local())
      .def(py::init<const Streams&>())
      .def(py::init<const std::vector<std::uint64_t>&>())
      .def("next", &Source::next)
      .def("at", [](const Source& source, std::uint64_t step) { return source.at(step); })
      .def("step", &Source::step)
      .def("split", &Source::split)
      .def("seed", [](const Source& source, std::uint64_t seed) { source.seed(seed); });

  module.def("default_source", [] { return default_source(); });
  module.def("entropy_seed", entropy_seed);
}

}  // namespace krng::python

#endif
