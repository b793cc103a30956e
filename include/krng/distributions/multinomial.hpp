#ifndef KRNG_DISTRIBUTIONS_MULTINOMIAL_HPP
#define KRNG_DISTRIBUTIONS_MULTINOMIAL_HPP

#include <Kokkos_Array.hpp>
#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <krng/base/detail/require.hpp>
#include <krng/distributions/binomial.hpp>
#include <krng/distributions/detail/count_type.hpp>

namespace krng {

/// How n trials fall into N classes, whose probabilities are in proportion to the weights.
///
/// Each class but the last takes a binomial share of the trials that are left. Of the class and
/// all those after it, the lighter side is the one drawn, so that a tiny weight keeps its digits
/// wherever it stands.
template <class Int, std::size_t N>
class Multinomial {
  static_assert(detail::is_count_type<Int>,
                "krng::Multinomial<Int, N>: Int must be an integer type of 16 to 64 bits");
  static_assert(N >= 1, "krng::Multinomial<Int, N>: N must be at least 1");
  using X = detail::Exact<double>;

 public:
  using result_type = Kokkos::Array<Int, N>;

  KOKKOS_FUNCTION Multinomial(Int n, const Kokkos::Array<double, N>& weights) : n_(n) {
    detail::require(detail::is_number_of_trials(n), "krng::Multinomial: n must be from 0 to 9e15",
                    n);
    X after = 0;
    for (std::size_t i = N; i-- > 0;) {
      detail::require(detail::is_non_negative(weights[i]),
                      "krng::Multinomial: weights must be finite and not negative", weights[i]);
      const X weight = weights[i];
      const X total = weight + after;
      detail::require(detail::is_finite(total.value()),
                      "krng::Multinomial: the sum of the weights must be finite", total.value());
      is_heavier_[i] = weight > after;
      lighter_share_[i] = total > 0 ? (min(weight, after) / total).value() : 0;
      after = total;
    }
    detail::require(after > 0, "krng::Multinomial: weights must not all be zero");
  }

  template <class Engine>
  KOKKOS_FUNCTION result_type operator()(Engine&& engine) const {
    result_type counts{};
    Int left = n_;
    for (std::size_t i = 0; i + 1 < N && left != 0; ++i) {
      const Int lighter = Binomial<Int>(left, lighter_share_[i])(engine);
      counts[i] = is_heavier_[i] ? static_cast<Int>(left - lighter) : lighter;
      left -= counts[i];
    }
    counts[N - 1] = left;
    return counts;
  }

 private:
  Kokkos::Array<double, N> lighter_share_{};
  Kokkos::Array<bool, N> is_heavier_{};
  Int n_;
};

}  // namespace krng

#endif
