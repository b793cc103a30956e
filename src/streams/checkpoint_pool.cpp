// A Pool's checkpoint, and the joining of those that several ranks saved.
#include <algorithm>
#include <krng/streams/checkpoint_format.hpp>
#include <optional>
#include <utility>

#include "checkpoint_record.hpp"

namespace krng::detail {
namespace {

/// Keeps a file's control characters out of the user's terminal and log.
std::string printable(std::string_view name) {
  std::string text(name.substr(0, 64));
  std::replace_if(text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return '"' + text + '"';
}

/// The ids in both ranges. Neither holds 2^63, so they cannot meet at both ends.
IdRange common_ids(IdRange a, IdRange b) {
  if (b.first - a.first >= a.count) std::swap(a, b);
  const std::uint64_t offset = b.first - a.first;
  return {b.first, offset < a.count ? std::min(a.count - offset, b.count) : 0};
}

/// Collects the wanted slots from any number of records. It holds only what the records really
/// contain, whatever sizes they claim.
class PoolAssembler {
 public:
  PoolAssembler(const char* call, const SlotFormat& format, const IdRange* wanted)
      : call_(call), format_(format), wanted_(wanted) {}

  void add_all(RecordReader reader) {
    add(reader.open(RecordKind::pool));
    while (reader.remaining() > 0) {
      if (!reader.at_record()) reader.fail("has extra bytes after the checkpoint");
      add(reader.open(RecordKind::pool));
    }
  }

  PoolImage finish() && {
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

    PoolImage image{family_.value_or(Streams()), ids, {}};
    if (pieces_.size() == 1) {
      image.words = std::move(pieces_[0].words);
    } else {
      image.words.reserve(ids.count * format_.words);
      for (const Piece& piece : pieces_) {
        image.words.insert(image.words.end(), piece.words.begin(), piece.words.end());
      }
    }
    return image;
  }

 private:
  struct Piece {
    IdRange ids;
    std::vector<std::uint32_t> words;
  };

  void add(RecordReader body) {
    const std::string_view engine = body.get_text();
    if (engine != format_.engine) {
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
      return;
    }
    if (family_.value_or(family) != family) {
      body.fail("holds a pool of another seed than the checkpoints before it");
    }
    family_ = family;

    const IdRange ids = wanted_ != nullptr ? common_ids(saved, *wanted_) : saved;
    if (ids.count == 0) return;
    body.skip((ids.first - saved.first) * slot_bytes);
    Piece piece{ids, body.get_words(ids.count * words)};
    for (std::uint64_t i = 0; i < ids.count; ++i) {
      if (format_.is_valid(piece.words.data() + i * words)) continue;
      body.fail("is malformed: the state of id " + std::to_string(ids.first + i) +
                " is impossible for its engine");
    }
    pieces_.push_back(std::move(piece));
  }

  /// The range that the pieces would fill, if they have no gap and no overlap.
  [[nodiscard]] IdRange all_ids() const {
    IdRange ids{pieces_.empty() ? first_id_if_empty_ : UINT64_MAX, 0};
    for (const Piece& piece : pieces_) {
      ids = {std::min(ids.first, piece.ids.first), ids.count + piece.ids.count};
    }
    return ids;
  }

  [[noreturn]] void fail_on_gap(std::uint64_t first, std::uint64_t count) const {
    fail("no checkpoint holds the ids " + std::to_string(first) + " to " +
         std::to_string(first + count - 1));
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw CheckpointError(call_ + (": " + cause));
  }

  const char* call_;
  SlotFormat format_;
  const IdRange* wanted_;
  std::optional<Streams> family_;
  std::uint64_t first_id_if_empty_ = 0;
  std::vector<Piece> pieces_;
};

}  // namespace

std::vector<std::byte> encode_pool(const SlotFormat& format, const PoolImage& image) {
  RecordWriter writer(RecordKind::pool);
  writer.put_text(format.engine);
  writer.put32(format.words);
  writer.put_family(image.family);
  writer.put64(image.ids.first);
  writer.put64(image.ids.count);
  writer.put_words(image.words);
  return std::move(writer).finish();
}

PoolImage decode_pool(const std::byte* data, std::size_t size, const SlotFormat& format,
                      const IdRange* wanted) {
  PoolAssembler assembler("krng::load_bytes", format, wanted);
  assembler.add_all({data, size, bytes_subject});
  return std::move(assembler).finish();
}

PoolImage read_pool(const PathsArgument& paths, const SlotFormat& format, const IdRange* wanted) {
  if (paths.list.empty() && (wanted == nullptr || wanted->count > 0)) {
    throw CheckpointError("krng::load: the list of files is empty");
  }
  PoolAssembler assembler("krng::load", format, wanted);
  for (const PathArgument& path : paths.list) {
    const std::vector<std::byte> bytes = read_checkpoint(path.text, RecordKind::pool);
    assembler.add_all({bytes.data(), bytes.size(), file_subject(path.text)});
  }
  return std::move(assembler).finish();
}

}  // namespace krng::detail
