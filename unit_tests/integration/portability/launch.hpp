// Runs a kernel without Kokkos' runtime: on SYCL's default device if that is enabled, and otherwise
// in a plain loop.
#ifndef KRNG_UNIT_TESTS_INTEGRATION_PORTABILITY_LAUNCH_HPP
#define KRNG_UNIT_TESTS_INTEGRATION_PORTABILITY_LAUNCH_HPP

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace krng::test {

#ifdef KOKKOS_ENABLE_SYCL
inline constexpr bool launches_on_host = false;

inline sycl::queue& queue() {
  static sycl::queue instance;
  return instance;
}

/// Memory that both the host and the kernels reach.
template <class T>
auto allocate(std::size_t count) {
  const auto release = [](T* values) { sycl::free(values, queue()); };
  return std::unique_ptr<T[], decltype(release)>(sycl::malloc_shared<T>(count, queue()), release);
}

template <class Body>
void launch(std::size_t count, const Body& body) {
  queue().parallel_for(count, [=](sycl::id<1> i) { body(i[0]); }).wait_and_throw();
}
#else
inline constexpr bool launches_on_host = true;

template <class T>
auto allocate(std::size_t count) {
  return std::make_unique<T[]>(count);
}

template <class Body>
void launch(std::int64_t count, const Body& body) {
  for (std::int64_t i = 0; i < count; ++i) body(i);
}
#endif

}  // namespace krng::test

#endif
