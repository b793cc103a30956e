// Finds what has changed in all the traced Views, with one kernel for the host's and one for the
// GPU's.
#ifndef KRNG_TRACE_DETAIL_SCAN_HPP
#define KRNG_TRACE_DETAIL_SCAN_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstring>
#include <krng/algorithms/detail/overloads.hpp>
#include <krng/base/detail/mix.hpp>
#include <krng/trace/detail/recorder.hpp>
#include <vector>

namespace krng::detail {

template <class Space>
class Scanner {
  using Memory = typename Space::memory_space;
  using Teams = Kokkos::TeamPolicy<Space>;
  static constexpr std::uint64_t piece_size = 1 << 16;  // the bytes that one team takes

 public:
  struct Entry {
    TracedBlock block;
    std::uint64_t end_piece;  // the pieces of this block and of those before it
    TracedChange change;
  };

  std::vector<TracedChange> scan(const std::vector<TracedBlock>& blocks) {
    std::vector<Entry> entries;
    std::uint64_t pieces = 0;
    for (const TracedBlock& block : blocks) {
      pieces += (block.size + piece_size - 1) / piece_size;
      entries.push_back({block, pieces, {}});
    }
    const Space exec;
    if (entries_.size() < entries.size()) {
      entries_ = Entries(Kokkos::view_alloc(exec, "krng::Trace"), 2 * entries.size());
    }
    if (!byte_hashes_.is_allocated()) {
      std::uint64_t hashes[256];
      for (std::uint64_t byte = 0; byte < 256; ++byte) hashes[byte] = mix(byte);
      byte_hashes_ = Hashes("krng::Trace", 256);
      Kokkos::deep_copy(byte_hashes_, Kokkos::View<std::uint64_t*, Kokkos::HostSpace>(hashes, 256));
    }
    const Kokkos::View<Entry*, Kokkos::HostSpace> on_host(entries.data(), entries.size());
    const Entries used(entries_.data(), entries.size());
    Kokkos::deep_copy(exec, used, on_host);
    Kokkos::parallel_for("krng::Trace",
                         Teams(exec, static_cast<int>(pieces), runs_on_host<Space> ? 1 : 256),
                         ScanPiece{used.data(), entries.size(), byte_hashes_.data()});
    Kokkos::deep_copy(exec, on_host, used);
    exec.fence("krng::Trace");

    std::vector<TracedChange> changes;
    changes.reserve(entries.size());
    for (const Entry& entry : entries) changes.push_back(entry.change);
    return changes;
  }

  struct ScanPiece {
    KOKKOS_FUNCTION void operator()(const typename Teams::member_type& team) const {
      const std::uint64_t piece = team.league_rank();
      Entry* entry = entries;
      for (std::size_t left = count; left > 1;) {  // bisection
        const std::size_t half = left / 2;
        if (entry[half - 1].end_piece <= piece) entry += half;
        left -= half;
      }
      const TracedBlock block = entry->block;
      const std::uint64_t start =
          (piece - (entry == entries ? 0 : entry[-1].end_piece)) * piece_size;
      const std::uint64_t end = Kokkos::min(start + piece_size, block.size);
      KOKKOS_IF_ON_HOST(
          (if (std::memcmp(block.data + start, block.shadow + start, end - start) == 0) return;))

      auto* const words = reinterpret_cast<const std::uint64_t*>(block.data);
      auto* const shadow = reinterpret_cast<std::uint64_t*>(block.shadow);
      TracedChange change;
      for (std::uint64_t k = start / 8 + team.team_rank(); k < end / 8; k += team.team_size()) {
        const std::uint64_t now = words[k];
        if (now == shadow[k]) continue;
        note(k, shadow[k], now, change);
        shadow[k] = now;
      }
      if (end % 8 != 0 && team.team_rank() == 0) note_last_bytes(block, change);

      team.team_reduce(Kokkos::Sum<std::uint64_t>(change.words));
      if (change.words == 0) return;
      for (int k = 0; k < TraceDigests::count; ++k) {
        std::uint64_t sum = change.digests.of[k];
        team.team_reduce(Kokkos::Sum<std::uint64_t>(sum));
        if (team.team_rank() == 0) Kokkos::atomic_add(&entry->change.digests.of[k], sum);
      }
      if (team.team_rank() == 0) Kokkos::atomic_add(&entry->change.words, change.words);
    }

    KOKKOS_FORCEINLINE_FUNCTION void note(std::uint64_t k, std::uint64_t old, std::uint64_t now,
                                          TracedChange& change) const {
      std::uint64_t* const of = change.digests.of;
      ++change.words;
      of[TraceDigests::in_order] += mix(now ^ key_of(k + 1)) - mix(old ^ key_of(k + 1));
      of[TraceDigests::new_words] += mix(now ^ key_of(1));
      for (int shift = 0; shift < 64; shift += 32) {
        const std::uint64_t was = old >> shift & UINT32_MAX;
        const std::uint64_t is = now >> shift & UINT32_MAX;
        if (is == was) continue;
        of[TraceDigests::halves] += mix(is) - mix(was);
        of[TraceDigests::new_halves] += mix(is ^ key_of(1));
        for (int bit = 0; bit < 32; bit += 8) {
          of[TraceDigests::bytes] += byte_hashes[is >> bit & 0xFF] - byte_hashes[was >> bit & 0xFF];
        }
      }
    }

    KOKKOS_FORCEINLINE_FUNCTION void note_last_bytes(const TracedBlock& block,
                                                     TracedChange& change) const {
      std::uint64_t old = 0;
      std::uint64_t now = 0;
      for (std::uint64_t k = block.size / 8 * 8; k < block.size; ++k) {
        old |= std::uint64_t{block.shadow[k]} << k % 8 * 8;
        now |= std::uint64_t{block.data[k]} << k % 8 * 8;
        block.shadow[k] = block.data[k];
      }
      if (now != old) note(block.size / 8, old, now, change);
    }

    Entry* entries;
    std::size_t count;
    const std::uint64_t* byte_hashes;
  };

 private:
  using Entries = Kokkos::View<Entry*, Memory>;
  using Hashes = Kokkos::View<std::uint64_t*, Memory>;

  Entries entries_;
  Hashes byte_hashes_;
};

}  // namespace krng::detail

#endif
