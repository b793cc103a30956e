// What the compiled library needs of a communicator to add bins over its ranks. <krng/mpi.hpp>
// provides it, so that the library itself needs no MPI.
#ifndef KRNG_SUMS_DETAIL_RANKS_HPP
#define KRNG_SUMS_DETAIL_RANKS_HPP

#include <cstdint>
#include <functional>
#include <krng/sums/detail/totals.hpp>
#include <vector>

namespace krng::detail {

struct Ranks {
  /// Replaces each word by its sum, or by its bitwise or, over all ranks.
  std::function<void(std::vector<std::int64_t>& words, bool by_or)> combine;
  /// Turns this rank's ReductionMark into that of the sum. If one rank throws, they all do.
  std::function<ReductionMark(ReductionMark)> next_mark;

  /// Whether all ranks have the same numbers. Each is sent with its complement, so a bit comes back
  /// set in both only if the ranks disagree on it.
  [[nodiscard]] bool agree_on(const std::vector<std::int64_t>& numbers) const {
    std::vector<std::int64_t> both;
    for (const std::int64_t number : numbers) {
      both.push_back(number);
      both.push_back(~number);
    }
    combine(both, true);
    for (std::size_t k = 0; k < both.size(); k += 2) {
      if ((both[k] & both[k + 1]) != 0) return false;
    }
    return true;
  }

  /// Combines the words' low 32 bits and their signed high 32 bits apart, because a sum of whole
  /// words could overflow. It returns the two results of each word side by side.
  template <class Word>
  [[nodiscard]] std::vector<std::int64_t> combine_halves(const Word* words, std::int64_t count,
                                                         bool by_or = false) const {
    std::vector<std::int64_t> halves(2 * count);
    for (std::int64_t i = 0; i < count; ++i) {
      halves[2 * i] = static_cast<std::uint32_t>(words[i]);
      halves[2 * i + 1] = static_cast<std::int64_t>(words[i]) >> 32;
    }
    combine(halves, by_or);
    return halves;
  }
};

}  // namespace krng::detail

#endif
