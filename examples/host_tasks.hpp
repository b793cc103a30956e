// Launching kernels from many host threads at once. Each thread needs its own instance. With CUDA,
// each kernel must have been launched once before, and the Threads backend takes kernels from the
// main thread only.
#ifndef KRNG_EXAMPLES_HOST_TASKS_HPP
#define KRNG_EXAMPLES_HOST_TASKS_HPP

#include <Kokkos_Core.hpp>
#include <future>
#include <string_view>
#include <vector>

namespace example {

/// Instances that share no queue and no scratch memory.
template <class Space>
std::vector<Space> separate_instances(const Space& exec, int count) {
  return Kokkos::Experimental::partition_space(exec, std::vector<int>(count, 1));
}

#ifdef KOKKOS_ENABLE_OPENMP
/// Here partition_space aborts if there are more parts than threads (Kokkos 4), or returns copies
/// of the default instance unless nested parallelism is on (Kokkos 5).
inline std::vector<Kokkos::OpenMP> separate_instances(const Kokkos::OpenMP& /*exec*/, int count) {
  std::vector<Kokkos::OpenMP> instances;
  instances.reserve(count);
  for (int j = 0; j < count; ++j) instances.emplace_back(1);
  return instances;
}
#endif

/// Calls task(j) for each j below `count`, on a thread each, and waits for them. Each of the tasks'
/// kernels must have run before: Kokkos' CUDA backend fills an unlocked cache at a first launch.
template <class Space, class Task>
void run_at_once(int count, const Task& task) {
  // The Threads backend takes kernels from the main thread only.
  const bool in_turn = std::string_view(Space::name()) == "Threads";
  std::vector<std::future<void>> running;
  running.reserve(count);
  std::promise<void> start;  // destroyed first, which frees the threads if one cannot be made
  const std::shared_future<void> started = start.get_future();
  for (int j = 0; j < count; ++j) {
    running.push_back(
        std::async(in_turn ? std::launch::deferred : std::launch::async, [&task, started, j] {
          started.wait();
          task(j);
        }));
  }
  start.set_value();
  for (std::future<void>& result : running) result.get();
}

}  // namespace example

#endif
