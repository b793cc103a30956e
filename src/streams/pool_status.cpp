#include <algorithm>
#include <krng/streams/detail/pool_status.hpp>
#include <krng/streams/detail/slot_hold.hpp>

namespace krng::detail {

PoolGate::Hold::Hold(PoolGate& gate, IdRange slots) : gate_(gate), slots_(slots) {
  if (slots.count == 0) return;
  const std::lock_guard<std::mutex> lock(gate.mutex_);
  auto& held = gate.ranges_;
  const auto next = std::find_if(held.begin(), held.end(),
                                 [&](const IdRange& range) { return range.end() > slots.first; });
  require_slot_free(next == held.end() || next->first >= slots.end());
  held.insert(next, slots);
  gate.note_ranges();
}

PoolGate::Hold::~Hold() {
  if (slots_.count == 0) return;
  const std::lock_guard<std::mutex> lock(gate_.mutex_);
  auto& held = gate_.ranges_;
  held.erase(std::find_if(held.begin(), held.end(),
                          [&](const IdRange& range) { return range.first == slots_.first; }));
  gate_.note_ranges();
}

void PoolGate::look_up(std::uint32_t copy_version, std::uint64_t slot) const {
  require_current_copy(copy_version == version());
  if (!IdRange{first_, count_}.holds(slot)) return;
  const std::lock_guard<std::mutex> lock(mutex_);
  for (const IdRange& range : ranges_) require_slot_free(!range.holds(slot));
}

void PoolGate::note_ranges() {
  const std::uint64_t first = ranges_.empty() ? 0 : ranges_.front().first;
  first_.store(first, std::memory_order_relaxed);
  count_.store(ranges_.empty() ? 0 : ranges_.back().end() - first, std::memory_order_relaxed);
  word_.store(version() | (ranges_.empty() ? 0 : holding), std::memory_order_relaxed);
}

}  // namespace krng::detail
