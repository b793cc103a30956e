// Builds an alias table from weights. It works in integers, so the probabilities add up exactly and
// no floating-point flag can change the table.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/alias_table.hpp>
#include <utility>
#include <vector>

namespace krng::detail {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr int table_bits = 96;

/// A weight is significand 2^exponent, apart from a constant factor.
struct Parts {
  std::uint64_t significand;
  int exponent;
};

/// Splits a weight so that its significand's leading bit is bit 52, even if it is subnormal.
Parts split(double weight) {
  using F = Ieee<double>;
  const std::uint64_t bits = bit_cast<std::uint64_t>(weight) & ~F::sign_mask;
  const auto exponent = static_cast<int>(bits >> F::fraction_bits);
  if (exponent != 0) return {(bits & F::fraction_mask) | (F::fraction_mask + 1), exponent};
  const int zeros = bits == 0 ? 53 : __builtin_clzll(bits) - 11;
  return {bits << zeros, 1 - zeros};
}

/// The weights times the power of two that makes the largest a 96-bit number, rounded down.
std::vector<Wide> to_integers(const std::vector<double>& weights) {
  int top = split(0).exponent;
  for (const double weight : weights) top = std::max(top, split(weight).exponent);
  std::vector<Wide> integers;
  integers.reserve(weights.size());
  for (const double weight : weights) {
    const auto [significand, exponent] = split(weight);
    integers.push_back((Wide{significand} << (table_bits - 53)) >> std::min(top - exponent, 127));
  }
  return integers;
}

Wide multiply_high(Wide a, Wide b) {
  constexpr Wide low = ~std::uint64_t{0};
  const Wide first = (a >> 64) * (b & low) + (((a & low) * (b & low)) >> 64);
  const Wide second = (a & low) * (b >> 64) + (first & low);
  return (a >> 64) * (b >> 64) + (first >> 64) + (second >> 64);
}

/// (2^254 - 1) / divisor by long division, for a divisor of 127 bits.
Wide reciprocal(Wide divisor) {
  Wide quotient = 0;
  Wide remainder = 0;
  for (int bit = 0; bit < 254; ++bit) {
    remainder = 2 * remainder + 1;
    quotient *= 2;
    if (remainder >= divisor) {
      remainder -= divisor;
      ++quotient;
    }
  }
  return quotient;
}

/// Scales the numbers to a sum of exactly 2^96. Each is rounded down, and the first of the largest
/// takes what is left over.
void normalise(std::vector<Wide>& shares) {
  Wide sum = 0;
  for (const Wide share : shares) sum += share;
  require(sum != 0, "krng::Discrete: weights must not all be zero");
  int shift = 0;
  while ((sum << shift) >> 126 == 0) ++shift;
  const Wide factor = reciprocal(sum << shift);

  Wide left_over = Wide{1} << table_bits;
  for (Wide& share : shares) {
    share = multiply_high(share << shift, factor) >> (126 - table_bits);
    left_over -= share;
  }
  *std::max_element(shares.begin(), shares.end()) += left_over;
}

/// Fills each column that is short with probability from a column that has too much, which becomes
/// its alias. The shares add up exactly, so the columns that remain at the end are exactly full,
/// and each is its own alias.
void fill_columns(std::vector<Wide>& shares, AliasTable& table) {
  const Wide capacity = Wide{1} << (64 + table.shift);
  std::vector<std::uint32_t> short_columns;
  std::vector<std::uint32_t> full_columns;
  short_columns.reserve(shares.size());
  full_columns.reserve(shares.size());
  const auto push = [&](std::uint32_t column) {
    (shares[column] < capacity ? short_columns : full_columns).push_back(column);
  };
  for (std::uint32_t column = 0; column < shares.size(); ++column) push(column);

  while (!short_columns.empty()) {
    const std::uint32_t column = short_columns.back();
    const std::uint32_t alias = full_columns.back();
    short_columns.pop_back();
    full_columns.pop_back();
    table.entries[column] = alias << table.shift | static_cast<std::uint32_t>(shares[column] >> 64);
    table.fine[column] = static_cast<std::uint64_t>(shares[column]);
    shares[alias] -= capacity - shares[column];
    push(alias);
  }
  for (const std::uint32_t column : full_columns) table.entries[column] = column << table.shift;
}

}  // namespace

AliasTable make_alias_table(std::vector<double> weights) {
  require(!weights.empty(), "krng::Discrete: weights must not be empty");
  require(weights.size() <= std::size_t{1} << 31,
          "krng::Discrete: there must be at most 2^31 weights", weights.size());
  for (const double weight : weights) {
    require(is_non_negative(weight), "krng::Discrete: weights must be finite and not negative",
            weight);
  }
  std::vector<Wide> shares = to_integers(weights);
  normalise(shares);

  std::int64_t last_drawn = static_cast<std::int64_t>(shares.size()) - 1;
  while (shares[last_drawn] == 0) --last_drawn;

  const auto classes = static_cast<std::int64_t>(weights.size());
  int column_bits = 1;
  while (std::size_t{1} << column_bits < weights.size()) ++column_bits;
  shares.resize(std::size_t{1} << column_bits);
  AliasTable table{{},
                   std::move(weights),
                   std::vector<std::uint32_t>(shares.size()),
                   std::vector<std::uint64_t>(shares.size()),
                   32 - column_bits,
                   0,
                   classes,
                   last_drawn};
  fill_columns(shares, table);
  return table;
}

}  // namespace krng::detail
