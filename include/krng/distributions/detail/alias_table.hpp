// Alias tables, and their construction on the host: A. Walker, "An efficient method for generating
// discrete random variables with general distributions", ACM TOMS 3(3), 1977; M. Vose, "A linear
// algorithm for generating random numbers with a given distribution", IEEE TSE 17(9), 1991.
#ifndef KRNG_DISTRIBUTIONS_DETAIL_ALIAS_TABLE_HPP
#define KRNG_DISTRIBUTIONS_DETAIL_ALIAS_TABLE_HPP

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/distributions/detail/leading_word.hpp>
#include <krng/engines/detail/next_bits.hpp>
#include <vector>

namespace krng::detail {

/// The rule by which by_leading_words draws from an AliasTable, in any memory space.
struct AliasRule {
  const std::uint32_t* entries;
  const std::uint64_t* fine;
  int shift;

  template <class Lanes, class Word>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Verdict<Lanes> decide(const Word& word) const {
    const Word entry = Lanes::gather(entries, word >> shift);
    const std::uint32_t mask = (1U << shift) - 1;
    const Word level = word & mask;
    const Word threshold = entry & mask;
    // The column or its alias is chosen with masks, since a branch would often be mispredicted.
    const Word change = (word ^ entry) & (0 - ((level - threshold) >> 31));
    return {(entry ^ change) >> shift, level == threshold};
  }

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t break_tie(std::uint32_t word, Engine& engine) const {
    const std::uint32_t column = word >> shift;
    return next_word<std::uint64_t>(engine) < fine[column] ? column : entries[column] >> shift;
  }
};

/// A table that divides the 96-bit numbers among the classes, in proportion to their probabilities.
/// It has 2^(32 - shift) columns, and a number's top bits choose one. If the number's other bits
/// are below that column's threshold, the class is the column's own index. Otherwise it is a second
/// class that the column names, its alias.
///
/// The host can draw from it as it is, and Discrete holds a copy in Views.
struct AliasTable : Converted<AliasTable, std::int64_t, 4> {
  [[nodiscard]] RuleSampler<AliasRule> impl_sampler() const {
    return {{entries.data(), fine.data(), shift}};
  }
  [[nodiscard]] std::int64_t impl_result(std::uint32_t chosen) const { return first + chosen; }

  std::vector<double> weights;         // what it was made from, for the user to read back
  std::vector<std::uint32_t> entries;  // the alias, then the threshold's first `shift` bits
  std::vector<std::uint64_t> fine;     // the threshold's last 64 bits
  int shift;
  std::int64_t first;  // the value of class 0
  std::int64_t classes;
  std::int64_t last_drawn;  // the last class whose probability is not 0
};

// Each of these functions checks its arguments, and gives the same table on every machine.
AliasTable make_alias_table(std::vector<double> weights);
AliasTable make_poisson_table(double mean);
AliasTable make_binomial_table(std::int64_t n, double p);

/// The table of a piecewise linear density, whose classes are the triangles of in_triangle.
/// Neighbouring knots may be at most `widest` apart. The table keeps the densities as its
/// `weights`.
AliasTable make_triangle_table(const std::vector<double>& knots,
                               const std::vector<double>& densities, double widest);

}  // namespace krng::detail

#endif
