// Writes and reads a Pool's checkpoint.
#include <krng/streams/checkpoint_format.hpp>
#include <utility>

#include "checkpoint_record.hpp"
#include "pool_assembler.hpp"

namespace krng::detail {

std::vector<std::byte> encode_pool(const SlotFormat& format, const PoolImage& image) {
  RecordWriter writer(RecordKind::pool, version_for(image));
  put_slots(writer, format, image);
  return std::move(writer).finish();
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
