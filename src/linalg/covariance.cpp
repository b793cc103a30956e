// Chooses the tolerance with which a covariance is factored. MultivariateNormal's entry gives the
// rules.
#include <algorithm>
#include <array>
#include <krng/base/detail/real_text.hpp>
#include <krng/base/detail/require.hpp>
#include <krng/linalg/detail/covariance.hpp>
#include <string>

#include "pivoted_cholesky.hpp"

namespace krng::detail {
namespace {

using X = Real<double>;

constexpr std::array<double, 16> round_tolerances{1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10,
                                                  1e-9,  1e-8,  1e-7,  1e-6,  1e-5,  1e-4,
                                                  1e-3,  1e-2,  0.1,   0.5};

constexpr const char* subject = "krng::linalg::MultivariateNormal: covariance ";

void check_finite(const std::vector<double>& covariance, std::size_t n) {
  for (std::size_t e = 0; e < covariance.size(); ++e) {
    if (is_finite(covariance[e])) continue;
    throw_invalid((subject + element_name(e / n, e % n) + " must be finite").c_str(),
                  covariance[e]);
  }
}

/// Tries ever larger round tolerances on a matrix that has a fault at `tolerance`. If the first
/// that lets it pass is at most `largest`, it returns that factor. Otherwise it throws, with a
/// message that names that tolerance.
CovarianceFactor factor_with_more_tolerance(const std::vector<double>& covariance, std::size_t n,
                                            double tolerance, double largest,
                                            const CovarianceFault& fault) {
  std::string advice = "No tolerance would let it pass";
  double least = fault.least_tolerance;
  for (const double next : round_tolerances) {
    if (next <= tolerance || next < least) continue;
    const PivotedCholesky attempt(covariance, n, next);
    if (const auto& next_fault = attempt.fault()) {
      least = next_fault->least_tolerance;
      continue;
    }
    if (next <= largest) return attempt.factor();
    advice = "If that is a rounding error, it would pass with tolerance " + real_text(next);
    break;
  }
  throw_invalid(
      (subject + fault.reason + "; got " + real_text(fault.value) + ". " + advice).c_str());
}

/// Carries the factorisation on if the variance that it left is real and not a rounding error. This
/// is needed because the usual tolerance grows with the dimension, and can exceed real variance.
///
/// Rounding errors have both signs, so they cannot supply many positive pivots in a row. The
/// variance counts as real if it gives a pivot to at least half of the remaining variables, or if
/// it is far above what rounding could make.
CovarianceFactor with_real_remainder(const PivotedCholesky& usual, std::size_t n, double epsilon) {
  if (usual.rank() == n) return usual.factor();
  const std::size_t most = usual.rank() + std::max<std::size_t>(8, (n - usual.rank()) / 2);
  if (most <= n) {
    const PivotedCholesky fine = usual.continued(epsilon);
    if (!fine.fault() && fine.rank() >= most) return fine.factor();
  }
  const PivotedCholesky coarse = usual.continued(64 * epsilon);
  return coarse.fault() ? usual.factor() : coarse.factor();
}

}  // namespace

CovarianceFactor factor_covariance(const std::vector<double>& covariance, std::size_t n,
                                   double tolerance) {
  require(is_non_negative(tolerance) && tolerance < 1,
          "krng::linalg::MultivariateNormal: tolerance must be at least 0 and below 1", tolerance);
  check_finite(covariance, n);
  const PivotedCholesky given(covariance, n, tolerance);
  const auto& fault = given.fault();
  return fault ? factor_with_more_tolerance(covariance, n, tolerance, 0, *fault) : given.factor();
}

CovarianceFactor factor_covariance(const std::vector<double>& covariance, std::size_t n,
                                   ComputedIn type) {
  check_finite(covariance, n);
  const bool is_float = type == ComputedIn::single_precision;
  const double epsilon = is_float ? 0x1p-23 : 0x1p-52;
  const double tolerance = (X(n + 64) * epsilon).value();
  const PivotedCholesky usual(covariance, n, tolerance);
  const auto& fault = usual.fault();
  if (!fault) return with_real_remainder(usual, n, epsilon);
  // A small matrix has seen little arithmetic, so there a fault is more likely to be a mistake.
  const X share = min(X(n) / 100, 1);
  const X largest = share * share * (is_float ? 1e-3 : 1e-6);
  return factor_with_more_tolerance(covariance, n, tolerance, largest.value(), *fault);
}

}  // namespace krng::detail
