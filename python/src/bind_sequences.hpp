// Permutation, Sobol and LatinHypercube. The package makes each array contiguous, and has checked
// the counts and the dimensions.
#ifndef KRNG_PYTHON_SRC_BIND_SEQUENCES_HPP
#define KRNG_PYTHON_SRC_BIND_SEQUENCES_HPP

#include <cstdint>
#include <krng/algorithms/detail/fills/sobol.hpp>
#include <krng/algorithms/detail/runtime.hpp>
#include <krng/algorithms/detail/simd_kernels.hpp>
#include <krng/sequences/detail/sobol_table.hpp>
#include <krng/sequences/latin_hypercube.hpp>
#include <krng/sequences/permutation.hpp>
#include <type_traits>
#include <vector>

#include "numpy.hpp"

namespace krng::python {

/// Applies a Permutation, or its inverse, to each value.
inline void permute(const Array& values, std::uint64_t n, const Streams& streams, bool is_inverse) {
  const Numbers all = values.numbers();
  auto* const first = all.as<std::uint64_t>();
  const py::gil_scoped_release unlocked;
  const Permutation order(n, streams);
  for (std::uint64_t* value = first; value != first + all.size; ++value) {
    *value = is_inverse ? order.inverse(*value) : order(*value);
  }
}

/// Sets each element of `out` to point(an element's value, its index, its dimension).
template <class... Types, class Point>
void write_points(const Array& out, const Array& indices, const Array& dimensions,
                  const Point& point) {
  const Numbers values = out.numbers();
  const auto* const i = indices.numbers().as<std::uint64_t>();
  const auto* const d = dimensions.numbers().as<std::int32_t>();
  const py::gil_scoped_release unlocked;
  values.visit<Types...>([&](auto* first) {
    for (std::int64_t k = 0; k < values.size; ++k) point(first[k], i[k], d[k]);
  });
}

inline void hypercube_points(const Array& out, const Array& indices, const Array& dimensions,
                             std::uint64_t n, int width, const Streams& streams) {
  const LatinHypercube cube(n, width, streams);
  write_points<float, double>(out, indices, dimensions, [&](auto& x, std::uint64_t i, int d) {
    x = cube.point<std::decay_t<decltype(x)>>(i, d);
  });
}

class SobolWords {
 public:
  /// Without a Streams the sequence is plain.
  SobolWords(int dimensions, const Streams* streams)
      : words_(detail::make_sobol_words(dimensions)),
        table_{words_.data(), dimensions, streams != nullptr} {
    if (streams != nullptr) detail::draw_sobol_keys(words_, *streams);
  }

  void points(const Array& out, const Array& indices, const Array& dimensions) const {
    write_points<float, double, std::uint32_t, std::uint64_t>(
        out, indices, dimensions, [&](auto& x, std::uint64_t i, int d) {
          x = detail::sobol_point<std::decay_t<decltype(x)>>(table_, i, d);
        });
  }

  /// Each row of `out` is a point.
  void fill(const Array& out, std::uint64_t first) const {
    const Numbers values = out.numbers();
    if (values.size == 0) return;
    detail::SobolFill plan{table_,
                           values.data,
                           static_cast<int>(values.type.size),
                           values.type.kind == 'f',
                           table_.dimensions,
                           1,
                           first,
                           static_cast<std::uint64_t>(out.extent(0))};
    plan.divide(true);
    const detail::SobolKernel kernel = detail::sobol_kernel(simd_path());
    const py::gil_scoped_release unlocked;
    detail::OneThread::run(plan.tiles, [&](std::int64_t tile) { kernel(plan, tile); });
  }

 private:
  std::vector<std::uint64_t> words_;
  detail::SobolTable table_;
};

inline void bind_sequences(py::module_& module) {
  module.def("permute", permute);
  module.def("hypercube_points", hypercube_points);
  py::class_<SobolWords>(module, "Sobol", py::module_local())
      .def(py::init<int, const Streams*>())
      .def("points", &SobolWords::points)
      .def("fill", &SobolWords::fill);
}

}  // namespace krng::python

#endif
