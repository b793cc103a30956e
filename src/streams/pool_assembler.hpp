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

/// The lowest version of the format that can hold a pool, so that older releases read what they
/// can.
inline std::uint32_t version_for(const PoolImage& image) {
  return image.reserve.empty() && image.others.empty() ? 1 : 2;
}

/// Writes what PoolAssembler::add reads, into a record of the version that version_for gives.
void put_slots(RecordWriter& writer, const SlotFormat& format, const PoolImage& image);

/// Collects the slots with the wanted ids from any number of records, or all the slots if `wanted`
/// is null. It allocates only for what the records really contain, whatever sizes they claim.
///
/// Every id that a record names ends up in one of three places:
///
/// 1. The pool's own ids come from the slots that were in use.
/// 2. A reserve that goes on from the pool's last id stays its reserve, up to the first id that
///    another record has a slot for.
/// 3. All the rest are the ids of others.
class PoolAssembler {
 public:
  PoolAssembler(const char* call, const SlotFormat& format, const IdRange* wanted)
      : call_(call), format_(format), wanted_(wanted) {}

  /// Reads what put_slots wrote, which must be all that is left of the body.
  void add(RecordReader body);

  /// The Streams that seeded the saved slots. A record without slots decides it only if no record
  /// has any.
  [[nodiscard]] Streams family() const { return family_.value_or(family_if_empty_); }

  /// Whether the records show that there were other pools beside the one that starts at id 0.
  [[nodiscard]] bool shows_parts() const { return shows_parts_; }

  /// Moves the collected slots out, so call it only once. It fails if an id is missing, or is there
  /// twice.
  PoolImage finish();

  [[noreturn]] void fail_on_gap(std::uint64_t first, std::uint64_t count) const;

 private:
  struct Piece {
    IdRange ids;
    std::vector<std::uint32_t> words;
  };

  void add_slots(RecordReader& body, IdRange saved, bool is_reserve);
  [[nodiscard]] IdRange all_ids() const;
  [[nodiscard]] std::vector<std::uint32_t> reserve_after(IdRange ids) const;
  [[nodiscard]] std::vector<IdRange> others_beside(IdRange kept) const;
  [[noreturn]] void fail(const std::string& cause) const;

  const char* call_;
  SlotFormat format_;
  const IdRange* wanted_;
  std::optional<Streams> family_;
  Streams family_if_empty_;
  std::uint64_t first_id_if_empty_ = 0;
  std::vector<Piece> pieces_;
  std::vector<Piece> reserves_;
  std::vector<IdRange> saved_;   // the ids of every record's slots and reserve
  std::vector<IdRange> others_;  // the ids that the records list as those of others
  bool shows_parts_ = false;
};

}  // namespace krng::detail

#endif
