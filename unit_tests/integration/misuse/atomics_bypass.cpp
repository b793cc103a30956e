// Threads of the program's own add to one Tally, in a Kokkos whose atomics are plain operations. No
// package has such a build, but the setting only changes a header, so this file makes it itself.
// Kokkos does not allow it with a GPU.
#include <Kokkos_Macros.hpp>
#if !defined(KOKKOS_ENABLE_ATOMICS_BYPASS) && !defined(KOKKOS_ENABLE_CUDA) && \
    !defined(KOKKOS_ENABLE_HIP) && !defined(KOKKOS_ENABLE_SYCL)
#define KOKKOS_ENABLE_ATOMICS_BYPASS
#endif

#include <atomic>
#include <krng/sums/detail/tally_words.hpp>
#include <thread>
#include <vector>

int main() {
  constexpr int adds = 10'000'000;
  const krng::detail::TallyShape shape{1, 0, sizeof(double)};
  std::vector<std::uint64_t> memory(shape.length());
  const krng::detail::TallyWords words{shape, memory.data()};
  std::atomic<int> ready{0};
  const auto add = [&] {
    for (++ready; ready < 2;) std::this_thread::yield();
    for (int k = 0; k < adds; ++k) words.add(0, 1.0);
  };
  std::thread other(add);
  add();
  other.join();
  return words.value<double>(0) == 2 * adds ? 0 : 1;
}
