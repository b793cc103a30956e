// Sums with no rounding, by MPFR, and terms to try them on.
#ifndef KRNG_UNIT_TESTS_SUMS_EXACT_SUM_HPP
#define KRNG_UNIT_TESTS_SUMS_EXACT_SUM_HPP

#include <mpfr.h>

#include <Kokkos_Core.hpp>
#include <catalog/sums.hpp>
#include <cmath>
#include <limits>
#include <vector>

namespace krng::test {

/// The T nearest to the exact sum of the terms and of `extra` 2^exponent.
template <class T>
T nearest_sum(const std::vector<T>& terms, double extra = 0, int exponent = 0) {
  mpfr_t sum;
  mpfr_init2(sum, 2400);
  mpfr_set_d(sum, extra, MPFR_RNDN);
  mpfr_mul_2si(sum, sum, exponent, MPFR_RNDN);
  for (const T term : terms) mpfr_add_d(sum, sum, term, MPFR_RNDN);
  const auto result =
      static_cast<T>(sizeof(T) == 4 ? mpfr_get_flt(sum, MPFR_RNDN) : mpfr_get_d(sum, MPFR_RNDN));
  mpfr_clear(sum);
  return std::isnan(result) ? std::numeric_limits<T>::quiet_NaN() : result;
}

template <class T>
auto bits_of(T x) {
  return detail::untrusted_bits(x);
}

/// The catalog's terms, by group.
template <class T>
std::vector<std::vector<T>> groups_of_terms(bool within_range) {
  const std::vector<T> terms = catalog::sum_terms<T>(within_range);
  std::vector<std::vector<T>> groups(catalog::sum_groups);
  for (std::size_t i = 0; i < terms.size(); ++i) groups[i % groups.size()].push_back(terms[i]);
  return groups;
}

/// Sums that lie on, or next to, the midpoint of two values, at both ends of the range too.
template <class T>
std::vector<std::vector<T>> hard_sums() {
  using Limits = std::numeric_limits<T>;
  const T half = Limits::epsilon() / 2;
  const T big = Limits::max();
  const T tiny = Limits::denorm_min();
  const T inf = Limits::infinity();
  const T half_of_big = std::ldexp(half, Limits::max_exponent - 1);
  return {{},
          {-0.0, -0.0},
          {1, -1},
          {1, half},
          {1, half, half * half},
          {1, 3 * half},
          {-1, -3 * half, half * half},
          {1, -half / 2, -half * half},
          {big, big, -big},
          {big, big},
          {-big, -half_of_big},
          {big, half_of_big, -half_of_big * half},
          {tiny, tiny, tiny},
          {Limits::min(), -tiny},
          {inf, -big, -big},
          {-inf, 1},
          {inf, 1, -inf},
          {1, -Limits::quiet_NaN(), inf}};
}

template <class Space, class T>
Kokkos::View<T*, Space> view_of(std::vector<T> values) {
  const Kokkos::View<T*, Space> view("values", values.size());
  Kokkos::deep_copy(view, Kokkos::View<T*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}

}  // namespace krng::test

#endif
