// What the kernels that choose by weight need in order to run. With Kokkos that is its execution
// spaces. Python has no Kokkos, and runs the same kernels on OneThread.
#ifndef KRNG_ALGORITHMS_DETAIL_RUNTIME_HPP
#define KRNG_ALGORITHMS_DETAIL_RUNTIME_HPP

#ifndef KRNG_WITHOUT_KOKKOS
#include <Kokkos_Core.hpp>
#include <krng/algorithms/detail/kernel_slices.hpp>
#include <krng/algorithms/detail/overloads.hpp>
#else
#include <algorithm>
#include <cstdint>
#include <krng/base/detail/basics.hpp>

// NOLINTBEGIN(readability-identifier-naming): Kokkos' names
namespace krng::Kokkos {

using std::max;
using std::min;

namespace Experimental {
inline int countl_zero_builtin(std::uint64_t x) { return x == 0 ? 64 : __builtin_clzll(x); }
}  // namespace Experimental

}  // namespace krng::Kokkos
// NOLINTEND(readability-identifier-naming)

namespace krng::detail {

/// An execution space, and also the threads of fills/host_driver.hpp.
struct OneThread {
  static constexpr bool waits = true;

  static int concurrency() { return 1; }

  template <class Work>
  static void run(std::int64_t count, const Work& work) {
    for (std::int64_t i = 0; i < count; ++i) work(i);
  }

  template <class Work>
  static void check(std::int64_t count, const Work& work) {
    run(count, work);
  }
};

template <class>
inline constexpr bool runs_on_host = true;

template <class Functor>
void launch_in_slices(const char* /*label*/, OneThread /*exec*/, std::int64_t count,
                      const Functor& functor) {
  OneThread::run(count, functor);
}

inline void finish_on_host(OneThread /*exec*/, const char* /*label*/) {}

}  // namespace krng::detail
#endif

#endif
