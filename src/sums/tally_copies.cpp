// How a thread comes by its copy of a Tally's bins, and how the copies are read.
#include <algorithm>
#include <atomic>
#include <krng/sums/detail/tally_copies.hpp>

namespace krng::detail {
namespace {

/// A signed 64-bit factor shifts a significand by up to 62 places.
constexpr int binades = 63;
/// How many of them are left for values above the largest of the first ones.
constexpr int binades_above = 12;

std::atomic<std::uint32_t> threads_numbered{0};

/// Whether the copy's words are set. Other threads may ask while the owner sets them.
bool is_open(const TallyCopy& copy) { return __atomic_load_n(&copy.span, __ATOMIC_ACQUIRE) != 0; }

void add_wide(const TallyWords& words, std::int64_t bin, int place, __int128_t total) {
  constexpr int width = TallyWords::width;
  __uint128_t size = total < 0 ? 0 - static_cast<__uint128_t>(total) : total;
  for (; size != 0; place += width, size >>= width) {
    words.add_at(bin, place, size & ((std::uint64_t{1} << width) - 1), total < 0);
  }
}

/// Chooses the binades of a copy. It leaves out the values that need a note or are errors.
template <class T>
void open(TallyCopy& copy, const TallyWords& shared, std::uint64_t* words) {
  using F = Ieee<T>;
  const int least_field = shared.dropped_bits<T>() + 1;
  const auto largest_field = static_cast<int>(copy.largest >> F::fraction_bits);
  if (largest_field < least_field) return;
  const int field = std::max(least_field, largest_field + binades_above + 1 - binades);
  const std::uint64_t end = shared.shape.range != 0 ? shared.shape.range + 1 : F::exponent_mask;
  copy.lowest = static_cast<std::uint64_t>(field) << F::fraction_bits;
  copy.place = field - least_field;
  copy.words = words;
  std::fill_n(words, 2 * shared.shape.bins, 0);
  __atomic_store_n(&copy.span,
                   std::min(end - copy.lowest, std::uint64_t{binades} << F::fraction_bits),
                   __ATOMIC_RELEASE);
}

}  // namespace

template <class T>
void TallyCopies::miss(const TallyWords& shared, std::int64_t bin, T x,
                       std::uint64_t& thread) const {
  shared.add(bin, x);
  if (words_ == nullptr) return;
  if (thread == 1) {
    // The address is what tells threads apart, since each module of a process may have its own
    // count.
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(&thread) / sizeof(thread);
    thread = (address * most_copies + threads_numbered++ % most_copies) * sizeof(TallyCopy);
  }
  TallyCopy& copy = copy_of(thread);
  std::uint64_t owner = __atomic_load_n(&copy.owner, __ATOMIC_RELAXED);
  if (owner == 0) {
    __atomic_compare_exchange_n(&copy.owner, &owner, thread, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
  }
  if (owner != thread || !is_finite(x)) return;
  if (copy.span != 0) {
    if (magnitude_bits(x) - copy.lowest < copy.span) {  // the bin's integer is full
      __int128_t& total = reinterpret_cast<__int128_t*>(copy.words)[bin];
      add_wide(shared, bin, copy.place, total);
      total = 0;
    }
    return;
  }
  copy.largest = std::max<std::uint64_t>(copy.largest, magnitude_bits(x));
  // Clearing 16 bins takes about as long as one atomic addition.
  const std::int64_t bins = shared.shape.bins;
  if (static_cast<std::int64_t>(++copy.seen) > 32 + bins / 16) {
    open<T>(copy, shared, words_ + 2 * bins * (&copy - copies_));
  }
}

void TallyCopies::add_into(std::int64_t bin, const TallyWords& words, std::int64_t to) const {
  for (std::uint32_t k = 0; k < count_; ++k) {
    const TallyCopy& copy = copies_[k];
    if (is_open(copy))
      add_wide(words, to, copy.place, reinterpret_cast<const Wide*>(copy.words)[bin]);
  }
}

template <class T>
T TallyCopies::value(const TallyWords& shared, std::int64_t bin) const {
  std::uint64_t words[TallyShape::most_words + 1];
  const TallyWords one{shared.shape.with_bins(1), words};
  for (int k = 0; k < one.shape.words(); ++k) one.word(k, 0) = shared.word(k, bin);
  one.notes() = peek(shared.notes());
  add_into(bin, one, 0);
  return one.value<T>(0);
}

template void TallyCopies::miss(const TallyWords&, std::int64_t, float, std::uint64_t&) const;
template void TallyCopies::miss(const TallyWords&, std::int64_t, double, std::uint64_t&) const;
template float TallyCopies::value(const TallyWords&, std::int64_t) const;
template double TallyCopies::value(const TallyWords&, std::int64_t) const;

}  // namespace krng::detail
