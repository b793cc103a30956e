// Cholesky factorisation with diagonal pivoting, which also serves singular matrices: N. Higham,
// Accuracy and Stability of Numerical Algorithms, 2nd edition, section 10.3.
//
// It factors the correlations, so that the variables' units decide neither the rank nor the errors.
#ifndef KRNG_SRC_LINALG_PIVOTED_CHOLESKY_HPP
#define KRNG_SRC_LINALG_PIVOTED_CHOLESKY_HPP

#include <cstddef>
#include <krng/linalg/detail/covariance.hpp>
#include <krng/math/detail/real.hpp>
#include <optional>
#include <string>
#include <vector>

namespace krng::detail {

/// The reason why a matrix is not a covariance, to within some tolerance.
struct CovarianceFault {
  std::string reason;
  double value;
  double least_tolerance;  // any smaller tolerance meets the same fault
};

/// "(i, j)", for messages.
std::string element_name(std::size_t i, std::size_t j);

class PivotedCholesky {
  using X = Real<double>;

 public:
  /// Factors a finite n x n matrix, until no variable has more than `tolerance` of its variance
  /// left or a fault turns up. The matrix must outlive this object.
  PivotedCholesky(const std::vector<double>& covariance, std::size_t n, double tolerance);

  /// Returns a copy that carries on factoring below the tolerance. It takes a variable as a pivot
  /// if its remaining variance is more than errors of size `error` in the correlations could have
  /// made.
  [[nodiscard]] PivotedCholesky continued(double error) const;

  [[nodiscard]] const std::optional<CovarianceFault>& fault() const { return fault_; }
  [[nodiscard]] std::size_t rank() const { return columns_.size(); }
  [[nodiscard]] CovarianceFactor factor() const;

 private:
  [[nodiscard]] double given(std::size_t i, std::size_t j) const { return covariance_[i * n_ + j]; }
  [[nodiscard]] X scaled(std::size_t i, std::size_t j) const;
  [[nodiscard]] X variance_floor() const;
  [[nodiscard]] X amplification(std::size_t i) const;
  [[nodiscard]] std::vector<X> remainder(std::size_t place) const;

  void read_variances();
  void check_pairs();
  template <class Accepts>
  void add_columns(X least, const Accepts& accepts);
  void add_column();
  void check_remainder();
  void object(const std::string& reason, double value, X excess);

  const std::vector<double>& covariance_;
  std::size_t n_;
  X tolerance_;
  X slack_;  // twice the tolerance, so that rounding cannot fail a remainder just within it
  X floor_;  // a variable with less variance than this is scaled as if it had this much
  std::vector<X> sigma_;
  std::vector<X> unexplained_;  // each variable's share of variance not yet in the columns
  std::vector<int> pivots_;
  std::vector<std::vector<X>> columns_;  // each indexed by variable
  std::optional<CovarianceFault> fault_;
};

}  // namespace krng::detail

#endif
