// The compiled functions that save a Tally, load it and add it over ranks.
//
// Most of a bin's words are zero, so a tally can be forty times as large as its checkpoint. These
// functions therefore see it only through a window of a few thousand bins on the host.
#ifndef KRNG_SUMS_DETAIL_TALLY_IMAGE_HPP
#define KRNG_SUMS_DETAIL_TALLY_IMAGE_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <krng/streams/checkpoint_format.hpp>
#include <krng/sums/detail/ranks.hpp>
#include <krng/sums/detail/tally_words.hpp>
#include <string>
#include <utility>
#include <vector>

namespace krng::detail {

/// Copies between a tally and a window, which has the tally's notes and its bins from `first` on.
/// A caller that writes must write every window, in order.
struct TallyImage {
  using Copy = std::function<void(std::int64_t first, const TallyWords& window)>;

  /// It is no power of two, so that a bin's words do not all fall into one set of a cache.
  static constexpr std::int64_t most_bins = 4000;

  /// Calls visit(first, window) for each window in turn. It leaves the copying to `visit`.
  template <class Visit>
  void for_each_window(const Visit& visit) const {
    std::vector<std::uint64_t> words(shape.with_bins(std::min(shape.bins, most_bins)).length());
    for (std::int64_t first = 0; first < shape.bins; first += most_bins) {
      visit(first,
            TallyWords{shape.with_bins(std::min(shape.bins - first, most_bins)), words.data()});
    }
  }

  TallyShape shape;
  Copy read;
  Copy write;
};

/// Splits a word into digit + carry 2^width, with the digit in [-2^(width - 1), 2^(width - 1)). The
/// digit has a sign so that a small negative total leaves the higher words at zero.
inline std::pair<std::int64_t, std::int64_t> balanced_digit(std::int64_t word, int width) {
  const std::int64_t low = word & ((std::int64_t{1} << width) - 1);
  const std::int64_t rounds_up = low >> (width - 1);
  return {low - (rounds_up << width), (word >> width) + rounds_up};
}

/// Returns a mask whose bit k is set if word k of some bin is not zero.
std::uint64_t words_in_use(const TallyWords& words);

/// Describes a shape for a message, as in "100 bins of double with the range 2.5".
std::string describe(const TallyShape& shape);

/// Throws std::invalid_argument if the shapes differ.
void check_merge(const TallyShape& into, const TallyShape& from);

std::vector<std::byte> encode_tally(const TallyImage& tally);
/// It writes nothing unless the whole checkpoint is right.
void load_tally(const CheckpointInput& input, const TallyImage& tally);
/// The shape that the first bytes of a tally's checkpoint give.
TallyShape shape_in(const CheckpointInput& tally);

/// Replaces a tally by the sum of every rank's. If one rank throws std::invalid_argument, they all
/// do.
void sum_over_ranks(const TallyImage& tally, const Ranks& ranks);

}  // namespace krng::detail

#endif
