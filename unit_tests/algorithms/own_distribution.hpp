#ifndef KRNG_UNIT_TESTS_ALGORITHMS_OWN_DISTRIBUTION_HPP
#define KRNG_UNIT_TESTS_ALGORITHMS_OWN_DISTRIBUTION_HPP

#include <Kokkos_Core.hpp>
#include <cstdint>

namespace krng::test {

/// A distribution as a user may write it, with no default constructor and no result_type. Its first
/// word chooses how many more it takes: fewer than `appetite`, but now and then 200.
class OwnDistribution {
 public:
  KOKKOS_FUNCTION explicit OwnDistribution(int appetite, std::uint64_t offset = 5)
      : appetite_(appetite), offset_(offset) {}

  template <class Engine>
  KOKKOS_FUNCTION std::uint64_t operator()(Engine& engine) const {
    std::uint64_t hash = engine();
    const std::uint64_t more = hash % 251 == 0 ? 200 : hash % appetite_;
    for (std::uint64_t k = 0; k < more; ++k) hash = hash * 0x100000001B3 + engine();
    return hash + offset_;
  }

 private:
  int appetite_;
  std::uint64_t offset_;
};

}  // namespace krng::test

#endif
