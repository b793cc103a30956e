// Decides whether two strided Views, A and B, share a byte.
//
// Each byte of A lies at A's first byte plus a sum of index times stride. Each byte of B lies at
// B's last byte minus such a sum. So the Views meet if and only if the distance from A's first byte
// to B's last is a sum of the strides of both, with each taken no more often than its extent
// allows. StrideSums searches for such a sum.
#include <algorithm>
#include <cstddef>
#include <krng/algorithms/detail/overlap.hpp>
#include <numeric>

namespace krng::detail {
namespace {

class StrideSums {
 public:
  /// Adds a term for each dimension of a View, and one for the bytes within an element. Returns the
  /// distance from the View's first byte to its last.
  std::int64_t add(const Footprint& view) {
    std::int64_t span = add_term(1, view.element_size - 1);
    std::uint64_t elements = 1;
    for (int d = 0; d < view.rank; ++d) {
      span += add_term(view.strides[d] * view.element_size, view.extents[d] - 1);
      elements *= view.extents[d];
    }
    steps_left_ += elements;
    return span;
  }

  /// Whether the distance is one of the sums.
  bool reach(std::int64_t distance) {
    std::sort(terms_.begin(), terms_.end(),
              [](const Term& a, const Term& b) { return a.stride > b.stride; });
    for (std::size_t t = count_; t-- > 0;) {
      Term& term = terms_[t];
      const Term& next = terms_[t + 1];
      term.span = term.stride * term.most + next.span;
      term.divisor = term.stride == 1 ? 0 : std::gcd(term.stride, next.divisor);
      term.spare = term.stride == 1 ? term.most : next.spare;
    }
    return reach_from(0, distance);
  }

 private:
  /// A stride that may be taken up to `most` times. The other members prune the search: every sum
  /// of this term and those after it is at most `span`, and exceeds a multiple of `divisor` by at
  /// most `spare`.
  struct Term {
    std::int64_t stride;
    std::int64_t most;
    std::int64_t span;
    std::int64_t divisor;
    std::int64_t spare;
  };

  /// Terms of equal stride are merged. Subviews of one View have the same strides, so that leaves
  /// little to search.
  std::int64_t add_term(std::int64_t stride, std::int64_t most) {
    if (stride == 0 || most == 0) return 0;
    std::size_t t = 0;
    while (t < count_ && terms_[t].stride != stride) ++t;
    count_ = std::max(count_, t + 1);
    terms_[t].stride = stride;
    terms_[t].most += most;
    return stride * most;
  }

  // NOLINTNEXTLINE(misc-no-recursion): one level for each term
  bool reach_from(std::size_t t, std::int64_t distance) {
    const Term& term = terms_[t];
    if (distance > term.span) return false;
    if (term.divisor == 0) return true;
    if (distance % term.divisor > term.spare) return false;
    const std::int64_t rest = terms_[t + 1].span;
    for (std::int64_t times = std::min(term.most, distance / term.stride);
         times >= 0 && distance - times * term.stride <= rest; --times) {
      if (steps_left_-- == 0 || reach_from(t + 1, distance - times * term.stride)) return true;
    }
    return false;
  }

  std::array<Term, 2 * Footprint::max_rank + 2> terms_{};  // the last stays empty
  std::size_t count_ = 0;
  std::uint64_t steps_left_ = 1000000;
};

bool has_no_element(const Footprint& view) {
  const auto* const end = view.extents.data() + view.rank;
  return view.address == 0 || std::find(view.extents.data(), end, 0) != end;
}

}  // namespace

bool overlap(const Footprint& a, const Footprint& b) {
  if (has_no_element(a) || has_no_element(b)) return false;
  StrideSums sums;
  const std::uintptr_t last_of_a = a.address + sums.add(a);
  const std::uintptr_t last_of_b = b.address + sums.add(b);
  return a.address <= last_of_b && b.address <= last_of_a &&
         sums.reach(static_cast<std::int64_t>(last_of_b - a.address));
}

bool coincide(const Footprint& a, const Footprint& b) {
  for (int d = 0; d < a.rank; ++d) {
    if (a.extents[d] > 1 && a.strides[d] != b.strides[d]) return false;
  }
  return a.address == b.address && a.element_size == b.element_size;
}

}  // namespace krng::detail
