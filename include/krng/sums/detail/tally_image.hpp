// A copy of a Tally's words in host memory, called an image, and the compiled functions that save
// it, load it and add it over ranks.
#ifndef KRNG_SUMS_DETAIL_TALLY_IMAGE_HPP
#define KRNG_SUMS_DETAIL_TALLY_IMAGE_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <krng/sums/detail/tally_words.hpp>
#include <string>
#include <utility>
#include <vector>

namespace krng::detail {

struct TallyImage {
  explicit TallyImage(const TallyShape& of) : shape(of), words(of.words() * of.bins) {}

  [[nodiscard]] TallyWords view() { return {shape, words.data()}; }

  TallyShape shape;
  std::vector<std::uint64_t> words;
};

/// Splits a word into digit + carry 2^width, with the digit in [-2^(width - 1), 2^(width - 1)). The
/// digit has a sign so that a small negative total leaves the higher words at zero.
inline std::pair<std::int64_t, std::int64_t> balanced_digit(std::int64_t word, int width) {
  const std::int64_t low = word & ((std::int64_t{1} << width) - 1);
  const std::int64_t rounds_up = low >> (width - 1);
  return {low - (rounds_up << width), (word >> width) + rounds_up};
}

/// Returns a mask whose bit k is set if word k of some bin is not zero.
std::uint64_t words_in_use(const TallyImage& image);

/// Describes a shape for a message, as in "100 bins of double with the range 2.5".
std::string describe(const TallyShape& shape);

/// Throws std::invalid_argument if the shapes differ.
void check_merge(const TallyShape& into, const TallyShape& from);

std::vector<std::byte> encode_tally(TallyImage image);
TallyImage decode_tally(const std::byte* data, std::size_t size, const TallyShape& wanted);
TallyImage read_tally(const std::string& path, const TallyShape& wanted);

/// Replaces each word by its sum, or by its bitwise or, over all ranks.
using CombineOverRanks = std::function<void(std::vector<std::int64_t>& words, bool by_or)>;

/// The sum of every rank's image. If one rank throws std::invalid_argument, they all do.
TallyImage sum_over_ranks(TallyImage own, const CombineOverRanks& combine);

}  // namespace krng::detail

#endif
