#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <krng/base/detail/file_access.hpp>
#include <krng/base/detail/launches.hpp>
#include <krng/base/detail/quoted.hpp>
#include <krng/trace/detail/recorder.hpp>
#include <map>
#include <stdexcept>
#include <string>

#include "settings.hpp"

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace krng::detail {
namespace {

void warn(const std::string& problem) {
  static_cast<void>(std::fprintf(stderr, "krng::Trace: %s\n", problem.c_str()));
}

class Recorder final : public TraceRecorder {
 public:
  Recorder(TracedMemory& memory, std::string_view backend,
           std::initializer_list<std::string_view> left_out)
      : memory_(memory),
        file_(::open(settings_.path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
    if (file_.number() < 0) fail(std::strerror(errno));
    settings_.choice.skip.insert(settings_.choice.skip.end(), left_out.begin(), left_out.end());
    if (::flock(file_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      fail("another process is writing it; give each rank its own KRNG_TRACE");
    }
    // A pipe has no length.
    if (::ftruncate(file_.number(), 0) != 0 && errno != EINVAL) fail(std::strerror(errno));
    text_.append(trace_magic).append(" 1\nbackend: ").append(backend);
    text_ += "\nlaunches: " + std::to_string(span().first) + '-' +
             (span().last == UINT64_MAX ? "" : std::to_string(span().last)) + '\n';
    flush();
  }

  ~Recorder() override {
    while (!views_.empty()) forget(views_.begin());
  }

  void begin_kernel(std::string_view label) override {
    if (launches_.begin(label)) begin_step();
  }

  void begin_copy(const void* destination) override {
    if (launches_.begin("Kokkos::deep_copy"))
      copied_ = static_cast<const unsigned char*>(destination);
  }

  void end() override {
    if (launches_.end()) end_step();
  }

  void push_region(std::string_view name) override {
    if (launches_.push_region(name)) begin_step();
  }

  void pop_region() override {
    if (launches_.pop_region()) end_step();
  }

  void allocate(std::string_view label, const TracedBlock& block) override {
    // What was never written must be the same in both runs, even if it is only copied from.
    memory_.clear(block.data, block.size, block.is_on_host);

    // Of a View and its mirror, the one on the GPU stands for both, or else the View.
    View view{std::string(label), block};
    for (auto other = views_.begin(); other != views_.end(); ++other) {
      const TracedBlock& original = other->second.block;
      const bool is_elsewhere = original.is_on_host != block.is_on_host;
      const std::string& name = other->second.label;
      if (label.substr(0, name.size()) != name) continue;
      const std::string_view suffix = label.substr(name.size());
      if (suffix != "_mirror" && !(suffix.empty() && is_elsewhere)) continue;
      if (block.is_on_host || !is_elsewhere) return;
      if (original.size != block.size) continue;
      view.label = name;
      forget(other);
      break;
    }
    view.serial = ++allocations_;
    view.is_chosen = settings_.choice.has_view(view.label);
    views_.emplace(block.data, std::move(view));
  }

  void deallocate(const void* data) override {
    const auto view = views_.find(static_cast<const unsigned char*>(data));
    if (view != views_.end()) forget(view);
  }

  void finish() override {
    if (launches_.count() < settings_.dump.launch) {
      warn("KRNG_TRACE_DUMP names a launch after the last, " + std::to_string(launches_.count()));
    }
    if (file_.number() >= 0 && !(launches_.is_in_step() && is_recording())) close();
  }

 private:
  struct View {
    std::string label;
    TracedBlock block;
    std::uint64_t serial = 0;
    bool is_chosen = false;
    TraceDigests digests{};
  };
  using Views = std::map<const unsigned char*, View>;

  [[nodiscard]] const LaunchSpan& span() const { return settings_.choice.span; }

  [[nodiscard]] bool is_recording() const {
    return file_.number() >= 0 && std::max<std::uint64_t>(launches_.count(), 1) >= span().first;
  }

  /// Kokkos sets and destroys a View's elements in kernels, which change no other View.
  [[nodiscard]] bool is_construction() const {
    return launches_.label().rfind("Kokkos::View::", 0) == 0;
  }

  [[nodiscard]] std::string step_line(const std::string& start, const std::string& label) const {
    return start + ' ' + quoted_label(label) + ' ' + quoted_label(launches_.regions()) + '\n';
  }

  void begin_step() {
    copied_ = nullptr;
    if (is_recording() && !is_construction()) {
      write_between("", scan(views_.begin(), views_.end()));
      if (launches_.count() > span().last) {
        close();
      } else if (launches_.is_launch()) {
        const char* const word =
            settings_.choice.has_kernel(launches_.label()) ? "launch " : "skipped ";
        text_ += step_line(word + std::to_string(launches_.count()), launches_.label());
        flush();
      }
    }
    dump(".before");
  }

  void end_step() {
    dump("");
    if (!is_recording() || is_construction()) return;
    if (launches_.is_launch()) {
      const std::string changes = scan(views_.begin(), views_.end());
      text_ += changes + "done\n";
    } else if (launches_.label() != "Kokkos::deep_copy") {
      write_between(launches_.label(), scan(views_.begin(), views_.end()));
    } else if (const auto after = views_.upper_bound(copied_); after != views_.begin()) {
      const TracedBlock& block = std::prev(after)->second.block;
      if (copied_ < block.data + block.size) {
        write_between(launches_.label(), scan(std::prev(after), after));
      }
    }
    flush();
  }

  void write_between(const std::string& label, const std::string& changes) {
    if (!changes.empty()) text_ += step_line("between", label) + changes + "done\n";
  }

  /// The Views that `is_wanted` accepts, in the order of their allocation.
  template <class IsWanted>
  static std::vector<View*> sorted(Views::iterator first, Views::iterator last,
                                   const IsWanted& is_wanted) {
    std::vector<View*> list;
    for (; first != last; ++first) {
      if (is_wanted(first->second)) list.push_back(&first->second);
    }
    std::sort(list.begin(), list.end(), [](View* a, View* b) { return a->serial < b->serial; });
    return list;
  }

  /// Returns a line for each of these Views that has changed.
  std::string scan(Views::iterator first, Views::iterator last) {
    memory_.wait();
    std::string lines;
    for (const bool on_host : {true, false}) {
      const std::vector<View*> list = sorted(first, last, [&](const View& view) {
        return view.is_chosen && view.block.is_on_host == on_host;
      });
      if (list.empty()) continue;
      std::vector<TracedBlock> blocks;
      for (View* const view : list) {
        if (view->block.shadow == nullptr) announce(*view);
        blocks.push_back(view->block);
      }
      const std::vector<TracedChange> changes = memory_.scan(blocks);
      for (std::size_t k = 0; k < list.size(); ++k) {
        if (changes[k].words == 0) continue;
        TraceDigests& digests = list[k]->digests;
        digests.of[TraceDigests::new_words] = digests.of[TraceDigests::new_halves] = 0;
        digests += changes[k].digests;
        lines += std::to_string(list[k]->serial);
        for (const std::uint64_t digest : digests.of) {
          char digits[16];
          lines.append(" ").append(digits, std::to_chars(digits, digits + 16, digest, 16).ptr);
        }
        lines += '\n';
      }
    }
    return lines;
  }

  void announce(View& view) {
    TracedBlock& block = view.block;
    block.shadow = memory_.new_shadow(block.size, block.is_on_host);
    memory_.clear(block.shadow, block.size, block.is_on_host);
    text_ += "view " + std::to_string(view.serial) + (block.is_on_host ? " host " : " device ") +
             std::to_string(block.size) + ' ' + quoted_label(view.label) + '\n';
  }

  void forget(Views::iterator view) {
    if (const TracedBlock& block = view->second.block; block.shadow != nullptr) {
      memory_.free_shadow(block);
      text_ += "free " + std::to_string(view->second.serial) + '\n';
    }
    views_.erase(view);
  }

  void dump(const std::string& moment) {
    const TraceDump& wanted = settings_.dump;
    if (!launches_.is_launch() || launches_.count() != wanted.launch) return;
    const std::vector<View*> list = sorted(views_.begin(), views_.end(), [&](const View& view) {
      return TraceChoice::matches({wanted.label}, view.label);
    });
    if (list.empty() && moment.empty()) {
      warn("no View has the label " + quoted_label(wanted.label) + " at that launch");
    }
    memory_.wait();
    for (std::size_t k = 0; k < list.size(); ++k) {
      const std::string path =
          settings_.path + (k > 0 ? '-' + std::to_string(k + 1) : "") + moment + ".npy";
      try {
        std::vector<unsigned char> bytes(list[k]->block.size);
        memory_.copy_to_host(list[k]->block, bytes.data());
        wanted.write(path, bytes, list[k]->block.is_on_host);
      } catch (const std::exception& error) {
        warn(path + ": " + error.what());
      }
    }
  }

  void close() {
    text_ += "end\n";
    flush();
    if (!file_.reset()) fail(std::strerror(errno));
  }

  [[noreturn]] void fail(const std::string& problem) const {
    throw std::runtime_error("krng::Trace: " + settings_.path + ": " + problem);
  }

  /// The text goes straight to the system, so a crash loses none of it.
  void flush() {
    try {
      file_.write(text_.data(), text_.size());
    } catch (const std::exception& error) {
      fail(error.what());
    }
    text_.clear();
  }

  TracedMemory& memory_;
  TraceSettings settings_;
  Descriptor file_;
  std::string text_;
  Launches launches_;
  Views views_;
  std::uint64_t allocations_ = 0;
  const unsigned char* copied_ = nullptr;  // by the deep_copy that is under way
};

}  // namespace

std::size_t bytes_in_host_block(const void* block) {
#ifdef __APPLE__
  return ::malloc_size(block);
#else
  return ::malloc_usable_size(const_cast<void*>(block));
#endif
}

std::unique_ptr<TraceRecorder> TraceRecorder::start(
    TracedMemory& memory, std::string_view backend,
    std::initializer_list<std::string_view> left_out) {
  return std::make_unique<Recorder>(memory, backend, left_out);
}

}  // namespace krng::detail
