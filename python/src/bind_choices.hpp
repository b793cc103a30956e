// Shuffles, samples and choices by weight. The package makes each array contiguous.
#ifndef KRNG_PYTHON_SRC_BIND_CHOICES_HPP
#define KRNG_PYTHON_SRC_BIND_CHOICES_HPP

#include <cstdint>
#include <optional>

#include "choices.hpp"
#include "numpy.hpp"

namespace krng::python {

template <class From>
void bind_choices_from(py::module_& module) {
  module.def("start_of_shuffle", [](const Array& out, std::uint64_t n, const From& from) {
    const Numbers indices = out.numbers();
    const py::gil_scoped_release unlocked;
    start_of_shuffle(indices, n, from);
  });
  module.def("choose_by_weight", [](const Array& out, const Array& given, bool are_logarithms,
                                    std::optional<int> scheme, const From& from) {
    const Numbers indices = out.numbers();
    const Numbers weights = given.numbers();
    const py::gil_scoped_release unlocked;
    choose_by_weight(indices, weights, are_logarithms,
                     scheme ? std::optional(static_cast<Resampling>(*scheme)) : std::nullopt, from);
  });
}

inline void bind_choices(py::module_& module) {
  bind_choices_from<Source>(module);
  bind_choices_from<Streams>(module);
  module.def("distinct_indices", [](const Array& out, std::uint32_t n, Engine& engine) {
    draw_distinct(out.numbers(), n, engine);
  });
  module.def("weighted_index", [](const Array& weights, Engine& engine) {
    return draw_weighted_index(weights.numbers(), engine);
  });
  module.def("round_randomly", draw_rounded);
  module.def("new_id", draw_new_id);
  module.def("add_up_rows",
             [](const Array& sums, const Array& weights, const std::optional<Array>& knots) {
               add_up_rows(sums.numbers(), sums.extent(0), weights.numbers(),
                           knots ? std::optional(knots->numbers()) : std::nullopt);
             });
  module.def("draw_from_row", [](const Array& sums, std::int64_t row, Engine& engine) {
    return draw_from_row(sums.numbers(), row, engine);
  });
  module.def("draw_from_triangle", [](const Array& knots, std::int64_t triangle, Engine& engine) {
    return draw_from_triangle(knots.numbers(), triangle, engine);
  });
}

}  // namespace krng::python

#endif
