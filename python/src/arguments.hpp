// Reads the arguments of a call that draws: the law, its parameters, and the result's shape.
#ifndef KRNG_PYTHON_SRC_ARGUMENTS_HPP
#define KRNG_PYTHON_SRC_ARGUMENTS_HPP

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "law.hpp"
#include "numpy.hpp"

namespace krng::python {

/// The C++ code gives 16-bit values as floats. NumPy has no bfloat16, so those stay floats.
inline NumberType result_type(const Law& law) {
  return std::string_view(law.type) == "half" ? NumberType{'f', 2} : law.number_type;
}

inline std::string dtype_name(const Law& law) {
  return law.type == "bhalf" ? "bfloat16" : py::str(dtype_of(result_type(law))).cast<std::string>();
}

/// The laws of one name.
struct Family {
  std::vector<const Law*> laws;
  const Law* usual;  // the one of float64 or int64, or else the first
};

inline const Family& family_named(py::handle name) {
  static std::vector<Family> families;
  static const py::handle places = [] {
    py::dict all;
    for (const Law& law : laws()) {
      const auto place = all.attr("setdefault")(law.name, families.size()).cast<std::size_t>();
      Family& family = place < families.size() ? families[place] : families.emplace_back();
      if (family.laws.empty() || law.type == "double" || law.type == "int64") family.usual = &law;
      family.laws.push_back(&law);
    }
    return all.release();
  }();
  if (PyObject* const place = PyDict_GetItem(places.ptr(), name.ptr())) {
    return families[PyLong_AsSize_t(place)];
  }
  throw py::value_error(
      text("krng: there is no distribution {!r}; see krng.distributions()", name));
}

inline const Law& find_law(py::handle name, py::handle dtype) {
  const Family& family = family_named(name);
  if (dtype.is_none()) return *family.usual;
  auto wanted = py::reinterpret_borrow<py::object>(dtype);
  const bool is_bfloat = py::isinstance<py::str>(dtype) &&
                         PyUnicode_CompareWithASCIIString(dtype.ptr(), "bfloat16") == 0;
  PyArray_Descr* given = nullptr;
  if (!is_bfloat) {
    if (PyArray_DescrConverter(dtype.ptr(), &given) == 0) throw py::error_already_set();
    wanted = owned(reinterpret_cast<PyObject*>(given));
  }
  for (const Law* law : family.laws) {
    if (is_bfloat != (law->type == "bhalf")) continue;
    const NumberType type = result_type(*law);
    if (is_bfloat ||
        (given->kind == type.kind && PyArray_EquivTypenums(given->type_num, type_number(type)))) {
      return *law;
    }
  }
  std::string names;
  for (const Law* law : family.laws) names += (names.empty() ? "" : ", ") + dtype_name(*law);
  throw py::type_error(text("krng: {} has the dtypes {}; got {}", name, names, wanted));
}

inline py::object parameter_names(const Law& law) {
  return py::str(law.parameter_names).attr("replace")(",", " ").attr("split")();
}

/// A parameter in its law's type: one number, or an array.
class Given {
 public:
  void read(const Law& law, std::size_t p, py::handle value) {
    const auto [type, form] = law.parameters[p];
    const auto name = [&] { return text("{}'s {}", law.name, parameter_names(law)[py::int_(p)]); };
    const bool is_array = Array::is_array(value.ptr());
    if (is_array) array = py::reinterpret_borrow<Array>(value);
    if (is_array ? !(array.type() == type)
                 : !read_number(value.ptr(), type) && !read_list(value, type)) {
      array = check("numbers")(value, dtype_of(type), name());
    }
    const bool is_list = form == Parameter::Form::list;
    if (form != Parameter::Form::per_element && rank() != (is_list ? 1 : 0)) {
      throw py::value_error(text("krng: {} must be {}; got the shape {}", name(),
                                 is_list ? "a list" : "one number", shape()));
    }
    if (array && !(is_list ? array.is_dense() : array.is_strided())) array = array.copy();
  }

  [[nodiscard]] int rank() const { return array ? array.rank() : 0; }
  [[nodiscard]] const void* data() const { return array ? array.data() : number_; }
  [[nodiscard]] py::object shape() const {
    return array ? array.attr("shape") : py::object(py::tuple());
  }

  Array array;

 private:
  /// Returns false, with no error set, for anything but an ordinary number that the type holds.
  bool read_number(PyObject* value, NumberType type) {
    int overflow = 0;
    if (PyLong_Check(value) || PyArray_IsScalar(value, SignedInteger)) {
      const std::int64_t whole = PyLong_AsLongLongAndOverflow(value, &overflow);
      if (overflow != 0) return false;
      if (whole == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
      return type.kind == 'f' ? keep_real(static_cast<double>(whole), type)
                              : keep_whole(whole, type);
    }
    return type.kind == 'f' && (PyFloat_Check(value) || PyArray_IsScalar(value, Float)) &&
           keep_real(PyFloat_AsDouble(value), type);
  }

  /// Returns false for anything but a list or a tuple of such numbers.
  bool read_list(py::handle value, NumberType type) {
    if (!PyList_Check(value.ptr()) && !PyTuple_Check(value.ptr())) return false;
    const py::tuple items = py::reinterpret_borrow<py::object>(value);
    Shape shape;
    shape.push_back(static_cast<npy_intp>(items.size()));
    array = Array(shape, type);
    char* to = array.data();
    for (const py::handle item : items) {
      if (!read_number(item.ptr(), type)) return false;
      to = std::copy_n(number_, type.size, to);
    }
    return true;
  }

  bool keep_real(double x, NumberType type) {
    return type.size == 8 ? keep(x) : std::abs(x) < 1e38 && keep(static_cast<float>(x));
  }

  bool keep_whole(std::int64_t x, NumberType type) {
    const std::size_t digits = 8 * type.size - (type.kind == 'i' ? 1 : 0);
    if ((x < 0 && type.kind == 'u') || (digits < 63 && (x < 0 ? ~x : x) >> digits != 0)) {
      return false;
    }
    switch (type.size) {
      case 1: return keep(static_cast<std::uint8_t>(x));
      case 2: return keep(static_cast<std::uint16_t>(x));
      case 4: return keep(static_cast<std::uint32_t>(x));
      default: return keep(x);
    }
  }

  template <class T>
  bool keep(T x) {
    std::memcpy(number_, &x, sizeof(T));
    return true;
  }

  alignas(8) char number_[8] = {};
};

/// Appends a `size`, which is one integer or several.
inline void read_size(py::handle size, Shape& shape) {
  const auto append = [&](py::handle extent) {
    int overflow = 0;
    const auto count =
        PyLong_Check(extent.ptr()) ? PyLong_AsLongLongAndOverflow(extent.ptr(), &overflow) : -1;
    shape.push_back(
        count >= 0
            ? count
            : check("extents")(py::make_tuple(extent), "size")[py::int_(0)].cast<npy_intp>());
  };
  if (PyLong_Check(size.ptr())) return append(size);
  const py::tuple several = py::isinstance<py::tuple>(size)
                                ? py::reinterpret_borrow<py::object>(size)
                                : check("extents")(size, "size");
  for (const py::handle extent : several) append(extent);
}

}  // namespace krng::python

#endif
