#include <cstddef>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/sequences/detail/sobol_digits.hpp>
#include <krng/sequences/detail/sobol_table.hpp>
#include <vector>

namespace krng::detail {
namespace {

/// Joe and Kuo's numbers, packed into bit fields. scripts/make_sobol.py writes the included file,
/// and describes the fields.
constexpr std::uint64_t packed_numbers[] = {
#include "direction_numbers.inc"
};

class Fields {
 public:
  /// The next field, of up to 32 bits.
  std::uint64_t take(int width) {
    const std::uint64_t* const word = packed_numbers + position_ / 64;
    const unsigned shift = position_ % 64;
    position_ += width;
    return (word[0] >> shift | word[1] << 1 << (63 - shift)) & ((std::uint64_t{1} << width) - 1);
  }

 private:
  std::size_t position_ = 0;
};

}  // namespace

// The recurrence is in S. Joe and F. Kuo, "Constructing Sobol sequences with better two-dimensional
// projections", SIAM Journal on Scientific Computing 30(5), 2008.
std::vector<std::uint64_t> make_sobol_words(int dimensions) {
  require(dimensions >= 1 && dimensions <= SobolTable::most_dimensions,
          "krng::Sobol: dimensions must be a whole number from 1 to 21201", dimensions);
  constexpr int bits = SobolTable::index_bits;
  const auto row = static_cast<std::size_t>(dimensions);
  std::vector<std::uint64_t> words(SobolTable::rows * row);
  for (int k = 0; k < bits; ++k) words[k * row] = std::uint64_t{1} << (bits - 1 - k);

  Fields fields;
  for (int d = 1; d < dimensions; ++d) {
    const auto degree = static_cast<int>(fields.take(5));
    // Bit j is the polynomial's coefficient of x^j. The leading one is left out.
    const std::uint64_t coefficients = 2 * fields.take(degree - 1) + 1;
    std::uint64_t v[bits];
    for (int k = 0; k < bits; ++k) {
      if (k < degree) {
        v[k] = (2 * fields.take(k) + 1) << (bits - 1 - k);
      } else {
        v[k] = v[k - degree] >> degree;
        for (std::uint64_t left = coefficients; left != 0; left &= left - 1) {
          v[k] ^= v[k - degree + Target::trailing_zeros(left)];
        }
      }
      words[k * row + d] = v[k];
    }
  }
  return words;
}

void draw_sobol_keys(std::vector<std::uint64_t>& words, const Streams& streams) {
  const std::size_t dimensions = words.size() / SobolTable::rows;
  std::uint64_t* const keys = words.data() + SobolTable::index_bits * dimensions;
  for (std::size_t d = 0; d < dimensions; ++d) {
    const Streams key = streams.impl_derive(Domain::sobol, d);
    keys[d] = key.key();
    keys[dimensions + d] = key.mask();
  }
}

}  // namespace krng::detail
