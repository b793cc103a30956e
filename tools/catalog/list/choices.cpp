// The digests of resampling, of weighted samples and of tables.
//
// There are 70001 weights. One in eight is zero. KIND is `float` or `double` for weights around the
// smallest normal number, and `log_float` or `log_double` for logarithms from -64 to -1/4.
//
// - `resample/SCHEME_KIND`: 50001 ancestors
// - `weighted_sample/KIND`: a sample of 5001
// - `tables/float`, `double`: The weights are 1000 rows of 70. For i below 4096, `streams(i)` draws
//   by row i mod 1000: from a `DiscreteTables`, from a `PiecewiseLinearTables` whose knot k is k^2,
//   and by `weighted_index`.
#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/algorithms/discrete_tables.hpp>
#include <krng/algorithms/piecewise_linear_tables.hpp>
#include <krng/algorithms/resample.hpp>
#include <krng/algorithms/weighted_sample.hpp>
#include <krng/distributions/weighted_index.hpp>
#include <optional>
#include <string>
#include <vector>

#include "../buffer.hpp"
#include "../recipe.hpp"
#include "../sections.hpp"

namespace krng::catalog {
namespace {

/// Plain weights lie on both sides of the smallest normal number, and logarithms from -2^-2 to
/// -2^6. One in eight is a weight of zero. They are built from integers, so that no flag can change
/// them.
template <class T>
std::vector<detail::BitsOf<T>> weight_bits(bool are_logarithms) {
  using F = detail::Ieee<T>;
  using Bits = detail::BitsOf<T>;
  constexpr Bits unit = F::fraction_mask + 1;  // adds one to the exponent
  std::vector<Bits> weights(fill_length);
  Philox4x32 random(7);
  for (Bits& bits : weights) {
    const Bits size = detail::next_word<Bits>(random) % (8 * unit);
    const bool is_zero = random() % 8 == 0;
    bits = are_logarithms
               ? F::sign_mask | (is_zero ? F::exponent_mask : (F::bias - 2) * unit + size)
               : (is_zero ? 0 : size);
  }
  return weights;
}

/// The ancestors that a scheme of resampling chooses, or a weighted sample if there is no scheme.
template <class Space, class T>
Words chosen(const Streams& streams, bool are_logarithms, std::optional<Resampling> scheme) {
  const Buffer<Space> given(weight_bits<T>(are_logarithms));
  const ViewIn<Space, const T*> values(given.template as<T>(), fill_length);
  const ViewIn<Space, std::int64_t*> out("krng::catalog", scheme ? 50001 : 5001);
  const auto choose_by = [&](const auto& weights) {
    if (scheme) return resample(Space(), out, weights, streams, *scheme);
    weighted_sample_without_replacement(Space(), out, weights, streams);
  };
  if (are_logarithms) {
    choose_by(log_weights(values));
  } else {
    choose_by(values);
  }
  return row_major(out);
}

}  // namespace

/// The same weights as 1000 rows of 70. As densities, they have the squares as their knots.
template <class Space, class T>
Words from_tables(const Streams& streams) {
  constexpr int rows = 1000;
  constexpr int width = 70;
  const Buffer<Space> given(weight_bits<T>(false));
  const T* const values = given.template as<T>();
  const ViewIn<Space, const T**, Kokkos::LayoutRight> weights(values, rows, width);
  std::vector<T> squares(width);
  for (int k = 0; k < width; ++k) squares[k] = static_cast<T>(k * k);
  const Buffer<Space> knots(squares);
  const DiscreteTables<int, Space> tables(weights);
  const PiecewiseLinearTables<T, Space> spectra(
      ViewIn<Space, const T*>(knots.template as<T>(), width), weights);
  return returned_by<Space>(KOKKOS_LAMBDA(std::int64_t i) {
    Generator generator = streams(i);
    const std::int64_t row = i % rows;
    Kokkos::Array<std::uint64_t, 3> words{};
    words[0] = tables[row](generator);
    words[1] = word_of(spectra[row](generator));
    words[2] = weighted_index(Kokkos::subview(weights, row, Kokkos::ALL), generator);
    return words;
  });
}

KRNG_CATALOG_SECTION(add_choices) {
  const auto add = [&](const std::string& kind, auto draw, bool are_logarithms) {
    append(backend.calls,
           {{"resample", "systematic_" + kind, draw, are_logarithms, Resampling::systematic},
            {"resample", "stratified_" + kind, draw, are_logarithms, Resampling::stratified},
            {"resample", "multinomial_" + kind, draw, are_logarithms, Resampling::multinomial},
            {"weighted_sample", kind, draw, are_logarithms, std::nullopt}});
  };
  add("float", chosen<Space, float>, false);
  add("double", chosen<Space, double>, false);
  add("log_float", chosen<Space, float>, true);
  add("log_double", chosen<Space, double>, true);
  append(backend.calls, {{"tables", "float", from_tables<Space, float>},
                         {"tables", "double", from_tables<Space, double>}});
}

}  // namespace krng::catalog
