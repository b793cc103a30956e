#include "pool_assembler.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace krng::detail {
namespace {

/// Quotes a name from a file for a message, without the control characters that could disturb the
/// user's terminal or log.
std::string printable(std::string_view name) {
  std::string text(name.substr(0, 64));
  std::replace_if(text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return '"' + text + '"';
}

/// The ids in both ranges. Ids wrap around at 2^64, but each range has fewer than 2^63 of them, so
/// the overlap is one range.
IdRange common_ids(IdRange a, IdRange b) {
  if (b.first - a.first >= a.count) std::swap(a, b);
  const std::uint64_t offset = b.first - a.first;
  return {b.first, offset < a.count ? std::min(a.count - offset, b.count) : 0};
}

bool holds(IdRange ids, std::uint64_t id) { return id - ids.first < ids.count; }

std::uint64_t end_of(IdRange ids) { return ids.first + ids.count; }

}  // namespace

void put_slots(RecordWriter& writer, const std::string& engine, std::uint32_t words_in_slot,
               const Streams& family, std::uint64_t first_id,
               const std::vector<std::uint32_t>& words) {
  writer.put_text(engine);
  writer.put32(words_in_slot);
  writer.put_family(family);
  writer.put64(first_id);
  writer.put64(words.size() / words_in_slot);
  writer.put_words(words);
}

void PoolAssembler::add(RecordReader body) {
  const std::string_view engine = body.get_text();
  const bool is_reserve = engine == reserve_name(format_.engine);
  if (engine != format_.engine && !is_reserve) {
    body.fail("holds a pool of the engine " + printable(engine) + ", not " +
              printable(format_.engine));
  }
  const std::uint32_t words = body.get32();
  if (words != format_.words) {
    body.fail("has states of " + std::to_string(words) + " words, but the engine's have " +
              std::to_string(format_.words));
  }
  const Streams family = body.get_family();
  const IdRange saved{body.get64(), body.get64()};
  const std::uint64_t slot_bytes = 4 * std::uint64_t{words};
  if (body.remaining() % slot_bytes != 0 || body.remaining() / slot_bytes != saved.count) {
    body.fail("is malformed: its length does not match its number of slots");
  }
  if (saved.count == 0) {
    first_id_if_empty_ = saved.first;
    if (family != Streams()) family_if_empty_ = family;
    return;
  }
  if (family_.value_or(family) != family) {
    body.fail("holds a pool of another seed than the checkpoints before it");
  }
  family_ = family;

  if (is_reserve && (wanted_ == nullptr || holds(saved, end_of(*wanted_)))) {
    reserves_.push_back(get_piece(body, saved, saved));
    return;
  }
  saved_.push_back(saved);
  const IdRange ids = wanted_ != nullptr ? common_ids(saved, *wanted_) : saved;
  if (!is_reserve && ids.count > 0) pieces_.push_back(get_piece(body, saved, ids));
}

PoolAssembler::Piece PoolAssembler::get_piece(RecordReader& body, IdRange saved,
                                              IdRange ids) const {
  body.skip((ids.first - saved.first) * 4 * format_.words);
  Piece piece{ids, body.get_words(ids.count * format_.words)};
  for (std::uint64_t i = 0; i < ids.count; ++i) {
    if (format_.is_valid(piece.words.data() + i * format_.words)) continue;
    body.fail("is malformed: the state of id " + std::to_string(ids.first + i) +
              " is impossible for its engine");
  }
  return piece;
}

PoolImage PoolAssembler::finish() {
  const IdRange ids = wanted_ != nullptr ? *wanted_ : all_ids();
  std::sort(pieces_.begin(), pieces_.end(), [&](const Piece& a, const Piece& b) {
    return a.ids.first - ids.first < b.ids.first - ids.first;
  });
  std::uint64_t filled = 0;
  for (const Piece& piece : pieces_) {
    const std::uint64_t offset = piece.ids.first - ids.first;
    if (offset > filled) fail_on_gap(ids.first + filled, offset - filled);
    if (offset < filled) fail("two checkpoints hold the id " + std::to_string(piece.ids.first));
    filled += piece.ids.count;
  }
  if (filled < ids.count) fail_on_gap(ids.first + filled, ids.count - filled);

  PoolImage image{family(), ids, {}};
  if (pieces_.size() == 1) {
    image.words = std::move(pieces_[0].words);
  } else {
    image.words.reserve(ids.count * format_.words);
    for (const Piece& piece : pieces_) {
      image.words.insert(image.words.end(), piece.words.begin(), piece.words.end());
    }
  }
  add_what_follows(image);
  return image;
}

/// Deals with the ids after the image's last slot. It gives the image the reserve that continues
/// from there, if one was saved, and sets how far the pool can grow before it meets another pool's
/// slots. A reserve is cut short where it overlaps such slots, which can happen if the other pool
/// was made after this one shrank.
void PoolAssembler::add_what_follows(PoolImage& image) const {
  const std::uint64_t end = end_of(image.ids);
  std::uint64_t room = INT64_MAX - image.ids.count;
  const auto leave = [&](IdRange ids) {
    room = std::min(room, holds(ids, end) ? 0 : ids.first - end);
  };
  for (const IdRange ids : saved_) leave(ids);
  for (const Piece& reserve : reserves_) {
    if (holds(reserve.ids, end) && image.reserve.empty()) {
      const auto skipped = static_cast<std::ptrdiff_t>((end - reserve.ids.first) * format_.words);
      image.reserve.assign(reserve.words.begin() + skipped, reserve.words.end());
    } else {
      leave(reserve.ids);
    }
  }
  if (image.reserve.size() / format_.words > room) image.reserve.resize(room * format_.words);
  image.most_slots = static_cast<std::int64_t>(image.ids.count + room);
}

/// The range of ids that the pieces fill, provided that they have no gap and no overlap. finish()
/// checks that.
IdRange PoolAssembler::all_ids() const {
  IdRange ids{pieces_.empty() ? first_id_if_empty_ : UINT64_MAX, 0};
  for (const Piece& piece : pieces_) {
    ids = {std::min(ids.first, piece.ids.first), ids.count + piece.ids.count};
  }
  return ids;
}

void PoolAssembler::fail_on_gap(std::uint64_t first, std::uint64_t count) const {
  fail("no checkpoint holds the ids " + std::to_string(first) + " to " +
       std::to_string(first + count - 1));
}

void PoolAssembler::fail(const std::string& cause) const {
  throw CheckpointError(call_ + (": " + cause));
}

}  // namespace krng::detail
