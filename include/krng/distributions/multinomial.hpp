/// @file
/// The multinomial distribution: how a number of trials fall into classes.
#ifndef KRNG_DISTRIBUTIONS_MULTINOMIAL_HPP
#define KRNG_DISTRIBUTIONS_MULTINOMIAL_HPP

#include <krng/base/detail/hide_min_max.hpp>

#include <cstddef>
#include <cstdint>
#include <krng/base/detail/basics.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/detail/count_type.hpp>
#include <krng/distributions/detail/integer_parameter.hpp>
#include <type_traits>

namespace krng {
namespace detail {

/// The sampler of a Multinomial. It points to the Multinomial's arrays and has their length as a
/// member, so that one SIMD kernel serves every N.
struct MultinomialSampler {
  template <class Engine>
  KOKKOS_FORCEINLINE_FUNCTION Kokkos::Array<Drawn<std::uint64_t, Engine>, most_components>
  operator()(Engine& engine) const {
    Kokkos::Array<Drawn<std::uint64_t, Engine>, most_components> counts;
    draw(engine, counts);
    return counts;
  }

  template <class Engine, class Counts>
  KOKKOS_FORCEINLINE_FUNCTION void draw(Engine& engine, Counts& counts) const {
    using Count = std::decay_t<decltype(counts[0])>;
    using X = RealIn<double, Engine>;
    X left = n;
    KRNG_UNROLL_IF_SHORT
    for (std::size_t i = 0; i + 1 < length; ++i) {
      X count = left;
      if (!agree(engine, left == 0)) {
        count = BinomialSampler<LanesOf<Engine>>(engine, left, lighter_share[i]).successes(engine);
        if (is_heavier[i]) count = left - count;
        left -= count;
      }
      counts[i] = static_cast<Count>(count_word(count));
    }
    counts[length - 1] = static_cast<Count>(count_word(left));
  }

  std::size_t length;
  const double* lighter_share;
  const bool* is_heavier;
  std::int64_t n;
};

/// Checks the parameters of a multinomial distribution, and sets up the arrays of its sampler.
template <class Int>
KOKKOS_FORCEINLINE_FUNCTION void split_weights(Int n, const double* weights, std::size_t length,
                                               double* lighter_share, bool* is_heavier) {
  using X = Real<double>;
  require(is_number_of_trials(n), "krng::Multinomial: n must be from 0 to 9e15", n);
  X after = 0;
  for (std::size_t i = length; i-- > 0;) {
    require(is_non_negative(weights[i]),
            "krng::Multinomial: weights must be finite and not negative", weights[i]);
    const X weight = weights[i];
    const X total = weight + after;
    require(is_finite(total.value()), "krng::Multinomial: the sum of the weights must be finite",
            total.value());
    is_heavier[i] = weight > after;
    lighter_share[i] = total > 0 ? (min(weight, after) / total).value() : 0;
    after = total;
  }
  require(after > 0, "krng::Multinomial: weights must not all be zero");
}

}  // namespace detail

/// The multinomial distribution, which gives a `Kokkos::Array` of `N` counts that add up to `n`.
/// Each of `n` trials falls into one class, with a probability in proportion to the class's weight.
///
/// @requires `Int` is an integer type of 16 to 64 bits. `N` is at least 1. `n` is a whole number
/// from 0 to 9e15 that `Int` can hold. The weights are not negative and not all 0, and their sum is
/// finite.
/// @cost Up to `N - 1` binomial values. Each splits the trials that are left between one class and
/// all the later classes. It counts the side of smaller weight, so that a tiny weight keeps its
/// precision wherever it stands in the list.
/// @fails The constructor throws `std::invalid_argument` for a bad parameter.
///
/// ```cpp
/// krng::Generator gen = krng::Streams(42)(0);
/// const krng::Multinomial<int, 3> split(100, {5.0, 3.0, 2.0});
/// const Kokkos::Array<int, 3> counts = split(gen);
/// assert(counts[0] + counts[1] + counts[2] == 100);
/// ```
template <class Int, std::size_t N>
class Multinomial {
  static_assert(detail::is_count_type<Int>,
                "krng::Multinomial<Int, N>: Int must be an integer type of 16 to 64 bits");
  static_assert(N >= 1, "krng::Multinomial<Int, N>: N must be at least 1");

 public:
  using result_type = Kokkos::Array<Int, N>;

  /// Takes the number of trials and the weight of each class. The weights need not add up to 1.
  KOKKOS_FUNCTION Multinomial(detail::IntegerParameter<Int> n,
                              const Kokkos::Array<double, N>& weights)
      : weights_(weights),
        n_(n.checked("krng::Multinomial: n must be a whole number that Int holds")) {
    detail::split_weights(n_, weights.data(), N, lighter_share_.data(), is_heavier_.data());
  }

  /// These return the parameters.
  [[nodiscard]] KOKKOS_FUNCTION Int n() const { return n_; }
  [[nodiscard]] KOKKOS_FUNCTION const Kokkos::Array<double, N>& weights() const { return weights_; }

  /// Draws one array of counts from `engine`.
  template <class Engine>
  KRNG_SAMPLER_FUNCTION result_type operator()(Engine&& engine) const {
    result_type counts{};
    impl_sampler().draw(engine, counts);
    return counts;
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION detail::MultinomialSampler impl_sampler() const {
    return {N, lighter_share_.data(), is_heavier_.data(), static_cast<std::int64_t>(n_)};
  }

 private:
  Kokkos::Array<double, N> lighter_share_{};
  Kokkos::Array<bool, N> is_heavier_{};
  Kokkos::Array<double, N> weights_;
  Int n_;
};

/// Lets `Multinomial{n, weights}` take its integer type from `n` and its length from `weights`.
template <class Int, std::size_t N>
KOKKOS_DEDUCTION_GUIDE Multinomial(Int, const Kokkos::Array<double, N>&) -> Multinomial<Int, N>;

}  // namespace krng

#include <krng/base/detail/restore_min_max.hpp>
#endif
