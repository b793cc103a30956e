// Writes the slots in a pool's checkpoint, and joins the slots that several ranks saved into one
// pool.
#ifndef KRNG_SRC_STREAMS_POOL_ASSEMBLER_HPP
#define KRNG_SRC_STREAMS_POOL_ASSEMBLER_HPP

#include <cstdint>
#include <krng/streams/checkpoint_format.hpp>
#include <optional>
#include <string>
#include <vector>

#include "checkpoint_record.hpp"

namespace krng::detail {

/// The name that stands for the engine in the record of a *reserve*, the slots that a pool has kept
/// beyond its size since it shrank.
inline std::string reserve_name(const char* engine) { return std::string("reserve of ") + engine; }

/// Writes what PoolAssembler::add reads.
void put_slots(RecordWriter& writer, const std::string& engine, std::uint32_t words_in_slot,
               const Streams& family, std::uint64_t first_id,
               const std::vector<std::uint32_t>& words);

/// Collects the slots with the wanted ids from any number of records, or all the slots if `wanted`
/// is null. It allocates only for what the records really contain, whatever sizes they claim.
class PoolAssembler {
 public:
  PoolAssembler(const char* call, const SlotFormat& format, const IdRange* wanted)
      : call_(call), format_(format), wanted_(wanted) {}

  /// Reads what put_slots wrote, which must be all that is left of the body.
  void add(RecordReader body);

  /// The Streams that seeded the saved slots. A record without slots decides it only if no record
  /// has any.
  [[nodiscard]] Streams family() const { return family_.value_or(family_if_empty_); }

  /// Moves the collected slots out, so call it only once. It fails if an id is missing, or is there
  /// twice.
  PoolImage finish();

  [[noreturn]] void fail_on_gap(std::uint64_t first, std::uint64_t count) const;

 private:
  struct Piece {
    IdRange ids;
    std::vector<std::uint32_t> words;
  };

  Piece get_piece(RecordReader& body, IdRange saved, IdRange ids) const;
  [[nodiscard]] IdRange all_ids() const;
  void add_what_follows(PoolImage& image) const;
  [[noreturn]] void fail(const std::string& cause) const;

  const char* call_;
  SlotFormat format_;
  const IdRange* wanted_;
  std::optional<Streams> family_;
  Streams family_if_empty_;
  std::uint64_t first_id_if_empty_ = 0;
  std::vector<Piece> pieces_;
  std::vector<Piece> reserves_;
  std::vector<IdRange> saved_;  // the ids of each record with slots that is not in reserves_
};

/// Calls to.add(body) for each of the records that are joined end to end.
template <class Assembler>
void add_records(RecordReader reader, RecordKind kind, Assembler& to) {
  to.add(reader.open(kind));
  while (reader.remaining() > 0) {
    if (!reader.at_record()) reader.fail("has extra bytes after the checkpoint");
    to.add(reader.open(kind));
  }
}

/// Calls to.add(body) for each record of each file, and holds one file at a time in memory.
template <class Assembler>
void add_files(const PathsArgument& paths, RecordKind kind, Assembler& to) {
  for (const PathArgument& path : paths.list) {
    const std::vector<std::byte> bytes = read_checkpoint(path.text, kind);
    add_records({bytes.data(), bytes.size(), file_subject(path.text)}, kind, to);
  }
}

inline void require_a_file(const PathsArgument& paths) {
  if (paths.list.empty()) throw CheckpointError("krng::load: the list of files is empty");
}

}  // namespace krng::detail

#endif
