// Benchmarks come in groups of contenders that do the same work, so that every figure is a ratio
// within one run. A *_benchmark.cpp file adds its own:
//
//   const krng::perf::Registration registration([] {
//     krng::perf::Group group("GPU: fill uniform float", values);
//     group.add("krng", [] { /* allocate */ return [=] { /* launch once */ }; });
//     group.add("memset", ...);
//     group.target("krng", "memset", 0.99);
//   });
#ifndef KRNG_PERF_TESTS_HARNESS_HPP
#define KRNG_PERF_TESTS_HARNESS_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>

namespace krng::perf {

/// Does the work once. The harness fences after a batch of calls.
using Launch = std::function<void()>;

class Group {
 public:
  /// One launch of any contender makes `values` values.
  Group(std::string name, std::int64_t values);

  [[nodiscard]] std::int64_t values() const { return values_; }

  /// `prepare` is not timed, and what its result holds is freed before the next contender's turn.
  void add(const std::string& contender, const std::function<Launch()>& prepare) const;

  /// Reports the contender's rate over the peer's, beside the least that is aimed at (0: no aim).
  /// The peer is the fastest whose name starts with `peer`, in this group or the one named.
  void target(const std::string& contender, const std::string& peer, double ratio,
              const std::string& peer_group = {}) const;

 private:
  std::string name_;
  std::int64_t values_;
};

/// Runs a function after Kokkos is initialised.
struct Registration {
  explicit Registration(void (*add_groups)());
};

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;

/// Whether Device is a GPU.
inline constexpr bool has_gpu = !std::is_same_v<Device, Host>;

/// The host's instance with this many threads, where its backend can make one.
Host host_instance(int threads);

/// Where figures are taken: on a whole GPU, and on one thread of a CPU.
template <class Space>
Space instance() {
  if constexpr (std::is_same_v<Space, Host>) {
    return host_instance(1);
  } else {
    return Space();
  }
}

/// "GPU: " or "CPU: ", followed by the work.
template <class Space>
std::string title(const std::string& work) {
  return (std::is_same_v<Space, Host> ? "CPU: " : "GPU: ") + work;
}

/// How many T to write: 2 GiB on a GPU, and on a CPU what stays in its cache.
template <class Space, class T>
inline constexpr std::int64_t fill_length =
    (std::int64_t{1} << (std::is_same_v<Space, Host> ? 18 : 31)) / std::int64_t{sizeof(T)};

template <class Space, class T>
Kokkos::View<T*, Space> buffer(std::int64_t length) {
  return Kokkos::View<T*, Space>("buffer", length);
}

/// The aim for two ways that should cost the same, with room for the spread between batches.
inline constexpr double no_slower = 0.98;

template <class Space>
Kokkos::RangePolicy<Space, Kokkos::IndexType<int>> range_of(const Space& exec, std::int64_t items) {
  return {exec, 0, items};
}

template <class Space, class Functor>
void launch(const Space& exec, std::int64_t items, const Functor& functor) {
  Kokkos::parallel_for("perf", range_of(exec, items), functor);
}

/// Times the same work a thread on 1, 2, 4, ... threads of the host, so that a ratio of rates is an
/// efficiency. prepare(exec, threads) returns the launch.
void add_scaling(const std::string& work, std::int64_t values_a_thread,
                 const std::function<Launch(const Host&, int)>& prepare);

}  // namespace krng::perf

#endif
