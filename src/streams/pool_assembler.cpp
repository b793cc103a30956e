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

}  // namespace

void put_slots(RecordWriter& writer, const SlotFormat& format, const PoolImage& image) {
  writer.put_text(format.engine);
  writer.put32(format.words);
  writer.put_family(image.family);
  writer.put64(image.ids.first);
  writer.put64(image.words.size() / format.words);
  if (version_for(image) > 1) {
    writer.put64(image.reserve.size() / format.words);
    writer.put64(image.others.size());
    for (const IdRange& ids : image.others) {
      writer.put64(ids.first);
      writer.put64(ids.count);
    }
  }
  writer.put_words(image.words);
  writer.put_words(image.reserve);
}

void PoolAssembler::add(RecordReader body) {
  const std::string_view engine = body.get_text();
  // Version 1 has a reserve in a record of its own.
  const bool is_reserve =
      body.version() == 1 && engine == std::string("reserve of ") + format_.engine;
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
  IdRange reserve{saved.end(), 0};
  if (body.version() > 1) {
    reserve.count = body.get64();
    for (std::uint64_t left = body.get64(); left > 0; --left) {
      others_.push_back({body.get64(), body.get64()});
    }
  }
  const std::uint64_t slot_bytes = 4 * std::uint64_t{words};
  const std::uint64_t slots = body.remaining() / slot_bytes;
  if (body.remaining() % slot_bytes != 0 || saved.count > slots ||
      reserve.count != slots - saved.count) {
    body.fail("is malformed: its length does not match its number of slots");
  }
  shows_parts_ = shows_parts_ || saved.first != 0 || !others_.empty();
  if (saved.count == 0) first_id_if_empty_ = saved.first;
  if (slots == 0) {
    if (family != Streams()) family_if_empty_ = family;
    return;
  }
  if (family_.value_or(family) != family) {
    body.fail("holds a pool of another seed than the checkpoints before it");
  }
  family_ = family;
  add_slots(body, saved, is_reserve);
  add_slots(body, reserve, true);
}

/// Reads past the slots with the ids `saved`, and keeps those that the pool may take.
void PoolAssembler::add_slots(RecordReader& body, IdRange saved, bool is_reserve) {
  if (saved.count == 0) return;
  saved_.push_back(saved);
  IdRange ids = saved;
  if (wanted_ != nullptr && !is_reserve) ids = common_ids(saved, *wanted_);
  if (ids.count == 0 || (wanted_ != nullptr && is_reserve && !saved.holds(wanted_->end()))) {
    return body.skip(saved.count * 4 * format_.words);
  }
  body.skip((ids.first - saved.first) * 4 * format_.words);
  Piece piece{ids, body.get_words(ids.count * format_.words)};
  body.skip((saved.end() - ids.end()) * 4 * format_.words);
  for (std::uint64_t i = 0; i < ids.count; ++i) {
    if (format_.is_valid(piece.words.data() + i * format_.words)) continue;
    body.fail("is malformed: the state of id " + std::to_string(ids.first + i) +
              " is impossible for its engine");
  }
  (is_reserve ? reserves_ : pieces_).push_back(std::move(piece));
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
  image.reserve = reserve_after(ids);
  image.others = others_beside({ids.first, ids.count + image.reserve.size() / format_.words});
  return image;
}

std::vector<std::uint32_t> PoolAssembler::reserve_after(IdRange ids) const {
  const std::uint64_t end = ids.end();
  const auto holds_end = [&](IdRange saved) { return saved.holds(end); };
  const auto reserve = std::find_if(reserves_.begin(), reserves_.end(),
                                    [&](const Piece& piece) { return holds_end(piece.ids); });
  // Where two records have a slot for one id, either may have drawn more than the other.
  if (reserve == reserves_.end() || std::count_if(saved_.begin(), saved_.end(), holds_end) > 1) {
    return {};
  }
  std::uint64_t count = reserve->ids.end() - end;
  for (const IdRange saved : saved_) {
    if (!holds_end(saved)) count = std::min(count, saved.first - end);
  }
  const std::uint32_t* const first = &reserve->words[(end - reserve->ids.first) * format_.words];
  return {first, first + count * format_.words};
}

/// Returns the ids that the records name and `kept` lacks, in as few ranges as hold them.
std::vector<IdRange> PoolAssembler::others_beside(IdRange kept) const {
  // The ids are counted from the end of the kept ones, so that no range wraps around.
  const std::uint64_t limit = 0 - std::max<std::uint64_t>(kept.count, 1);
  std::vector<std::pair<std::uint64_t, std::uint64_t>> spans;
  for (const auto* list : {&saved_, &others_}) {
    for (const IdRange ids : *list) {
      const std::uint64_t begin = ids.first - kept.end();
      const std::uint64_t end = begin + ids.count;
      if (end < begin) spans.emplace_back(0, std::min(end, limit));
      spans.emplace_back(begin, end < begin ? limit : std::min(end, limit));
    }
  }
  std::sort(spans.begin(), spans.end());

  std::vector<IdRange> others;
  std::uint64_t reached = 0;
  for (const auto& [begin, end] : spans) {
    if (end <= std::max(begin, reached)) continue;
    if (others.empty() || begin > reached) others.push_back({kept.end() + begin, 0});
    others.back().count = kept.end() + end - others.back().first;
    reached = end;
  }
  return others;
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
