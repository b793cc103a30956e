// Writes and reads a Pool's checkpoint. It is one record of the slots. A pool that has shrunk adds
// a second record for its *reserve*, the slots that it has kept beyond its size.
#include <krng/streams/checkpoint_format.hpp>
#include <utility>

#include "checkpoint_record.hpp"
#include "pool_assembler.hpp"

namespace krng::detail {

std::vector<std::byte> encode_pool(const SlotFormat& format, const PoolImage& image) {
  const auto record = [&](const std::string& engine, std::uint64_t first_id, const auto& words) {
    RecordWriter writer(RecordKind::pool);
    put_slots(writer, engine, format.words, image.family, first_id, words);
    return std::move(writer).finish();
  };
  std::vector<std::byte> bytes = record(format.engine, image.ids.first, image.words);
  if (!image.reserve.empty()) {
    const std::vector<std::byte> reserve =
        record(reserve_name(format.engine), image.ids.first + image.ids.count, image.reserve);
    bytes.insert(bytes.end(), reserve.begin(), reserve.end());
  }
  return bytes;
}

PoolImage decode_pool(const std::byte* data, std::size_t size, const SlotFormat& format,
                      const IdRange* wanted) {
  PoolAssembler assembler("krng::load_bytes", format, wanted);
  add_records({data, size, bytes_subject}, RecordKind::pool, assembler);
  return assembler.finish();
}

PoolImage read_pool(const PathsArgument& paths, const SlotFormat& format, const IdRange* wanted) {
  if (wanted == nullptr || wanted->count > 0) require_a_file(paths);
  PoolAssembler assembler("krng::load", format, wanted);
  add_files(paths, RecordKind::pool, assembler);
  return assembler.finish();
}

}  // namespace krng::detail
