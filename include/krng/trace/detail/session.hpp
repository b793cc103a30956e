// Joins Kokkos to the recorder, for as long as a Trace records.
#ifndef KRNG_TRACE_DETAIL_SESSION_HPP
#define KRNG_TRACE_DETAIL_SESSION_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <exception>
#include <initializer_list>
#include <krng/base/detail/kokkos_internals.hpp>
#include <krng/base/detail/tool_hooks.hpp>
#include <krng/base/target/allocations.hpp>
#include <krng/trace/detail/recorder.hpp>
#include <krng/trace/detail/scan.hpp>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace krng::detail {

class TraceSession final : TracedMemory {
  using Device = Kokkos::DefaultExecutionSpace;
  using Hooks = ToolHooks<TraceSession>;
  using DeviceMemory = Device::memory_space;
  using DeviceBytes = Kokkos::View<unsigned char*, DeviceMemory>;
  using Lock = std::lock_guard<std::mutex>;

 public:
  static void start(std::initializer_list<std::string_view> left_out) {
    if (!Kokkos::is_initialized()) {
      throw std::logic_error("krng::Trace: it must be made after Kokkos::initialize");
    }
    const Lock lock(mutex);
    if (current != nullptr) throw std::logic_error("krng::Trace: another one is recording");
    auto session = std::make_unique<TraceSession>();
    session->recorder_ = TraceRecorder::start(*session, Device::name(), left_out);
    Kokkos::push_finalize_hook(stop);
    current = session.release();
    Hooks::install();
  }

  static void stop() {
    Hooks::unseen([]() noexcept {
      record([](TraceRecorder& recorder) { recorder.finish(); });
      const Lock lock(mutex);
      close();
    });
  }

  static void begin_kernel(std::string_view label) {
    record([&](TraceRecorder& recorder) { recorder.begin_kernel(label); });
  }
  static void begin_copy(const void* destination) {
    record([&](TraceRecorder& recorder) { recorder.begin_copy(destination); });
  }
  static void end() {
    record([](TraceRecorder& recorder) { recorder.end(); });
  }
  static void push_region(std::string_view name) {
    record([&](TraceRecorder& recorder) { recorder.push_region(name); });
  }
  static void pop_region() {
    record([](TraceRecorder& recorder) { recorder.pop_region(); });
  }
  static void fence(std::string_view /*label*/) {}

  static void allocate(std::string_view space, std::string_view label, const void* block,
                       std::uint64_t size) {
    // These belong to Kokkos or to krng, and may differ between backends. A ScatterView's copies
    // for its threads are the "duplicated_" ones.
    for (const std::string_view start :
         {"Kokkos::", "DualView::", "duplicated_", "UnorderedMap", "[unlabeled]", "krng::"}) {
      if (label.substr(0, start.size()) == start) return;
    }
    const bool is_on_host = space == Kokkos::HostSpace::name();
    if (!is_on_host && runs_on_host<Device>) return;
    // A memory space's own allocate() is reported too, and leaves no room for a View's header. An
    // empty View is reported with the size of that header, and so has no room either.
    const std::size_t room = is_on_host ? bytes_in_host_block(block) : bytes_in_device_block(block);
    if (room < KRNG_ALLOCATION_HEADER_SIZE + size) return;
    record([&](TraceRecorder& recorder) {
      recorder.allocate(label, {data_of(block), nullptr, size, is_on_host});
    });
  }
  static void deallocate(const void* block) {
    record([&](TraceRecorder& recorder) { recorder.deallocate(data_of(block)); });
  }

 private:
  static unsigned char* data_of(const void* block) {
    return static_cast<unsigned char*>(const_cast<void*>(block)) + KRNG_ALLOCATION_HEADER_SIZE;
  }

  /// A failure ends the trace, which then reads as cut off, and lets the program go on.
  template <class Event>
  static void record(const Event& event) noexcept {
    const Lock lock(mutex);
    if (current == nullptr) return;
    try {
      event(*current->recorder_);
    } catch (const std::exception& error) {
      static_cast<void>(std::fprintf(stderr,
                                     "%s\nkrng::Trace: the trace stops here, and the "
                                     "program goes on\n",
                                     error.what()));
      close();
    }
  }

  static void close() {
    if (current == nullptr) return;
    current->recorder_.reset();
    delete current;
    current = nullptr;
    Hooks::remove();
  }

  void wait() override {
    if (!Hooks::are_in_place()) {
      throw std::runtime_error(
          "krng::Trace: another tool has replaced Kokkos' callbacks; set "
          "those before the Trace is made");
    }
    Kokkos::fence("krng::Trace");
  }

  void clear(unsigned char* data, std::uint64_t size, bool is_on_host) override {
    if (is_on_host) {
      std::memset(data, 0, size);
    } else {
      Kokkos::deep_copy(DeviceBytes(data, size), 0);
    }
  }

  unsigned char* new_shadow(std::uint64_t size, bool is_on_host) override {
    return static_cast<unsigned char*>(is_on_host ? ::operator new(size)
                                                  : DeviceMemory().allocate("krng::Trace", size));
  }

  void free_shadow(const TracedBlock& block) override {
    if (block.is_on_host) {
      ::operator delete(block.shadow);  // Kokkos would fence, which a host kernel must not
    } else {
      DeviceMemory().deallocate("krng::Trace", block.shadow, block.size);
    }
  }

  void copy_to_host(const TracedBlock& block, unsigned char* out) override {
    if (block.is_on_host) {
      std::memcpy(out, block.data, block.size);
    } else {
      Kokkos::deep_copy(Kokkos::View<unsigned char*, Kokkos::HostSpace>(out, block.size),
                        DeviceBytes(block.data, block.size));
    }
  }

  std::vector<TracedChange> scan(const std::vector<TracedBlock>& blocks) override {
    return blocks.front().is_on_host ? on_host_.scan(blocks) : on_device_.scan(blocks);
  }

  static inline std::mutex mutex;
  static inline TraceSession* current = nullptr;

  Scanner<Kokkos::DefaultHostExecutionSpace> on_host_;
  Scanner<Device> on_device_;
  std::unique_ptr<TraceRecorder> recorder_;
};

}  // namespace krng::detail

#endif
