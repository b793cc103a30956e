// The first words of engines at many starting points, drawn in a kernel.
#ifndef KRNG_UNIT_TESTS_ENGINES_WORDS_HPP
#define KRNG_UNIT_TESTS_ENGINES_WORDS_HPP

#include <cstdint>
#include <random>
#include <support/spaces.hpp>
#include <vector>

namespace krng::test {

struct Start {
  std::uint64_t seed;
  std::uint64_t stream;
  std::uint64_t offset;
};

/// Edges in every combination, and seeded values of every size.
inline std::vector<Start> many_starts() {
  constexpr std::uint64_t two_32 = std::uint64_t{1} << 32;
  std::vector<Start> starts;
  for (const std::uint64_t seed : {std::uint64_t{0}, std::uint64_t{12345}, two_32, UINT64_MAX}) {
    for (const std::uint64_t stream : {std::uint64_t{0}, std::uint64_t{1}, two_32, UINT64_MAX}) {
      for (const std::uint64_t offset : {0, 1, 2, 3, 4, 127, 128, 8191, 8192}) {
        starts.push_back({seed, stream, offset});
      }
      starts.push_back({seed, stream, 4 * two_32 - 3});
      starts.push_back({seed, stream, UINT64_MAX});
    }
  }
  std::mt19937_64 random(1);
  for (int shift = 0; shift < 128; ++shift) {
    starts.push_back({random() >> (shift % 64), random() >> (shift / 2), random() >> (shift / 2)});
  }
  return starts;
}

inline constexpr int words_per_start = 9;

template <class Engine>
struct DrawWords {
  const Start* starts;
  std::uint64_t* out;

  KOKKOS_FUNCTION void operator()(std::int64_t i) const {
    Engine engine(starts[i].seed, starts[i].stream, starts[i].offset);
    for (int k = 0; k < words_per_start; ++k) out[i * words_per_start + k] = engine();
  }
};

template <class Space, class Engine>
std::vector<std::uint64_t> words_on(const std::vector<Start>& starts) {
  const auto copy = Kokkos::create_mirror_view_and_copy(
      typename Space::memory_space(),
      Kokkos::View<const Start*, Kokkos::HostSpace>(starts.data(), starts.size()));
  const Kokkos::View<std::uint64_t*, Space> out("words", starts.size() * words_per_start);
  Kokkos::parallel_for(Range<Space>(0, starts.size()), DrawWords<Engine>{copy.data(), out.data()});
  return to_vector(out);
}

}  // namespace krng::test

#endif
