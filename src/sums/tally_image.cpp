// Compares the shapes of tallies, and adds their images over ranks.
#include <algorithm>
#include <krng/sums/detail/tally_image.hpp>
#include <locale>
#include <sstream>
#include <stdexcept>

namespace krng::detail {

std::string describe(const TallyShape& shape) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(shape.real_size == 4 ? 9 : 17);
  text << shape.bins << " bins";
  if (shape.real_size == 0) return text.str();  // a Tally that was never assigned
  text << " of " << (shape.real_size == 4 ? "float" : "double");
  if (shape.range == 0) return text.str() + " with no range";
  text << " with the range "
       << (shape.real_size == 4 ? bit_cast<float>(static_cast<std::uint32_t>(shape.range))
                                : bit_cast<double>(shape.range));
  return text.str();
}

void check_merge(const TallyShape& into, const TallyShape& from) {
  if (into == from) return;
  throw std::invalid_argument("krng::Tally::merge: this tally has " + describe(into) +
                              ", but the other has " + describe(from));
}

std::uint64_t words_in_use(const TallyImage& image) {
  std::uint64_t used = 0;
  for (int k = 0; k < image.shape.words(); ++k) {
    const auto first = image.words.begin() + k * image.shape.bins;
    if (std::any_of(first, first + image.shape.bins,
                    [](std::uint64_t word) { return word != 0; })) {
      used |= std::uint64_t{1} << k;
    }
  }
  return used;
}

TallyImage sum_over_ranks(TallyImage own, const CombineOverRanks& combine) {
  const TallyShape& shape = own.shape;
  // One bitwise or compares the shapes. Each number is sent with its complement, so a bit comes
  // back set in both only if the ranks disagree on it.
  const auto range = static_cast<std::int64_t>(shape.range);
  const std::int64_t size = shape.real_size;
  std::vector<std::int64_t> facts{shape.bins,
                                  ~shape.bins,
                                  range,
                                  ~range,
                                  size,
                                  ~size,
                                  static_cast<std::int64_t>(words_in_use(own))};
  combine(facts, true);
  if (((facts[0] & facts[1]) | (facts[2] & facts[3]) | (facts[4] & facts[5])) != 0) {
    throw std::invalid_argument("krng::all_reduce: the ranks' tallies differ; this one has " +
                                describe(shape));
  }

  TallyImage total(shape);
  std::vector<std::int64_t> halves(2 * shape.bins);
  for (int k = 0; k < shape.words(); ++k) {
    if ((facts[6] >> k & 1) == 0) continue;
    // Each word is sent as two 32-bit halves, because a sum of whole words could overflow.
    for (std::int64_t bin = 0; bin < shape.bins; ++bin) {
      const auto word = static_cast<std::int64_t>(own.view().word(k, bin));
      halves[2 * bin] = word & 0xFFFFFFFF;
      halves[2 * bin + 1] = word >> 32;
    }
    const bool holds_infinities = k == shape.digits();
    combine(halves, holds_infinities);
    for (std::int64_t bin = 0; bin < shape.bins; ++bin) {
      if (holds_infinities) {
        total.view().word(k, bin) = halves[2 * bin];
        continue;
      }
      const auto [digit, carry] = balanced_digit(halves[2 * bin + 1], TallyWords::width - 32);
      total.view().add_to_word(k, bin, halves[2 * bin]);
      total.view().add_to_word(k, bin, static_cast<std::uint64_t>(digit) << 32);
      total.view().add_to_word(k + 1, bin, carry);
    }
  }
  return total;
}

}  // namespace krng::detail
