// Running a test on every enabled execution space:
//
//   TEMPLATE_LIST_TEST_CASE("name", "", krng::test::Spaces) { ... TestType ... }
//
// nvcc allows no KOKKOS_LAMBDA in such a body; put the kernel in a function template or a functor.
#ifndef KRNG_UNIT_TESTS_SUPPORT_SPACES_HPP
#define KRNG_UNIT_TESTS_SUPPORT_SPACES_HPP

#include <Kokkos_Core.hpp>
#include <catalog/spaces.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <cstring>
#include <vector>

namespace krng::test {

using catalog::Spaces;

template <class Space>
using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<std::int64_t>>;

/// The elements of a contiguous View, in the order of memory.
template <class View>
auto to_vector(const View& view) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  return std::vector<typename View::non_const_value_type>(host.data(), host.data() + host.size());
}

template <class T>
bool same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

}  // namespace krng::test

#endif
