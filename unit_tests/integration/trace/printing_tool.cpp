// A Kokkos tool that prints the label of each parallel_for, and checks the id of each that ends.
#include <cstdint>
#include <cstdio>

extern "C" void kokkosp_begin_parallel_for(const char* label, std::uint32_t /*device*/,
                                           std::uint64_t* id) {
  *id = 77;
  std::printf("tool: %s\n", label);
}

extern "C" void kokkosp_end_parallel_for(std::uint64_t id) {
  if (id != 77) std::puts("tool: wrong id");
}
