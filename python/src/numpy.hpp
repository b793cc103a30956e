// NumPy's arrays, by its C interface, and the package's own checks of arguments.
#ifndef KRNG_PYTHON_SRC_NUMPY_HPP
#define KRNG_PYTHON_SRC_NUMPY_HPP

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#include <numpy/arrayobject.h>
#include <numpy/ufuncobject.h>

#include <algorithm>
#include <complex>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <string>
#include <vector>

#include "numbers.hpp"

namespace krng::python {

namespace py = pybind11;

/// Takes over what a function of Python's C interface returned, or raises its error.
inline py::object owned(PyObject* result) {
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

/// Returns a function of krng._arguments. The module reads the usual kinds of argument by itself,
/// and leaves it to those functions to convert or to refuse the rest.
inline py::object check(const char* name) {
  static const py::handle module = py::module_::import("krng._arguments").release();
  return module.attr(name);
}

template <class... Values>
std::string text(const char* format, const Values&... values) {
  return py::str(format).format(values...);
}

inline int type_number(NumberType type) {
  constexpr int whole[] = {NPY_INT8,  NPY_INT16,  NPY_INT32,  NPY_INT64,
                           NPY_UINT8, NPY_UINT16, NPY_UINT32, NPY_UINT64};
  switch (type.kind) {
    case 'b': return NPY_BOOL;
    case 'f': return type.size == 8 ? NPY_DOUBLE : (type.size == 4 ? NPY_FLOAT : NPY_HALF);
    case 'c': return type.size == 8 ? NPY_CFLOAT : NPY_CDOUBLE;
    default: return whole[(type.kind == 'u' ? 4 : 0) + __builtin_ctzll(type.size)];
  }
}

inline py::object dtype_of(NumberType type) {
  return owned(reinterpret_cast<PyObject*>(PyArray_DescrFromType(type_number(type))));
}

inline py::object number_at(const void* data, NumberType type) {
  if (type == number_type<double>()) return py::float_(*static_cast<const double*>(data));
  if (type == number_type<std::int64_t>()) return py::int_(*static_cast<const std::int64_t*>(data));
  const py::object array =
      owned(PyArray_SimpleNewFromData(0, nullptr, type_number(type), const_cast<void*>(data)));
  return owned(PyArray_GETITEM(reinterpret_cast<PyArrayObject*>(array.ptr()),
                               static_cast<const char*>(data)));
}

struct Shape {
  void push_back(npy_intp extent) {
    detail::require(rank < NPY_MAXDIMS, "krng: the shape has more dimensions than NumPy allows");
    extents[rank++] = extent;
  }

  [[nodiscard]] py::tuple tuple() const {
    return py::cast(std::vector<npy_intp>(extents, extents + rank));
  }

  int rank = 0;
  npy_intp extents[NPY_MAXDIMS];
};

/// A NumPy array, or nothing. As the argument of a bound function it accepts only an array.
class Array : public py::object {
 public:
  PYBIND11_OBJECT_DEFAULT(Array, py::object, is_array)

  Array(Shape shape, NumberType type)
      : Array(owned(PyArray_SimpleNew(shape.rank, shape.extents, type_number(type)))) {}

  static bool is_array(PyObject* given) { return PyArray_Check(given) != 0; }

  [[nodiscard]] PyArrayObject* raw() const { return reinterpret_cast<PyArrayObject*>(ptr()); }
  [[nodiscard]] int rank() const { return PyArray_NDIM(raw()); }
  [[nodiscard]] npy_intp extent(int d) const { return PyArray_DIM(raw(), d); }
  [[nodiscard]] npy_intp stride(int d) const { return PyArray_STRIDE(raw(), d); }
  [[nodiscard]] npy_intp size() const { return PyArray_SIZE(raw()); }
  [[nodiscard]] char* data() const { return PyArray_BYTES(raw()); }
  [[nodiscard]] bool is_dense() const { return PyArray_ISCARRAY_RO(raw()); }

  [[nodiscard]] NumberType type() const {
    return {PyArray_ISNOTSWAPPED(raw()) ? PyArray_DESCR(raw())->kind : '?',
            static_cast<std::size_t>(PyArray_ITEMSIZE(raw()))};
  }

  [[nodiscard]] bool has_shape(const Shape& shape) const {
    const npy_intp* const own = PyArray_DIMS(raw());
    return std::equal(own, own + rank(), shape.extents, shape.extents + shape.rank);
  }

  /// Whether krng can walk it by its strides, which must be whole elements and not negative.
  [[nodiscard]] bool is_strided() const {
    for (int d = 0; d < rank(); ++d) {
      if (stride(d) < 0 || stride(d) % PyArray_ITEMSIZE(raw()) != 0) return false;
    }
    return PyArray_ISALIGNED(raw());
  }

  /// For a strided array that is not empty, the byte after its last element.
  [[nodiscard]] const char* end() const {
    const char* last = data();
    for (int d = 0; d < rank(); ++d) last += (extent(d) - 1) * stride(d);
    return last + PyArray_ITEMSIZE(raw());
  }

  [[nodiscard]] Array copy() const { return owned(PyArray_NewCopy(raw(), NPY_CORDER)); }

  /// It converts and broadcasts, and writes past any mask.
  void assign(const Array& values) const {
    if (PyArray_CopyInto(raw(), values.raw()) != 0) throw py::error_already_set();
  }

  /// For an array that the package has made contiguous.
  [[nodiscard]] Numbers numbers() const {
    detail::require(is_dense(), "krng: an array must be contiguous");
    return {data(), size(), type()};
  }
};

}  // namespace krng::python

#endif
