// Shuffles, samples and choices by weight, on one thread.
#ifndef KRNG_PYTHON_SRC_CHOICES_HPP
#define KRNG_PYTHON_SRC_CHOICES_HPP

#include <cstdint>
#include <krng/algorithms/resampling.hpp>
#include <krng/streams/detail/step_argument.hpp>
#include <optional>

#include "engine.hpp"
#include "numbers.hpp"

namespace krng::python {

// Indices are of type std::int64_t, and weights, knots and densities are floats or doubles.

/// krng::sample_without_replacement, and for a generator krng::distinct_indices.
void start_of_shuffle(const Numbers& out, std::uint64_t n, const detail::StepArgument& from);
void draw_distinct(const Numbers& out, std::uint32_t n, Engine& engine);

/// krng::resample, or krng::weighted_sample_without_replacement if there is no scheme.
void choose_by_weight(const Numbers& out, const Numbers& weights, bool are_logarithms,
                      std::optional<Resampling> scheme, const detail::StepArgument& from);

int draw_weighted_index(const Numbers& weights, Engine& engine);
std::int64_t draw_rounded(double x, Engine& engine);
std::int64_t draw_new_id(Engine& engine);

/// Writes the running sums of a DiscreteTables, or of a PiecewiseLinearTables if there are knots.
/// The knots are one row for all, or as many as the weights.
void add_up_rows(const Numbers& sums, std::int64_t rows, const Numbers& weights,
                 const std::optional<Numbers>& knots);

/// These draw from one row of such tables.
std::int64_t draw_from_row(const Numbers& sums, std::int64_t row, Engine& engine);
double draw_from_triangle(const Numbers& knots, std::int64_t triangle, Engine& engine);

}  // namespace krng::python

#endif
