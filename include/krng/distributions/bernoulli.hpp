/// @file
/// The Bernoulli distribution: a weighted coin.
#ifndef KRNG_DISTRIBUTIONS_BERNOULLI_HPP
#define KRNG_DISTRIBUTIONS_BERNOULLI_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/distributions/detail/leading_word.hpp>
#include <krng/distributions/detail/quantile.hpp>
#include <krng/math/detail/plain.hpp>
#include <krng/math/detail/real.hpp>

namespace krng {
namespace detail {

/// A number in [0, 1], split without rounding into its first 32 binary digits and the rest. The
/// number 1 is written as 0.111..., so its leading digits are all ones and its rest is 1.
struct BinaryDigits {
  std::uint32_t leading;
  double rest;

  KOKKOS_FORCEINLINE_FUNCTION explicit BinaryDigits(Real<double> p) {
    const Real<double> scaled = p * 0x1p32;
    leading = static_cast<std::uint32_t>(min(scaled, UINT32_MAX).value());
    rest = (scaled - leading).value();
  }

  template <class Lanes, class Word>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Verdict<Lanes> decide(const Word& word) const {
    return {Lanes::select(word < leading, Lanes::broadcast(1U), Lanes::broadcast(0U)),
            word == leading};
  }

  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t break_tie(std::uint32_t /*word*/,
                                                      Engine& engine) const {
    Real<double> left = rest;
    while (left > 0 && left < 1) {
      const BinaryDigits digits(left);
      const auto verdict = digits.decide<OneLane>(next_word<std::uint32_t>(engine));
      if (!verdict.is_tie) return verdict.value;
      left = digits.rest;
    }
    return left > 0 ? 1 : 0;
  }
};

}  // namespace detail

/// The Bernoulli distribution, which gives `true` with probability `p`.
///
/// The probability is exact however small `p` is, because 32-bit words are compared with the binary
/// digits of `p` until they differ.
///
/// @requires `p` is from 0 to 1.
/// @cost One 32-bit word a value. Once in 2^32 times the word equals the leading digits of `p`, and
/// more words may be needed.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Bernoulli is_absorbed(0.25);
/// int absorbed = 0;
/// for (int i = 0; i < 1000; ++i) absorbed += is_absorbed(gen) ? 1 : 0;
/// assert(absorbed > 150 && absorbed < 350);
/// ```
class Bernoulli
    : public detail::Converted<Bernoulli, bool, 4, detail::RuleSampler<detail::BinaryDigits>> {
 public:
  /// Makes a fair coin, with `p = 0.5`.
  KOKKOS_FORCEINLINE_FUNCTION Bernoulli() : Bernoulli(0.5) {}

  /// Takes the probability of `true`.
  KOKKOS_FORCEINLINE_FUNCTION explicit Bernoulli(double p)
      : Converted({detail::BinaryDigits(checked(p))}) {}

  KRNG_TAKES_EXACT(Bernoulli)

  /// Returns the parameter.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION double p() const {
    return ((detail::Real<double>(sampler_.rule.leading) + sampler_.rule.rest) * 0x1p-32).value();
  }

  /// Returns whether `p` is above the probability of `false`, as rounded to a `double`. `p = 0`
  /// gives the least possible value, and `p = 1` the greatest.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool quantile(detail::Probability p) const {
    const detail::Real<double> chance = this->p();
    if (p.is_one()) return chance > 0;
    return chance == 1 || p.value() > 1 - chance;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static double checked(double p) {
    detail::require(detail::is_from_zero_to(p, 1), "krng::Bernoulli: p must be from 0 to 1", p);
    return p;
  }
};

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
