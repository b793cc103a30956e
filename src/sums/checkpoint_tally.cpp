// Writes and reads a Tally's checkpoint. It holds the shape, and then word k of every bin, for each
// k that some bin uses.
#include <krng/sums/detail/tally_image.hpp>
#include <utility>

#include "../streams/checkpoint_record.hpp"

namespace krng::detail {
namespace {

/// Carries until every word but a bin's last is a balanced digit (see balanced_digit). A total has
/// only one such form, so equal totals give equal bytes.
void normalise(const TallyWords& words) {
  for (int k = 0; k + 1 < words.shape.digits(); ++k) {
    for (std::int64_t bin = 0; bin < words.shape.bins; ++bin) {
      const auto word = static_cast<std::int64_t>(words.word(k, bin));
      const auto [digit, carry] = balanced_digit(word, TallyWords::width);
      words.word(k, bin) = digit;
      words.add_to_word(k + 1, bin, carry);
    }
  }
}

TallyImage get_tally(RecordReader reader, const TallyShape& wanted) {
  RecordReader body = reader.open(RecordKind::tally);
  if (reader.remaining() > 0) reader.fail("has extra bytes after the checkpoint");
  // The elements of a braced list are evaluated in order.
  const TallyShape found{static_cast<std::int64_t>(body.get64()), body.get64(), body.get32()};
  if (!(found == wanted)) {
    body.fail("holds " + describe(found) + ", but the Tally has " + describe(wanted));
  }

  TallyImage image(wanted);
  const std::uint64_t used = body.get64();
  if (used >> wanted.words() != 0) body.fail("is malformed: it lists a word that a bin lacks");
  for (int k = 0; k < wanted.words(); ++k) {
    if ((used >> k & 1U) == 0) continue;
    for (std::int64_t bin = 0; bin < wanted.bins; ++bin) {
      const std::uint64_t word = body.get64();
      if (k == wanted.digits() && word > 3) body.fail("is malformed: a bin has unknown flags");
      image.view().word(k, bin) = word;
    }
  }
  if (body.remaining() > 0) body.fail("is malformed: it has more words than bins");
  return image;
}

}  // namespace

std::vector<std::byte> encode_tally(TallyImage image) {
  const TallyShape& shape = image.shape;
  normalise(image.view());
  const std::uint64_t used = words_in_use(image);
  RecordWriter writer(RecordKind::tally);
  writer.put64(shape.bins);
  writer.put64(shape.range);
  writer.put32(shape.real_size);
  writer.put64(used);
  for (int k = 0; k < shape.words(); ++k) {
    if ((used >> k & 1U) == 0) continue;
    for (std::int64_t bin = 0; bin < shape.bins; ++bin) writer.put64(image.view().word(k, bin));
  }
  return std::move(writer).finish();
}

TallyImage decode_tally(const std::byte* data, std::size_t size, const TallyShape& wanted) {
  return get_tally({data, size, bytes_subject}, wanted);
}

TallyImage read_tally(const std::string& path, const TallyShape& wanted) {
  const std::vector<std::byte> bytes = read_checkpoint(path, RecordKind::tally);
  return get_tally({bytes.data(), bytes.size(), file_subject(path)}, wanted);
}

}  // namespace krng::detail
