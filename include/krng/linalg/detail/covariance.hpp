#ifndef KRNG_LINALG_DETAIL_COVARIANCE_HPP
#define KRNG_LINALG_DETAIL_COVARIANCE_HPP

#include <cstddef>
#include <cstdint>
#include <vector>

namespace krng::detail {

/// The matrix F for which F F^T is the covariance. If its rows and its columns are both taken in
/// the order of `pivots`, it is lower triangular, and its columns from `rank` on are zero.
struct CovarianceFactor {
  std::vector<double> matrix;  // n x n, row after row
  std::vector<int> pivots;
  int rank = 0;
};

/// Factors an n x n matrix, given row after row, with the same bits under any compiler and flags.
/// Throws std::invalid_argument unless it is finite, and symmetric and positive semi-definite up to
/// `tolerance`, which is relative to the variances.
CovarianceFactor factor_covariance(const std::vector<double>& covariance, std::size_t n,
                                   double tolerance);

enum class ComputedIn : std::uint8_t { single_precision, double_precision };

/// Factors the matrix with a tolerance that is chosen to suit it. `type` is the precision that the
/// user computed the matrix in, which says how large its rounding errors may be.
CovarianceFactor factor_covariance(const std::vector<double>& covariance, std::size_t n,
                                   ComputedIn type);

}  // namespace krng::detail

#endif
