// A count may need 64 bits, but Kokkos' loop over such indices costs a short GPU kernel an eighth
// of its speed. So a count is launched in slices with 32-bit indices, and nearly always as one.
#ifndef KRNG_ALGORITHMS_DETAIL_KERNEL_SLICES_HPP
#define KRNG_ALGORITHMS_DETAIL_KERNEL_SLICES_HPP

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <krng/base/target/current.hpp>
#include <string>

namespace krng::detail {

/// The policy of a kernel with 32-bit indices whose shape krng chooses.
template <class Space>
using ShortRange = Kokkos::RangePolicy<Space, Kokkos::IndexType<std::uint32_t>,
                                       Kokkos::LaunchBounds<most_block_threads>>;

template <class Functor>
struct Slice {
  KOKKOS_FORCEINLINE_FUNCTION void operator()(std::uint32_t i) const { functor(first + i); }

  std::int64_t first;
  Functor functor;
};

/// Calls functor(i) for each i below the count. A count of 0 is an empty kernel, as in Kokkos.
template <class Space, class Functor>
void launch_in_slices(const std::string& label, const Space& exec, std::int64_t count,
                      const Functor& functor, std::int64_t longest = std::int64_t{1} << 31) {
  std::int64_t first = 0;
  do {
    const std::int64_t length = std::min(count - first, longest);
    Kokkos::parallel_for(label, ShortRange<Space>(exec, 0, length), Slice<Functor>{first, functor});
    first += length;
  } while (first < count);
}

}  // namespace krng::detail

#endif
