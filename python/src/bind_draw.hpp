// The one call behind every distribution's method. It lays out the arrays for a law, and runs it.
#ifndef KRNG_PYTHON_SRC_BIND_DRAW_HPP
#define KRNG_PYTHON_SRC_BIND_DRAW_HPP

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "arguments.hpp"

namespace krng::python {

/// What Distributions.draw documents.
struct Options {
  void read(py::handle keywords) {
    for (const auto [key, value] : py::reinterpret_borrow<py::dict>(keywords)) {
      const auto is = [name = key.ptr()](const char* wanted) {
        return PyUnicode_CompareWithASCIIString(name, wanted) == 0;
      };
      if (is("dtype")) {
        dtype = value;
      } else if (is("out")) {
        out = value;
      } else if (is("size")) {
        size = value;
      } else if (is("window")) {
        window = value;
      } else {
        throw py::type_error(text("krng: there is no option {!r}", key));
      }
    }
  }

  py::handle size;
  py::handle dtype;
  py::handle out;
  int shift;  // is added to each value, for a law that NumPy starts elsewhere than C++ does
  py::handle window = Py_None;
};

/// Returns the C++ object if the Python one is of that bound class.
template <class T>
T* bound(py::handle given) {
  static const py::handle type = py::type::of<T>().release();
  return py::type::handle_of(given).is(type) ? given.cast<T*>() : nullptr;
}

class Draw {
 public:
  /// The origin is a Source or a Streams to fill from, an Engine to draw from, or an array of the
  /// result's shape that has the probabilities of quantiles.
  Draw(py::handle origin, py::handle name, const py::tuple& parameters, const Options& options)
      : options_(options),
        origin_(origin),
        source_(bound<Source>(origin)),
        streams_(bound<Streams>(origin)),
        out_(checked_out(options.out)),
        law_(find_law(name, out_ && options.dtype.is_none()
                                ? reinterpret_cast<PyObject*>(PyArray_DESCR(out_.raw()))
                                : options.dtype)),
        count_(law_.parameters.size()) {
    read_parameters(parameters);
    find_shape();
  }

  py::object run() {
    const Array values = place_output();
    place_parameters(values);
    place_window();
    call_law();
    if (options_.shift != 0) {
      const Numbers all = values ? values.numbers() : Numbers{number_, 1, law_.number_type};
      all.visit<float, double, std::int32_t, std::int64_t>([&](auto* first) {
        const auto shift = static_cast<std::decay_t<decltype(*first)>>(options_.shift);
        for (std::int64_t i = 0; i < all.size; ++i) first[i] += shift;
      });
    }
    if (!values) return number_at(number_, law_.number_type);
    Array result = out_;
    if (!out_)
      result = values.type() == result_type(law_) ? values : Array(shape_, result_type(law_));
    if (!result.is(values)) result.assign(values);
    return py::reinterpret_steal<py::object>(result.release());
  }

 private:
  static Array checked_out(py::handle out) {
    if (out.is_none()) return {};
    if (Array::is_array(out.ptr())) return py::reinterpret_borrow<Array>(out);
    throw py::type_error(
        text("krng: out must be a NumPy array; got {}", py::type::of(out).attr("__name__")));
  }

  void read_parameters(const py::tuple& parameters) {
    if (parameters.size() != count_) {
      throw py::type_error(text("krng: {} takes the parameters ({}); got {} values", law_.name,
                                py::str(", ").attr("join")(parameter_names(law_)),
                                parameters.size()));
    }
    for (std::size_t p = 0; p < count_; ++p) {
      given_[p].read(law_, p, PyTuple_GET_ITEM(parameters.ptr(), p));
      varies_ |= law_.parameters[p].form == Parameter::Form::per_element && given_[p].rank() > 0;
    }
    if (!(result_type(law_) == law_.number_type)) check("require_halves")(law_.name, *parameters);
  }

  void find_shape() {
    const int vector_axes = law_.components == 1 ? 0 : 1;
    if (!options_.size.is_none()) {
      read_size(options_.size, shape_);
    } else if (out_) {
      for (int d = 0; d < out_.rank() - vector_axes; ++d) shape_.push_back(out_.extent(d));
    } else if (varies_) {
      for (const Given& given : given_) shape_.rank = std::max(shape_.rank, given.rank());
      std::fill_n(shape_.extents, shape_.rank, 1);
      for (const Given& given : given_) {
        for (int d = 0; d < given.rank(); ++d) {
          npy_intp& extent = shape_.extents[shape_.rank - given.rank() + d];
          if (extent == 1) extent = given.array.extent(d);
        }
      }
    }
    rank_ = shape_.rank;
    if (law_.components == Law::as_listed) {
      shape_.push_back(given_[count_ - 1].array.size());
      detail::require(shape_.extents[rank_] > 0, "krng: there must be at least one class");
    } else if (vector_axes != 0) {
      shape_.push_back(law_.components);
    }
    // A value depends on its row-major index alone, so a vector stands for any shape.
    is_flat_ = (source_ == nullptr && streams_ == nullptr) || rank_ > detail::max_fill_rank;
  }

  /// Returns the array that the law writes, or nothing if the result is one number.
  Array place_output() {
    if (!out_ && shape_.rank == 0 && options_.size.is_none()) {
      place(arrays_.out, number_, law_.number_type.size, 0);
      return {};
    }
    if (out_ && !(out_.type() == result_type(law_) && out_.has_shape(shape_) &&
                  PyArray_ISCARRAY(out_.raw()))) {
      check("require_output")(out_, dtype_of(result_type(law_)), shape_.tuple());
    }
    Array values = can_write_out() ? out_ : Array(shape_, law_.number_type);
    spread(arrays_.out, values,
           law_.number_type.size * (rank_ < shape_.rank ? shape_.extents[rank_] : 1), rank_);
    return values;
  }

  /// The elements of a strided `out` must not overlap, which they cannot if its axes nest.
  [[nodiscard]] bool can_write_out() const {
    if (!out_ || !(out_.type() == law_.number_type)) return false;
    if (out_.is_dense()) return true;
    if (is_flat_ || rank_ < shape_.rank || options_.shift != 0 || !out_.is_strided()) return false;
    std::vector<std::pair<npy_intp, npy_intp>> axes(rank_);
    for (int d = 0; d < rank_; ++d) axes[d] = {out_.stride(d), out_.extent(d)};
    std::sort(axes.begin(), axes.end());
    auto span = static_cast<npy_intp>(law_.number_type.size);
    for (const auto& [stride, extent] : axes) {
      if (extent > 1 && stride < span) return false;
      span += stride * (extent - 1);
    }
    return true;
  }

  void place_parameters(const Array& values) {
    for (std::size_t p = 0; p < count_; ++p) {
      Array& array = given_[p].array;
      detail::FillShape& to = arrays_.parameters[p];
      const NumberType type = law_.parameters[p].type;
      const int rank = given_[p].rank();
      if (!varies_ || rank == 0) {
        place(to, given_[p].data(), type.size, varies_ ? arrays_.out.rank : rank);
        for (int d = 0; d < to.rank; ++d) {
          place_axis(to, d, varies_ ? arrays_.out.dimensions[d].extent : array.size(),
                     varies_ ? 0 : 1);
        }
        continue;
      }
      Shape elements = shape_;
      elements.rank = rank_;
      for (int d = 1; d <= rank; ++d) {
        const npy_intp extent = array.extent(rank - d);
        if (d <= rank_ && (extent == 1 || extent == shape_.extents[rank_ - d])) continue;
        throw py::value_error(
            text("krng: a parameter of the shape {} does not broadcast to the result's shape {}",
                 given_[p].shape(), elements.tuple()));
      }
      // An element's parameters are read before it is written, so the two may be one array.
      const bool overlaps =
          !array.is(values) && array.data() < values.end() && values.data() < array.end();
      if (overlaps || (is_flat_ && !(array.is_dense() && array.has_shape(elements)))) {
        const Array own(elements, type);
        own.assign(array);
        array = own;
      }
      spread(to, array, type.size, rank);
    }
  }

  static void place(detail::FillShape& to, const void* data, std::size_t element_size, int rank) {
    to.footprint.address = reinterpret_cast<std::uintptr_t>(data);
    to.footprint.element_size = static_cast<std::int64_t>(element_size);
    to.footprint.rank = to.rank = rank;
    to.is_empty = false;
  }

  static void place_axis(detail::FillShape& to, int d, std::int64_t extent, std::int64_t stride) {
    to.dimensions[d] = {extent, stride, 0, extent};
    to.footprint.extents[d] = extent;
    to.footprint.strides[d] = stride;
    to.is_empty |= extent == 0;
  }

  /// Gives an array the result's extents, by broadcasting its first `rank` axes.
  void spread(detail::FillShape& to, const Array& array, std::size_t element_size, int rank) const {
    place(to, array.data(), element_size, is_flat_ ? std::min(rank_, 1) : rank_);
    if (is_flat_ && rank_ > 0) {
      return place_axis(to, 0, PyArray_MultiplyList(shape_.extents, rank_), 1);
    }
    for (int d = 0; d < rank_; ++d) {
      const int own = d - (rank_ - rank);
      const bool is_repeated = own < 0 || array.extent(own) != shape_.extents[d];
      place_axis(to, d, shape_.extents[d],
                 is_repeated ? 0 : array.stride(own) / to.footprint.element_size);
    }
  }

  void place_window() {
    if (options_.window.is_none()) return;
    if (streams_ == nullptr) {
      throw py::type_error(
          "krng: a window needs a Streams, because all tiles must share one step; call "
          "source.next() once and use the result");
    }
    detail::require(!is_flat_, "krng: with a window, an array can have at most 8 dimensions",
                    rank_);
    const py::list sides = check("sides")(options_.window, rank_);
    for (int d = 0; d < rank_; ++d) {
      detail::FillDimension& dimension = arrays_.out.dimensions[d];
      std::tie(dimension.origin, dimension.global_extent) =
          sides[d].cast<std::pair<std::int64_t, std::int64_t>>();
    }
  }

  void call_law() {
    if (Engine* const engine = bound<Engine>(origin_)) return law_.draw(arrays_, *engine);
    // Another thread may keep the GIL for milliseconds, which a short fill must not wait for.
    std::optional<py::gil_scoped_release> unlocked;
    const auto unlock = [&] {
      if (size_of(arrays_.out) > 4096) unlocked.emplace();
    };
    if (source_ != nullptr || streams_ != nullptr) {
      unlock();
      return law_.fill(arrays_, source_ != nullptr ? detail::StepArgument(*source_)
                                                   : detail::StepArgument(*streams_));
    }
    if (law_.quantile == nullptr) {
      throw py::value_error(
          text("krng: {} in {} has no quantile function", law_.name, dtype_name(law_)));
    }
    const Numbers p = origin_.cast<Array>().numbers();
    unlock();
    law_.quantile(arrays_, p);
  }

  const Options& options_;
  py::handle origin_;
  const Source* source_;
  const Streams* streams_;
  Array out_;
  const Law& law_;
  std::size_t count_;  // of the parameters
  std::array<Given, most_parameters> given_;
  bool varies_ = false;  // whether the elements have parameters of their own
  Shape shape_;          // of the result, with a last axis for a vector's components
  int rank_ = 0;         // without that axis
  bool is_flat_ = false;
  Arrays arrays_;
  alignas(16) char number_[16];
};

/// draw(origin, name, parameters, size, options, dtype=None, out=None, shift=0). It is bound by
/// hand, since pybind11 takes longer to dispatch a call than krng does to draw a value.
inline PyObject* draw(PyObject* /*module*/, PyObject* const* given, Py_ssize_t count) {
  try {
    if (count < 5 || !PyTuple_Check(given[2]) || !PyDict_Check(given[4])) {
      throw py::type_error("krng: the compiled draw has other arguments");
    }
    Options options{given[3], count > 5 ? given[5] : Py_None, count > 6 ? given[6] : Py_None,
                    count > 7 ? py::handle(given[7]).cast<int>() : 0};
    if (PyDict_GET_SIZE(given[4]) != 0) options.read(given[4]);
    return Draw(given[0], given[1], py::reinterpret_borrow<py::tuple>(given[2]), options)
        .run()
        .release()
        .ptr();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const py::builtin_exception& error) {
    error.set_error();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
  return nullptr;
}

/// Gives the last class of each row what the others leave, as NumPy's multinomial does, unless it
/// has that but for rounding. The array is contiguous, and its last axis is not empty.
inline void complete_probabilities(const Array& pvals, double rounding) {
  auto* const first = pvals.numbers().as<double>();
  const npy_intp length = pvals.extent(pvals.rank() - 1);
  for (double* row = first; row != first + pvals.size(); row += length) {
    for (const double* p = row; p != row + length; ++p) {
      detail::require(*p >= 0 && *p <= 1, "krng: multinomial's pvals must be from 0 to 1", *p);
    }
    const double others = std::accumulate(row, row + length - 1, 0.0);
    detail::require(others <= 1 + rounding,
                    "krng: multinomial's pvals must not add up to more than 1; for weights, call "
                    "draw(\"multinomial\", n, weights)",
                    others);
    double& last = row[length - 1];
    if (std::abs(others + last - 1) > rounding) last = std::max(1 - others, 0.0);
  }
}

inline void bind_draw(py::module_& module) {
  static PyMethodDef methods[] = {
      {"draw", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(draw)), METH_FASTCALL,
       nullptr},
      {}};
  if (PyModule_AddFunctions(module.ptr(), methods) != 0) throw py::error_already_set();

  module.def("complete_probabilities", complete_probabilities);
  module.def("laws", [] {
    py::list all;
    for (const Law& law : laws()) {
      all.append(py::make_tuple(law.name, py::tuple(parameter_names(law)), dtype_name(law)));
    }
    return all;
  });
}

}  // namespace krng::python

#endif
