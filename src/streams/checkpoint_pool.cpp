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

PoolImage load_pool(const CheckpointInput& input, const SlotFormat& format, const IdRange* wanted) {
  PoolAssembler assembler(input.call(), format, wanted);
  const bool needs_no_file =
      wanted != nullptr && wanted->count == 0 && input.files != nullptr && input.files->empty();
  if (!needs_no_file) {
    for_each_record(input, RecordKind::pool,
                    [&](const RecordReader& body) { assembler.add(body); });
  }
  return assembler.finish();
}

std::string engine_in(const CheckpointInput& pool) {
  std::vector<std::byte> start;
  return std::string(peek(pool, record_header_size, start).get_text());
}

}  // namespace krng::detail
