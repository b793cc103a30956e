#ifndef KRNG_UNIT_TESTS_SUPPORT_EVENTS_HPP
#define KRNG_UNIT_TESTS_SUPPORT_EVENTS_HPP

#include <Kokkos_Core.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace krng::test {

/// What Kokkos' profiling hooks see.
struct Events {
  std::uint64_t bytes_allocated = 0;
  int fences = 0;
  std::vector<std::string> labels;     // of kernels, and of allocations that are not empty
  std::vector<std::uint32_t> devices;  // Kokkos' number for the instance of each kernel
  std::vector<std::string> regions;    // the outermost ones
  int open_regions = 0;
  int kernels_outside_regions = 0;
};

template <class Call>
Events events_of(const Call& call) {
  namespace tools = Kokkos::Tools::Experimental;
  static Events events;
  events = {};
  tools::set_allocate_data_callback(
      [](Kokkos_Profiling_SpaceHandle, const char* label, const void*, std::uint64_t size) {
        events.bytes_allocated += size;
        if (size != 0) events.labels.emplace_back(label);
      });
  const auto note_kernel = [](const char* label, std::uint32_t device, std::uint64_t*) {
    events.labels.emplace_back(label);
    events.devices.push_back(device);
    if (events.open_regions == 0) ++events.kernels_outside_regions;
  };
  tools::set_begin_parallel_for_callback(note_kernel);
  tools::set_begin_parallel_reduce_callback(note_kernel);
  tools::set_begin_parallel_scan_callback(note_kernel);
  tools::set_push_region_callback([](const char* name) {
    if (events.open_regions++ == 0) events.regions.emplace_back(name);
  });
  tools::set_pop_region_callback([] { --events.open_regions; });
  tools::set_begin_fence_callback([](const char* label, std::uint32_t, std::uint64_t*) {
    // The hooks themselves fence around each kernel, and so does the Threads backend.
    const auto says = [&](const char* words) { return std::strstr(label, words) != nullptr; };
    if (!says("Tool Fence") && !says("ThreadsInternal::fence")) ++events.fences;
  });
  call();
  tools::set_allocate_data_callback(nullptr);
  tools::set_begin_parallel_for_callback(nullptr);
  tools::set_begin_parallel_reduce_callback(nullptr);
  tools::set_begin_parallel_scan_callback(nullptr);
  tools::set_push_region_callback(nullptr);
  tools::set_pop_region_callback(nullptr);
  tools::set_begin_fence_callback(nullptr);
  return events;
}

/// Checks that the call opens one region of that name, closes it, and launches nothing outside it.
template <class Call>
void check_region(const std::string& name, const Call& call) {
  const Events events = events_of(call);
  INFO(name);
  CHECK(events.regions == std::vector<std::string>{name});
  CHECK(events.open_regions == 0);
  CHECK(events.kernels_outside_regions == 0);
}

}  // namespace krng::test

#endif
