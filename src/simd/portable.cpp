// The kernels for any processor: one block at a time.
#include "run_loop.hpp"

namespace krng::detail::portable {
namespace {

struct Kernel {
  static constexpr int blocks = 1;

  template <class Map, class T>
  KRNG_FORCEINLINE static void draw(const Map& map, std::uint64_t key,
                                    PhiloxBlock<std::uint32_t> counter, std::uint32_t low, T* out) {
    counter.w2 ^= low;
    const auto [w0, w1, w2, w3] = philox_rounds(counter, key);
    if constexpr (std::is_same_v<T, double>) {
      store(map, w0 | (std::uint64_t{w1} << 32), w2 | (std::uint64_t{w3} << 32), out);
    } else {
      store(map, w0, w1, out);
      store(map, w2, w3, out + 2);
    }
  }

  template <class Map, class Bits, class T>
  KRNG_FORCEINLINE static void store(const Map& map, Bits first, Bits second, T* out) {
    if constexpr (std::is_same_v<Map, RawWords>) {
      out[0] = first;
      out[1] = second;
    } else {
      const auto values = map_pair<OneLane>(map, first, second);
      out[0] = values.first.value();
      out[1] = values.second.value();
    }
  }
};

}  // namespace

template <class Map>
void fill(const Map& map, const FillRun& run, typename Map::value_type* out) {
  fill_run<Kernel>(map, run, out);
}
KRNG_FOR_EACH_MAP(KRNG_INSTANTIATE_KERNEL)

}  // namespace krng::detail::portable
