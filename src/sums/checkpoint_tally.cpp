// Writes and reads a Tally's checkpoint. It holds the shape, and then word k of every bin, for each
// k that some bin uses.
#include <krng/sums/detail/tally_image.hpp>
#include <utility>

#include "../streams/checkpoint_record.hpp"

namespace krng::detail {
namespace {

/// This bit of the mask of words says that the tally's range has been too wide for all its values.
constexpr std::uint64_t too_coarse_bit = std::uint64_t{1} << 63;

/// Carries until every word but a bin's last is a balanced digit (see balanced_digit). A total has
/// only one such form, so equal totals give equal bytes.
void normalise(const TallyWords& words) {
  for (int k = 0; k + 1 < words.shape.digits(); ++k) {
    for (std::int64_t bin = 0; bin < words.shape.bins; ++bin) {
      const auto word = static_cast<std::int64_t>(words.word(k, bin));
      if (word == 0) continue;
      const auto [digit, carry] = balanced_digit(word, TallyWords::width);
      words.word(k, bin) = digit;
      words.add_to_word(k + 1, bin, carry);
    }
  }
}

/// The number of bits of the mask below bit k, which is where word k comes among the saved ones.
std::uint64_t place_of(int k, std::uint64_t used) {
  return __builtin_popcountll(used & ((std::uint64_t{1} << k) - 1));
}

TallyShape get_shape(RecordReader& body) {
  // The elements of a braced list are evaluated in order.
  return {static_cast<std::int64_t>(body.get64()), body.get64(), body.get32()};
}

void get_tally(RecordReader body, const TallyImage& tally) {
  const TallyShape& shape = tally.shape;
  const TallyShape found = get_shape(body);
  if (!(found == shape)) {
    body.fail("holds " + describe(found) + ", but the Tally has " + describe(shape));
  }
  std::uint64_t used = body.get64();
  const bool is_too_coarse = body.version() > 1 && (used & too_coarse_bit) != 0;
  if (is_too_coarse) used ^= too_coarse_bit;
  if (used >> shape.words() != 0) body.fail("is malformed: it lists a word that a bin lacks");
  const std::uint64_t length = 8 * place_of(shape.words(), used) * shape.bins;
  if (body.remaining() > length) body.fail("is malformed: it has more words than bins");
  if (body.remaining() < length) body.fail("is malformed: it has fewer words than bins");

  const auto for_each_word = [&](int k, std::int64_t first, std::int64_t count, const auto& take) {
    if (k >= shape.words() || (used >> k & 1U) == 0) return;
    RecordReader words = body;
    words.skip(8 * (place_of(k, used) * shape.bins + first));
    for (std::int64_t bin = 0; bin < count; ++bin) take(bin, words.get64());
  };
  for_each_word(shape.digits(), 0, shape.bins, [&](std::int64_t /*bin*/, std::uint64_t flags) {
    if (flags > 3) body.fail("is malformed: a bin has unknown flags");
  });
  // A total with as many bits as the type has counts as a value that was kept whole.
  bool has_whole = used > 1;
  const std::uint64_t whole = std::uint64_t{1} << (shape.real_size == 4 ? 23 : 52);
  for_each_word(0, 0, shape.bins, [&](std::int64_t /*bin*/, std::uint64_t word) {
    has_whole = has_whole || word + whole >= 2 * whole;
  });

  tally.for_each_window([&](std::int64_t first, const TallyWords& window) {
    std::fill_n(window.data, window.shape.length(), 0);
    for (int k = 0; k < shape.words(); ++k) {
      for_each_word(k, first, window.shape.bins,
                    [&](std::int64_t bin, std::uint64_t word) { window.word(k, bin) = word; });
    }
    window.notes() = is_too_coarse ? TallyWords::cut_some : (has_whole ? TallyWords::kept_some : 0);
    tally.write(first, window);
  });
}

}  // namespace

std::vector<std::byte> encode_tally(const TallyImage& tally) {
  const TallyShape& shape = tally.shape;
  const auto for_each_normal_window = [&](const auto& visit) {
    tally.for_each_window([&](std::int64_t first, const TallyWords& window) {
      tally.read(first, window);
      normalise(window);
      visit(first, window);
    });
  };
  std::uint64_t used = 0;
  bool is_too_coarse = false;
  for_each_normal_window([&](std::int64_t /*first*/, const TallyWords& window) {
    used |= words_in_use(window);
    is_too_coarse = window.is_too_coarse();
  });

  RecordWriter writer(RecordKind::tally, is_too_coarse ? 2 : 1);
  writer.put64(shape.bins);
  writer.put64(shape.range);
  writer.put32(shape.real_size);
  writer.put64(is_too_coarse ? used | too_coarse_bit : used);
  const std::size_t start = writer.leave_room(8 * place_of(shape.words(), used) * shape.bins);
  for_each_normal_window([&](std::int64_t first, const TallyWords& window) {
    for (int k = 0; k < shape.words(); ++k) {
      if ((used >> k & 1U) == 0) continue;
      const std::size_t row = start + 8 * (place_of(k, used) * shape.bins + first);
      for (std::int64_t bin = 0; bin < window.shape.bins; ++bin) {
        writer.put64_at(row + 8 * bin, window.word(k, bin));
      }
    }
  });
  return std::move(writer).finish();
}

void load_tally(const CheckpointInput& input, const TallyImage& tally) {
  for_each_record(input, RecordKind::tally,
                  [&](const RecordReader& body) { get_tally(body, tally); });
}

TallyShape shape_in(const CheckpointInput& tally) {
  std::vector<std::byte> start;
  RecordReader body = peek(tally, record_header_size, start);
  const TallyShape shape = get_shape(body);
  const std::uint64_t infinity =
      shape.real_size == 4 ? Ieee<float>::exponent_mask : Ieee<double>::exponent_mask;
  if ((shape.real_size != 4 && shape.real_size != 8) || shape.range >= infinity ||
      static_cast<std::uint64_t>(shape.bins) >> 48 != 0) {
    body.fail("is malformed: no Tally has its type, size and range");
  }
  return shape;
}

}  // namespace krng::detail
