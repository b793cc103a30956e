// krng::reproducible_sum, on one thread.
#ifndef KRNG_PYTHON_SRC_BIND_SUMS_HPP
#define KRNG_PYTHON_SRC_BIND_SUMS_HPP

#include <cstdint>
#include <krng/sums/reproducible_sum.hpp>
#include <type_traits>

#include "numpy.hpp"

namespace krng::python {

/// Writes the sum of each row of the terms. Both arrays are contiguous, and have one type.
inline void sum_rows(const Array& out, const Array& given) {
  const Numbers sums = out.numbers();
  const Numbers terms = given.numbers();
  const py::gil_scoped_release unlocked;
  sums.visit<float, double>([&](auto* first) {
    using T = std::remove_pointer_t<decltype(first)>;
    const T* term = terms.as<T>();
    for (std::int64_t row = 0; row < sums.size; ++row) {
      ReproducibleSum<T> sum;
      for (std::int64_t left = terms.size / sums.size; left > 0; --left) sum += *term++;
      first[row] = sum.value();
    }
  });
}

}  // namespace krng::python

#endif
