#include "pivoted_cholesky.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace krng::detail {
namespace {

using X = Real<double>;

std::string indefinite(const std::string& reason) {
  return "is not positive semi-definite: " + reason;
}

}  // namespace

std::string element_name(std::size_t i, std::size_t j) {
  return "(" + std::to_string(i) + ", " + std::to_string(j) + ")";
}

PivotedCholesky::PivotedCholesky(const std::vector<double>& covariance, std::size_t n,
                                 double tolerance)
    : covariance_(covariance),
      n_(n),
      tolerance_(tolerance),
      slack_(2 * tolerance_),
      floor_(variance_floor()),
      sigma_(n),
      unexplained_(n),
      pivots_(n) {
  std::iota(pivots_.begin(), pivots_.end(), 0);
  read_variances();
  check_pairs();
  add_columns(tolerance_, [](std::size_t /*i*/) { return true; });
  check_remainder();
}

PivotedCholesky PivotedCholesky::continued(double error) const {
  PivotedCholesky more = *this;
  more.add_columns(
      error, [&](std::size_t i) { return more.unexplained_[i] > more.amplification(i) * error; });
  if (more.rank() > rank()) more.check_remainder();
  return more;
}

CovarianceFactor PivotedCholesky::factor() const {
  CovarianceFactor factor{std::vector<double>(n_ * n_), pivots_, static_cast<int>(rank())};
  for (std::size_t k = 0; k < rank(); ++k) {
    for (std::size_t place = k; place < n_; ++place) {
      const std::size_t i = pivots_[place];
      factor.matrix[i * n_ + pivots_[k]] = (columns_[k][i] * sigma_[i]).value();
    }
  }
  return factor;
}

X PivotedCholesky::scaled(std::size_t i, std::size_t j) const {
  if (sigma_[i] == 0 || sigma_[j] == 0) return 0;
  return given(i, j) / sigma_[std::max(i, j)] / sigma_[std::min(i, j)];
}

/// A variance that should be 0 may come out of a subtraction as noise of either sign, and then its
/// correlations mean nothing. The rows whose variance is not positive show how large that noise is.
/// This function returns the variance for which 16 times the noise is just within the tolerance, so
/// that smaller variances can be scaled by it instead. It returns 0, for no floor, if there is no
/// noise or if the floor would be above the median variance.
X PivotedCholesky::variance_floor() const {
  X noise = 0;
  std::vector<X> variances(n_);
  for (std::size_t i = 0; i < n_; ++i) {
    variances[i] = given(i, i);
    if (variances[i] > 0) continue;
    for (std::size_t j = 0; j < n_; ++j) noise = max(noise, abs(X(given(i, j))));
  }
  if (noise == 0) return 0;
  const auto median = variances.begin() + static_cast<std::ptrdiff_t>((n_ - 1) / 2);
  std::nth_element(variances.begin(), median, variances.end());
  return noise <= *median * tolerance_ * 0x1p-4 ? noise * 16 / tolerance_ : X(0);
}

void PivotedCholesky::read_variances() {
  for (std::size_t i = 0; i < n_; ++i) {
    const X variance = given(i, i);
    if (floor_ == 0 && !is_non_negative(variance.value())) {
      object(indefinite("the variance " + element_name(i, i) + " is negative"), given(i, i), 0);
      return;
    }
    const bool is_raised = variance < floor_;
    sigma_[i] = sqrt(is_raised ? floor_ : variance);
    unexplained_[i] = is_raised ? variance / floor_ : X(sigma_[i] == 0 ? 0 : 1);
  }
}

void PivotedCholesky::check_pairs() {
  for (std::size_t i = 0; i < n_; ++i) {
    for (std::size_t j = 0; j < i && !fault_; ++j) {
      const X scale = sigma_[i] * sigma_[j];
      if (abs(X(given(i, j)) - given(j, i)) > scale * slack_) {
        object("is not symmetric: " + element_name(i, j) + " differs from " + element_name(j, i),
               given(i, j), 0);
      } else if (scale == 0 ? given(i, j) != 0 : abs(scaled(i, j)) > 1 + slack_) {
        object(indefinite(element_name(i, j) + " exceeds the product of the standard deviations"),
               given(i, j), 0);
      }
    }
  }
}

/// Adds a column for the variable with the most variance left, again and again while one has more
/// than `least`. That variable moves to the front of the remaining pivots, which keep their order.
/// A variable that `accepts` turns down is passed over.
template <class Accepts>
void PivotedCholesky::add_columns(X least, const Accepts& accepts) {
  std::vector<bool> is_passed_over(n_);
  const auto claim = [&](int i) { return is_passed_over[i] ? X(0) : unexplained_[i]; };
  while (!fault_ && rank() < n_) {
    const auto rest = pivots_.begin() + static_cast<std::ptrdiff_t>(rank());
    const auto best =
        std::max_element(rest, pivots_.end(), [&](int i, int j) { return claim(i) < claim(j); });
    if (claim(*best) <= least) return;
    if (accepts(*best)) {
      std::rotate(rest, best, best + 1);
      add_column();
    } else {
      is_passed_over[*best] = true;
    }
  }
}

/// Returns the most by which errors of size 1 in the correlations could change the variance left to
/// variable i. That is (1 + |b|)^2, where |b| is the sum of the absolute values of the variable's
/// regression coefficients on the pivots.
X PivotedCholesky::amplification(std::size_t i) const {
  std::vector<X> coefficients(rank());
  X sum = 1;
  for (std::size_t k = rank(); k-- > 0;) {
    const std::vector<X>& column = columns_[k];
    X left = column[i];
    for (std::size_t m = k + 1; m < rank(); ++m) left -= column[pivots_[m]] * coefficients[m];
    coefficients[k] = left / column[pivots_[k]];
    sum += abs(coefficients[k]);
  }
  return sum * sum;
}

/// Returns the correlations that the columns so far leave unexplained, between the variable at
/// `place` and each one after it. The result is indexed by variable.
std::vector<X> PivotedCholesky::remainder(std::size_t place) const {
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

void PivotedCholesky::add_column() {
  const std::size_t pivot = pivots_[rank()];
  std::vector<X> column = remainder(rank());
  column[pivot] = sqrt(unexplained_[pivot]);
  for (std::size_t later = rank() + 1; later < n_; ++later) {
    const std::size_t i = pivots_[later];
    column[i] /= column[pivot];
    unexplained_[i] = fma(-column[i], column[i], unexplained_[i]);
    if (unexplained_[i] < -slack_) {
      object(indefinite("given other variables, the share of variance left to variable " +
                        std::to_string(i) + " is negative"),
             unexplained_[i].value(), min(-unexplained_[i], 2 * unexplained_[pivot]));
      return;
    }
  }
  columns_.push_back(std::move(column));
}

/// Variables with no variance left can have no covariance left either.
void PivotedCholesky::check_remainder() {
  for (std::size_t place = rank(); place < n_ && !fault_; ++place) {
    const std::vector<X> left = remainder(place);
    for (std::size_t i = 0; i < n_ && !fault_; ++i) {
      if (abs(left[i]) <= slack_) continue;
      const X last_pivot = rank() > 0 ? unexplained_[pivots_[rank() - 1]] : X(1);
      object(indefinite("other variables leave " + element_name(i, pivots_[place]) +
                        " no variance, but a correlation"),
             left[i].value(), min(abs(left[i]), 2 * last_pivot));
    }
  }
}

/// Records a fault, and the least tolerance that might avoid it. A larger tolerance helps only by
/// stopping at an earlier pivot or by allowing the bad value, and `excess` is the slack that the
/// easier of those two needs. With a floor, all the scales depend on the tolerance, so no such
/// bound is known.
void PivotedCholesky::object(const std::string& reason, double value, X excess) {
  fault_ = {reason, value, floor_ == 0 ? (excess * 0.5).value() : 0};
}

}  // namespace krng::detail
