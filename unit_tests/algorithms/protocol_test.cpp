// A user's distribution that makes several values from a block, in each call that takes one.
#include <Kokkos_Core.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <cstdint>
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/distributions/uniform_int.hpp>
#include <vector>

#include "support/spaces.hpp"

namespace krng::test {

/// Gives a word and the next two integers, each plus an offset. It is derived from one of krng's,
/// whose SIMD kernel and bounds must not be used for it.
struct Triplets : UniformInt<std::uint32_t> {
  using block_distribution = Triplets;
  static constexpr int values_per_block = 3;

  KOKKOS_FUNCTION explicit Triplets(std::uint32_t given) : offset(given) {}

  template <class Engine>
  KOKKOS_FUNCTION std::uint32_t operator()(Engine& engine) const {
    return block<1>(engine)[0];
  }

  template <int N, class Engine>
  KOKKOS_FUNCTION Kokkos::Array<std::uint32_t, N> block(Engine& engine) const {
    Kokkos::Array<std::uint32_t, N> values{{engine() + offset}};
    for (int k = 1; k < N; ++k) values[k] = values[k - 1] + 1;
    return values;
  }

  std::uint32_t offset;
};

struct KeepFifth {
  KOKKOS_FUNCTION void operator()(int i, const Kokkos::Array<std::uint32_t, 5>& values) const {
    out[i] = values[4];
  }

  std::uint32_t* out;
};

TEMPLATE_LIST_TEST_CASE("a user's blocks are used in fill, per_element and draws", "", Spaces) {
  constexpr int n = 1000;
  const Streams streams(7);
  std::vector<std::uint32_t> filled;
  std::vector<std::uint32_t> doubled;
  std::vector<std::uint32_t> fifths;
  for (int i = 0; i < n; ++i) {
    const std::uint32_t plain = streams.impl_engine(detail::Domain::fill, i / 3)() + i % 3;
    filled.push_back(plain + 10);
    doubled.push_back(plain + filled.back());
    Generator generator = streams(i);
    generator.discard(1);
    fifths.push_back(generator() + 10 + 1);
  }

  const Kokkos::View<std::uint32_t*, TestType> out("out", n);
  krng::fill(out, streams, Triplets(10));
  CHECK(to_vector(out) == filled);
  krng::fill(out, streams, per_element<Triplets>(out));
  CHECK(to_vector(out) == doubled);
  krng::parallel_for(Kokkos::RangePolicy<TestType>(0, n), streams, draws<5>(Triplets(10)),
                     KeepFifth{out.data()});
  CHECK(to_vector(out) == fifths);
}

}  // namespace krng::test
