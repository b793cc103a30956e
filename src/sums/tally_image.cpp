// Compares the shapes of tallies, and adds them over ranks.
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

std::uint64_t words_in_use(const TallyWords& words) {
  std::uint64_t used = 0;
  for (int k = 0; k < words.shape.words(); ++k) {
    std::uint64_t any = 0;
    for (std::int64_t bin = 0; bin < words.shape.bins; ++bin) any |= words.word(k, bin);
    if (any != 0) used |= std::uint64_t{1} << k;
  }
  return used;
}

namespace {

/// Replaces word k of a window's bins by its sum over the ranks. The carries go to the words above,
/// so those must have had their turn.
void sum_word(const TallyWords& window, int k, const Ranks& ranks) {
  const bool holds_infinities = k == window.shape.digits();
  const std::vector<std::int64_t> halves =
      ranks.combine_halves(&window.word(k, 0), window.shape.bins, holds_infinities);
  for (std::int64_t bin = 0; bin < window.shape.bins; ++bin) {
    window.word(k, bin) = halves[2 * bin];
    if (holds_infinities) continue;
    const auto [digit, carry] = balanced_digit(halves[2 * bin + 1], TallyWords::width - 32);
    window.add_to_word(k, bin, static_cast<std::uint64_t>(digit) << 32);
    window.add_to_word(k + 1, bin, carry);
  }
}

}  // namespace

void sum_over_ranks(const TallyImage& tally, const Ranks& ranks) {
  const TallyShape& shape = tally.shape;
  if (!ranks.agree_on({shape.bins, static_cast<std::int64_t>(shape.range), shape.real_size})) {
    throw std::invalid_argument("krng::all_reduce: the ranks' tallies differ; this one has " +
                                describe(shape));
  }

  std::uint64_t mark = 0;
  tally.for_each_window([&](std::int64_t first, const TallyWords& window) {
    tally.read(first, window);
    if (first == 0) mark = ranks.next_mark(window.notes() >> TallyWords::mark_shift);
    std::vector<std::int64_t> facts{
        static_cast<std::int64_t>(words_in_use(window)),
        static_cast<std::int64_t>(window.notes() & TallyWords::both_notes)};
    ranks.combine(facts, true);
    for (int k = shape.words() - 1; k >= 0; --k) {
      if ((facts[0] >> k & 1) != 0) sum_word(window, k, ranks);
    }
    window.notes() = facts[1] | mark << TallyWords::mark_shift;
    tally.write(first, window);
  });
}

}  // namespace krng::detail
