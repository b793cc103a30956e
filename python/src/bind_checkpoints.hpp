// Reading any checkpoint, and writing that of a Source or a pool.
#ifndef KRNG_PYTHON_SRC_BIND_CHECKPOINTS_HPP
#define KRNG_PYTHON_SRC_BIND_CHECKPOINTS_HPP

#include <cstddef>
#include <cstdint>
#include <krng/compat/detail/drop_in_image.hpp>
#include <krng/streams/checkpoint_format.hpp>
#include <krng/sums/detail/tally_image.hpp>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine.hpp"
#include "numpy.hpp"

namespace krng::python {

/// The first id and the count of each.
using Ranges = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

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
    detail::PoolImage image = detail::load_pool(input, format, nullptr);
    image.words.insert(image.words.end(), image.reserve.begin(), image.reserve.end());
    Ranges others;
    for (const detail::IdRange ids : image.others) others.emplace_back(ids.first, ids.count);
    return py::make_tuple("pool", format.engine, image.family, image.ids.first, image.ids.count,
                          format.words, bytes_of(image.words), py::dict(), others, 0, false);
  }
  if (kind == Kind::drop_in) {
    const detail::DropInImage image = detail::load_drop_in(input, {});
    const py::dict reseeded;
    for (const auto& [index, engine] : image.reseeded)
      reseeded[py::int_(index)] = engine_of(engine);
    std::vector<std::uint32_t> words;
    for (const std::uint64_t count : image.drawn) {
      words.insert(words.end(),
                   {static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(count >> 32)});
    }
    return py::make_tuple("pool", detail::drop_in_format.engine, image.family, image.first_id,
                          image.drawn.size(), detail::drop_in_format.words, bytes_of(words),
                          reseeded, Ranges(), image.loads, image.is_part);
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

/// The checkpoint of a pool with `kept` slots, of which those beyond `size` are its reserve. A slot
/// stands where its engine in `used` does, or else where `saved` says, or else at its start.
inline py::bytes save_pool(std::string_view name, const Streams& family, std::uint64_t first_id,
                           std::uint64_t size, std::uint64_t kept, const Array& saved,
                           const std::map<std::uint64_t, const Engine*>& used, const Ranges& others,
                           std::uint64_t loads, bool is_part) {
  const detail::SlotFormat format = slot_format_of(name);
  const bool is_drop_in = name == detail::drop_in_format.engine;
  detail::DropInImage drop_in{family, first_id, loads, is_part || first_id != 0};
  const auto* const first = saved.numbers().as<std::uint32_t>();
  std::vector<std::uint32_t> words(first, first + saved.size());
  words.resize(kept * format.words);
  const auto keep = [&](std::uint64_t i, const Engine::State& slot) {
    std::copy(slot.begin(), slot.end(), &words.at(i * format.words));
  };
  for (std::uint64_t i = saved.size() / format.words; i < kept; ++i) {
    keep(i, engine_of_slot(name, family, first_id + i, {})->slot());
  }
  for (const auto& [i, engine] : used) {
    const Engine::State slot = engine->slot();
    const bool is_reseeded = engine->name() != name;
    keep(i, is_reseeded ? Engine::State(format.words) : slot);
    if (is_reseeded) drop_in.reseeded[i] = detail::SlotCodec<Xoshiro256pp>::resume({}, slot.data());
  }
  if (is_drop_in) {
    for (std::uint64_t i = 0; i < kept; ++i) {
      drop_in.drawn.push_back(detail::CountedSlot::count_in(&words[i * format.words]));
    }
    return bytes_of(detail::encode_drop_in(drop_in));
  }
  const auto reserve = words.begin() + static_cast<std::ptrdiff_t>(size * format.words);
  detail::PoolImage image{
      family, {first_id, size}, {words.begin(), reserve}, {reserve, words.end()}};
  for (const auto& [id, count] : others) image.others.push_back({id, count});
  return bytes_of(detail::encode_pool(format, image));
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
  module.def("save_pool", save_pool);
  module.def("write", [](const std::string& path, std::string_view data) {
    const auto* const first = reinterpret_cast<const std::byte*>(data.data());
    detail::write_checkpoint(path, {first, first + data.size()});
  });
}

}  // namespace krng::python

#endif
