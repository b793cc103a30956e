#ifndef KRNG_UNIT_TESTS_SUPPORT_EVENTS_HPP
#define KRNG_UNIT_TESTS_SUPPORT_EVENTS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace krng::test {

/// What Kokkos' profiling hooks see.
struct Events {
  std::uint64_t bytes_allocated = 0;
  int fences = 0;
  std::vector<std::string> labels;  // of kernels, and of allocations that are not empty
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
  tools::set_begin_parallel_for_callback(
      [](const char* label, std::uint32_t, std::uint64_t*) { events.labels.emplace_back(label); });
  tools::set_begin_fence_callback([](const char* label, std::uint32_t, std::uint64_t*) {
    // The hooks themselves fence around each kernel.
    if (std::string(label).find("Tool Fence") == std::string::npos) ++events.fences;
  });
  call();
  tools::set_allocate_data_callback(nullptr);
  tools::set_begin_parallel_for_callback(nullptr);
  tools::set_begin_fence_callback(nullptr);
  return events;
}

}  // namespace krng::test

#endif
