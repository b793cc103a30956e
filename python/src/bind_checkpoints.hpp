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
#include <streams/checkpoint_record.hpp>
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

/// Checkpoints in files, or in memory if there are no paths. In C++ the object that is loaded says
/// what to expect. Here the first bytes say it, and the library's readers then check everything.
class Checkpoints {
 public:
  /// `data` is all of the bytes, or the start of the first file.
  Checkpoints(std::string_view data, std::vector<std::string> paths)
      : data_(reinterpret_cast<const std::byte*>(data.data())),
        size_(data.size()),
        paths_(std::move(paths)) {}

  /// A tuple of the object's kind and its contents.
  [[nodiscard]] py::tuple load() const {
    using Kind = detail::RecordKind;
    // Bytes that are too few, or are no checkpoint, go to the Source's reader, which says so.
    const bool has_header =
        size_ >= detail::record_header_size && detail::starts_like_record(data_, size_);
    const Kind kind = has_header ? static_cast<Kind>(from_offset(12).get32()) : Kind::source;
    if (kind == Kind::pool) return load_pool();
    if (kind == Kind::drop_in) return load_drop_in();
    if (kind == Kind::tally) return load_tally();
    const Source source(0);
    load_into(source);
    return py::make_tuple("source", source);
  }

  void load_into(const Source& source) const {
    if (paths_.empty()) return detail::decode_source(data_, size_, source);
    detail::read_source(only_path(), source);
  }

 private:
  [[nodiscard]] detail::RecordReader from_offset(std::size_t offset) const {
    detail::RecordReader reader(
        data_, size_, paths_.empty() ? detail::bytes_subject : detail::file_subject(paths_[0]));
    reader.skip(offset);
    return reader;
  }

  [[nodiscard]] const std::string& only_path() const {
    if (paths_.size() > 1) {
      throw CheckpointError("krng::load: only a pool is loaded from several files, and \"" +
                            paths_[0] + "\" does not hold one");
    }
    return paths_[0];
  }

  [[nodiscard]] py::tuple load_pool() const {
    const detail::SlotFormat format =
        slot_format_of(from_offset(detail::record_header_size).get_text());
    const detail::PoolImage image = paths_.empty()
                                        ? detail::decode_pool(data_, size_, format, nullptr)
                                        : detail::read_pool(paths_, format, nullptr);
    return py::make_tuple("pool", format.engine, image.family, image.ids.first, image.ids.count,
                          bytes_of(image.words), py::dict());
  }

  [[nodiscard]] py::tuple load_drop_in() const {
    const detail::DropInImage image = paths_.empty() ? detail::decode_drop_in(data_, size_, {})
                                                     : detail::read_drop_in(paths_, {});
    const py::dict reseeded;
    for (const auto& [index, engine] : image.reseeded) {
      const Xoshiro256pp::State state = engine.state();
      reseeded[py::int_(index)] =
          engine_from_state(Xoshiro256pp::name, {state.data(), state.data() + state.size()});
    }
    return py::make_tuple("pool", "drop-in", image.family, image.first_id, image.drawn.size(),
                          bytes_of(image.drawn), reseeded);
  }

  [[nodiscard]] py::tuple load_tally() const {
    detail::RecordReader body = from_offset(detail::record_header_size);
    const detail::TallyShape shape{static_cast<std::int64_t>(body.get64()), body.get64(),
                                   body.get32()};
    if (shape.real_size == 4) return load_tally_of<float>(shape, body);
    return load_tally_of<double>(shape, body);
  }

  template <class T>
  [[nodiscard]] py::tuple load_tally_of(const detail::TallyShape& shape,
                                        const detail::RecordReader& body) const {
    if (shape.real_size != sizeof(T) || shape.range >= detail::Ieee<T>::exponent_mask ||
        static_cast<std::uint64_t>(shape.bins) >> 48 != 0) {
      body.fail("is malformed: no Tally has its type, size and range");
    }
    std::vector<T> totals;
    const auto keep = [&](std::int64_t first, const detail::TallyWords& window) {
      totals.resize(shape.bins);  // only once the checkpoint has been checked
      for (std::int64_t i = 0; i < window.shape.bins; ++i) totals[first + i] = window.value<T>(i);
    };
    if (paths_.empty()) {
      detail::decode_tally(data_, size_, {shape, {}, keep});
    } else {
      detail::read_tally(only_path(), {shape, {}, keep});
    }
    return py::make_tuple("tally", sizeof(T), bytes_of(totals));
  }

  const std::byte* data_;
  std::size_t size_;
  std::vector<std::string> paths_;
};

inline void bind_checkpoints(py::module_& module) {
  using Paths = std::vector<std::string>;
  py::register_local_exception<CheckpointError>(module, "CheckpointError", PyExc_ValueError).doc() =
      "A checkpoint cannot be read, written or used.";
  module.def("load", [](std::string_view data, Paths paths) {
    return Checkpoints(data, std::move(paths)).load();
  });
  module.def("load_into", [](std::string_view data, Paths paths, const Source& source) {
    Checkpoints(data, std::move(paths)).load_into(source);
  });
  module.def("save_bytes",
             [](const Source& source) { return bytes_of(detail::encode_source(source)); });
  module.def("save", [](const std::string& path, const Source& source) {
    detail::write_checkpoint(path, detail::encode_source(source));
  });
}

}  // namespace krng::python

#endif
