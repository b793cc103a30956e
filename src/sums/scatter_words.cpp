// Adds a ScatterSum over ranks.
#include <algorithm>
#include <krng/sums/detail/scatter_words.hpp>

namespace krng::detail {

void sum_over_ranks(const ScatterWords& words, const std::vector<std::int64_t>& shape,
                    const Ranks& ranks) {
  require(ranks.agree_on(shape),
          "krng::all_reduce: the ranks' ScatterSums differ in type, limit, layout or extents");
  ScatterNotes& notes = *words.notes;
  notes.mark = ranks.next_mark(notes.mark);

  // An or of two bad terms' bits is still beyond the limit, or a NaN.
  for (std::uint64_t* note : {&notes.ample_term, &notes.rounded_term, &notes.bad_term}) {
    std::vector<std::int64_t> all{static_cast<std::int64_t>(*note)};
    ranks.combine(all, true);
    *note = all[0];
  }
  const std::vector<std::int64_t> wraps = ranks.combine_halves(&notes.wraps, 1);
  notes.wraps = (static_cast<std::uint64_t>(wraps[1]) << 32) + wraps[0];

  constexpr std::int64_t window = 1 << 16;
  for (std::int64_t first = 0; first < words.size; first += window) {
    const std::int64_t count = std::min(window, words.size - first);
    const std::vector<std::int64_t> halves = ranks.combine_halves(words.totals + first, count);
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t high = halves[2 * i + 1] + (halves[2 * i] >> 32);
      words.totals[first + i] =
          static_cast<std::uint64_t>(high) << 32 | (halves[2 * i] & 0xFFFFFFFF);
      const std::int64_t lost = (high - static_cast<std::int32_t>(high)) >> 32;
      if (lost != 0) words.note_wraps(first + i, lost);
    }
  }
}

}  // namespace krng::detail
