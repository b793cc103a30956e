// Cholesky factorisation with diagonal pivoting, which also serves singular matrices: N. Higham,
// Accuracy and Stability of Numerical Algorithms, 2nd edition, section 10.3.
//
// It factors the correlations, so that the variables' units decide neither the rank nor the errors.
#include <algorithm>
#include <krng/base/detail/require.hpp>
#include <krng/linalg/detail/covariance.hpp>
#include <krng/math/detail/exact.hpp>
#include <numeric>
#include <string>
#include <utility>

namespace krng::detail {
namespace {

using X = Exact<double>;

std::string element(std::size_t i, std::size_t j) {
  return "(" + std::to_string(i) + ", " + std::to_string(j) + ")";
}

[[noreturn]] void refuse(const std::string& reason, double value) {
  throw_invalid(("krng::linalg::MultivariateNormal: covariance " + reason).c_str(), value);
}

[[noreturn]] void refuse_indefinite(const std::string& reason, double value) {
  refuse("is not positive semi-definite: " + reason, value);
}

class Factorisation {
 public:
  Factorisation(const std::vector<double>& covariance, std::size_t n, double tolerance)
      : covariance_(covariance),
        n_(n),
        tolerance_(tolerance),
        slack_(2 * tolerance_),
        sigma_(n),
        unexplained_(n),
        pivots_(n) {
    std::iota(pivots_.begin(), pivots_.end(), 0);
  }

  CovarianceFactor run() {
    read_variances();
    check_pairs();
    while (rank() < n_ && choose_pivot()) add_column();
    check_remainder();

    CovarianceFactor factor{std::vector<double>(n_ * n_), pivots_, static_cast<int>(rank())};
    for (std::size_t k = 0; k < rank(); ++k) {
      for (std::size_t place = k; place < n_; ++place) {
        const std::size_t i = pivots_[place];
        factor.matrix[i * n_ + pivots_[k]] = (columns_[k][i] * sigma_[i]).value();
      }
    }
    return factor;
  }

 private:
  [[nodiscard]] std::size_t rank() const { return columns_.size(); }
  [[nodiscard]] double given(std::size_t i, std::size_t j) const { return covariance_[i * n_ + j]; }

  [[nodiscard]] X scaled(std::size_t i, std::size_t j) const {
    if (sigma_[i] == 0 || sigma_[j] == 0) return 0;
    return given(i, j) / sigma_[std::max(i, j)] / sigma_[std::min(i, j)];
  }

  void read_variances() {
    for (std::size_t i = 0; i < n_; ++i) {
      for (std::size_t j = 0; j < n_; ++j) {
        if (!is_finite(given(i, j))) refuse(element(i, j) + " must be finite", given(i, j));
      }
      if (!is_non_negative(given(i, i))) {
        refuse_indefinite("the variance " + element(i, i) + " is negative", given(i, i));
      }
      sigma_[i] = sqrt(X(given(i, i)));
      unexplained_[i] = sigma_[i] == 0 ? 0 : 1;
    }
  }

  void check_pairs() const {
    for (std::size_t i = 0; i < n_; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const X scale = sigma_[i] * sigma_[j];
        if (abs(X(given(i, j)) - given(j, i)) > scale * slack_) {
          refuse("is not symmetric: " + element(i, j) + " differs from " + element(j, i),
                 given(i, j));
        }
        if (scale == 0 ? given(i, j) != 0 : abs(scaled(i, j)) > 1 + slack_) {
          refuse_indefinite(element(i, j) + " exceeds the product of the standard deviations",
                            given(i, j));
        }
      }
    }
  }

  /// Moves the variable with the most variance left to the front of the rest, which keep their
  /// order. Returns false if rounding could account for that variance.
  bool choose_pivot() {
    const auto rest = pivots_.begin() + static_cast<std::ptrdiff_t>(rank());
    const auto best = std::max_element(
        rest, pivots_.end(), [&](int i, int j) { return unexplained_[i] < unexplained_[j]; });
    if (unexplained_[*best] <= tolerance_) return false;
    std::rotate(rest, best, best + 1);
    return true;
  }

  /// By variable: the correlations that the columns so far leave between the variable at `place`
  /// and those after it.
  [[nodiscard]] std::vector<X> remainder(std::size_t place) const {
    const std::size_t j = pivots_[place];
    std::vector<X> left(n_, X(0));
    for (std::size_t later = place + 1; later < n_; ++later) {
      const std::size_t i = pivots_[later];
      left[i] = scaled(std::max(i, j), std::min(i, j));
    }
    for (const std::vector<X>& column : columns_) {
      const X weight = -column[j];
      for (std::size_t later = place + 1; later < n_; ++later) {
        const std::size_t i = pivots_[later];
        left[i] = fma(weight, column[i], left[i]);
      }
    }
    return left;
  }

  void add_column() {
    const std::size_t pivot = pivots_[rank()];
    std::vector<X> column = remainder(rank());
    column[pivot] = sqrt(unexplained_[pivot]);
    for (std::size_t later = rank() + 1; later < n_; ++later) {
      const std::size_t i = pivots_[later];
      column[i] /= column[pivot];
      unexplained_[i] = fma(-column[i], column[i], unexplained_[i]);
      if (unexplained_[i] < -slack_) {
        refuse_indefinite("given other variables, the share of variance left to variable " +
                              std::to_string(i) + " is negative",
                          unexplained_[i].value());
      }
    }
    columns_.push_back(std::move(column));
  }

  /// Variables with no variance left can have no covariance left either.
  void check_remainder() const {
    for (std::size_t place = rank(); place < n_; ++place) {
      const std::vector<X> left = remainder(place);
      for (std::size_t i = 0; i < n_; ++i) {
        if (abs(left[i]) <= slack_) continue;
        refuse_indefinite("other variables leave " + element(i, pivots_[place]) +
                              " no variance, but a correlation",
                          left[i].value());
      }
    }
  }

  const std::vector<double>& covariance_;
  std::size_t n_;
  X tolerance_;
  X slack_;  // a remainder that is just within the tolerance must not be refused for its rounding
  std::vector<X> sigma_;
  std::vector<X> unexplained_;  // each variable's share of variance that the columns leave
  std::vector<int> pivots_;
  std::vector<std::vector<X>> columns_;  // each indexed by variable
};

}  // namespace

CovarianceFactor factor_covariance(const std::vector<double>& covariance, std::size_t n,
                                   double tolerance) {
  require(is_non_negative(tolerance) && tolerance < 1,
          "krng::linalg::MultivariateNormal: tolerance must be at least 0 and below 1", tolerance);
  return Factorisation(covariance, n, tolerance).run();
}

}  // namespace krng::detail
