// The draws are kept in a table of a fixed size, in which each has one bucket. A bucket holds the
// latest of its draws, which finds a repeat that follows soon. It also holds the draw with the
// least hash, so the table is an even sample of the whole run too.
#include <array>
#include <atomic>
#include <base/process_wide.hpp>
#include <cstdio>
#include <krng/base/detail/audit_log.hpp>
#include <krng/base/detail/launches.hpp>
#include <krng/base/detail/mix.hpp>
#include <krng/base/detail/quoted.hpp>
#include <krng/streams/detail/domain.hpp>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace krng::detail {
namespace {

struct Drawer {
  std::uint32_t launches;  // how many have started
  std::uint16_t extra;     // the steps since the last launch, or 0 for that launch
  std::uint16_t name;      // an index into the names, or 0 for none

  [[nodiscard]] bool is(const Drawer& other) const {
    return launches == other.launches && extra == other.extra;
  }
};

struct Draw {
  std::uint64_t hash;
  Drawer by;
};

struct Log {
  std::atomic<Drawer> running{};
  std::vector<std::array<Draw, 2>> buckets{std::size_t{1} << 20};
  std::array<std::mutex, 256> bucket_locks;

  std::mutex lock;  // for all that follows
  Launches launches;
  std::uint16_t extra = 0;
  std::vector<std::string> names{"", "a kernel"};
  std::map<std::string, std::uint16_t> numbers;
  std::set<std::pair<std::uint16_t, std::uint16_t>> reported;

  void start(const std::string& name, bool is_launch) {
    const auto known = numbers.find(name);
    std::uint16_t number = known != numbers.end() ? known->second : 1;
    if (known == numbers.end() && names.size() <= UINT16_MAX) {
      number = numbers[name] = static_cast<std::uint16_t>(names.size());
      names.push_back(name);
    }
    extra = is_launch ? 0 : extra % UINT16_MAX + 1;
    running = Drawer{static_cast<std::uint32_t>(launches.count()), extra, number};
  }

  void start_step() { start("kernel " + quoted_label(launches.label()), launches.is_launch()); }

  [[nodiscard]] std::string describe(const Drawer& drawer) const {
    return names[drawer.name] + (drawer.extra == 0 ? ", launch " : ", before launch ") +
           std::to_string(drawer.launches + (drawer.extra == 0 ? 0 : 1));
  }

  void report(const Drawer& first, const Drawer& second) {
    const std::lock_guard guard(lock);
    if (reported.size() >= 1000 || !reported.emplace(first.name, second.name).second) return;
    static_cast<void>(std::fprintf(stderr, "krng audit: %s, repeats random numbers of %s\n",
                                   describe(second).c_str(), describe(first).c_str()));
  }
};

Log& the_log() {
  static Log& log = process_wide<Log>("audit");
  return log;
}

}  // namespace

void AuditLog::begin_kernel(std::string_view label) {
  const std::lock_guard guard(the_log().lock);
  if (the_log().launches.begin(label)) the_log().start_step();
}

void AuditLog::begin_unseen() {
  const std::lock_guard guard(the_log().lock);
  if (!the_log().launches.is_in_step()) the_log().start("the first kernel that drew", false);
}

void AuditLog::push_region(std::string_view name) {
  const std::lock_guard guard(the_log().lock);
  if (the_log().launches.push_region(name)) the_log().start_step();
}

void AuditLog::end() {
  const std::lock_guard guard(the_log().lock);
  if (the_log().launches.end()) the_log().running = Drawer{};
}

void AuditLog::pop_region() {
  const std::lock_guard guard(the_log().lock);
  if (the_log().launches.pop_region()) the_log().running = Drawer{};
}

// A host backend reports no kernel of a graph, but fences before it runs them. The graph is taken
// to run until the next fence or kernel that is not its own.
void AuditLog::fence(std::string_view label) {
  Log& log = the_log();
  const std::lock_guard guard(log.lock);
  if (log.launches.is_in_step()) return;
  if (label.rfind("Kokkos::DefaultGraph::submit: fencing before launching", 0) == 0) {
    log.start("a graph", false);
  } else if (label.rfind("Kokkos::DefaultGraph", 0) != 0 &&
             label.find("ThreadsInternal") == std::string_view::npos) {
    log.running = Drawer{};
  }
}

void AuditLog::note(std::uint64_t key, std::uint64_t stream, std::uint64_t word) {
  Log& log = the_log();
  const Drawer now = log.running;
  // Both ends of a pair draw the same numbers, and two windows of a fill may share a block.
  const auto domain = static_cast<Domain>(word / words_in_domain);
  if (now.name == 0 || domain == Domain::pair || domain == Domain::fill) return;
  const std::uint64_t hash = mix(mix(mix(key ^ key_of(1)) ^ stream) ^ word);
  const std::size_t index = hash % log.buckets.size();
  Drawer earlier{};
  {
    const std::lock_guard guard(log.bucket_locks[index % log.bucket_locks.size()]);
    auto& [latest, least] = log.buckets[index];
    if (least.hash == hash) earlier = least.by;
    if (latest.hash == hash) earlier = latest.by;
    latest = {hash, now};
    if (least.by.name == 0 || hash <= least.hash) least = latest;
  }
  if (earlier.name != 0 && !earlier.is(now)) log.report(earlier, now);
}

}  // namespace krng::detail
