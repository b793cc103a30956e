// Writes and reads the drop-in pool's checkpoint. It holds the number of restarts, the reseeded
// states, and then the slots in the form that a Pool uses.
#include <algorithm>
#include <krng/compat/detail/drop_in_image.hpp>
#include <utility>

#include "../streams/checkpoint_record.hpp"
#include "../streams/pool_assembler.hpp"

namespace krng::detail {
namespace {

// Each restart uses two of the 2^56 Philox blocks of a domain for the keys of get_state().
constexpr std::uint64_t most_loads = std::uint64_t{1} << 54;

/// Joins the records of any number of drop-in pools into the contents of one.
class DropInAssembler {
 public:
  DropInAssembler(const char* call, const WantedStates& wanted)
      : wanted_(wanted),
        is_part_(wanted.has_ids && wanted.is_part),
        slots_(call, drop_in_format, is_part_ ? &wanted.ids : nullptr) {}

  void add(RecordReader body) {
    const std::uint64_t loads = body.get64();
    if (loads >= most_loads) body.fail("is malformed: its number of restarts is impossible");
    loads_ = std::max(loads_, loads);
    any_was_used_ = body.get32() != 0 || any_was_used_;
    for (std::uint64_t left = body.get64(); left > 0; --left) {
      const std::uint64_t id = body.get64();
      Xoshiro256pp::State state{};
      for (int w = 0; w < 8; ++w) state[w] = body.get32();
      if (!Xoshiro256pp::is_valid_state(state)) {
        body.fail("is malformed: the state of id " + std::to_string(id) + " is impossible");
      }
      reseeded_[id] = Xoshiro256pp::from_state(state);
    }
    slots_.add(body);
  }

  DropInImage finish() {
    // If one whole pool never used a state by its index, every state of the seed is still at its
    // start, and it does not matter which ids were saved.
    const bool is_part = slots_.shows_parts();
    if (wanted_.has_ids && !is_part && !any_was_used_) {
      return {slots_.family(), wanted_.ids.first, loads_};
    }

    const PoolImage slots = slots_.finish();
    DropInImage image{slots.family, slots.ids.first, loads_, is_part};
    if (wanted_.has_ids && !is_part_) {
      if (image.first_id != 0) slots_.fail_on_gap(0, image.first_id);
      // The states beyond the saved ones are new only if no other part can have used them.
      if (is_part && slots.ids.count < wanted_.ids.count) {
        slots_.fail_on_gap(slots.ids.count, wanted_.ids.count - slots.ids.count);
      }
    }
    image.drawn.resize(slots.ids.count);
    for (std::size_t i = 0; i < image.drawn.size(); ++i) {
      image.drawn[i] = CountedSlot::count_in(&slots.words[2 * i]);
    }
    for (const auto& [id, engine] : reseeded_) {
      if (id - image.first_id < slots.ids.count) image.reseeded[id - image.first_id] = engine;
    }
    return image;
  }

 private:
  const WantedStates& wanted_;
  bool is_part_;
  PoolAssembler slots_;
  std::uint64_t loads_ = 0;
  bool any_was_used_ = false;
  std::map<std::uint64_t, Xoshiro256pp> reseeded_;  // by id
};

}  // namespace

std::vector<std::byte> encode_drop_in(const DropInImage& image) {
  bool any_was_used = !image.reseeded.empty();
  PoolImage slots{image.family, {image.first_id, image.drawn.size()}, {}};
  // Any other first id shows by itself that the pool is a part.
  if (image.is_part && image.first_id == 0) slots.others = {{slots.ids.end(), INT64_MAX}};
  std::vector<std::uint32_t>& words = slots.words;
  words.reserve(2 * image.drawn.size());
  for (const std::uint64_t count : image.drawn) {
    any_was_used = any_was_used || count != 0;
    words.push_back(static_cast<std::uint32_t>(count));
    words.push_back(static_cast<std::uint32_t>(count >> 32));
  }
  RecordWriter writer(RecordKind::drop_in, version_for(slots));
  writer.put64(image.loads);
  writer.put32(any_was_used ? 1 : 0);
  writer.put64(image.reseeded.size());
  for (const auto& [index, engine] : image.reseeded) {
    writer.put64(image.first_id + index);
    const Xoshiro256pp::State state = engine.state();
    for (int w = 0; w < 8; ++w) writer.put32(state[w]);
  }
  put_slots(writer, drop_in_format, slots);
  return std::move(writer).finish();
}

DropInImage load_drop_in(const CheckpointInput& input, const WantedStates& wanted) {
  DropInAssembler assembler(input.call(), wanted);
  for_each_record(input, RecordKind::drop_in,
                  [&](const RecordReader& body) { assembler.add(body); });
  return assembler.finish();
}

}  // namespace krng::detail
