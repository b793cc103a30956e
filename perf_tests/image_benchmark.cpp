// Noise on a 3000 x 2400 image, as in examples/image_noise.cpp. Each launch starts from a seed, and
// so includes whatever set-up its generator needs. 0.1 ms is a rate of 72e9 values a second.
#include <Kokkos_Random.hpp>
#include <krng/krng.hpp>

#include "harness.hpp"
#include "vendor.hpp"

namespace krng::perf::image_benchmark {
namespace {

constexpr int pixels = 3000 * 2400;
constexpr float sigma = 8;

template <class Space>
using Image = Kokkos::View<float*, Space>;

template <class Space>
void with_per_element(const Space& exec, const Image<Space>& image) {
  krng::fill(exec, image, Streams(4), per_element<Normal<float>>(image, sigma));
}

template <class Space>
void with_streams(const Space& exec, const Image<Space>& image) {
  const Normal<float> noise{0, sigma};
  krng::parallel_for(
      "noise", Kokkos::RangePolicy(exec, 0, pixels), Streams(4),
      KOKKOS_LAMBDA(std::int64_t pixel, Generator& gen) { image(pixel) += noise(gen); });
}

template <class Space>
void with_pool(const Space& exec, const Image<Space>& image) {
  const Normal<float> noise{0, sigma};
  const Pool<Space> pool(exec, 4, pixels);
  launch(exec, pixels, KOKKOS_LAMBDA(int pixel) { image(pixel) += noise(pool.acquire(pixel)); });
}

/// Its states belong to hardware threads, not to pixels.
template <class Space>
void with_kokkos_pool(const Space& exec, const Image<Space>& image) {
  const Kokkos::Random_XorShift64_Pool<Space> pool(4);
  launch(
      exec, pixels, KOKKOS_LAMBDA(int pixel) {
        auto generator = pool.get_state();
        image(pixel) += sigma * static_cast<float>(generator.normal());
        pool.free_state(generator);
      });
}

template <class Space>
void without_noise(const Space& exec, const Image<Space>& image) {
  launch(exec, pixels, KOKKOS_LAMBDA(int pixel) { image(pixel) += sigma; });
}

#ifdef KRNG_VENDOR
template <class State>
struct VendorNoise {
  float* image;
  unsigned long long seed = 4;

  KOKKOS_FUNCTION void operator()([[maybe_unused]] int pixel) const {
#ifdef KRNG_PERF_DEVICE_PASS
    State state;
    KRNG_VENDOR(init)(seed, pixel, 0, &state);
    image[pixel] += sigma * KRNG_VENDOR(normal)(&state);
#endif
  }
};

template <class State>
void with_vendor(const Device& exec, const Image<Device>& image) {
  launch(exec, pixels, VendorNoise<State>{image.data()});
}
#endif

template <class Space>
void add_image() {
  const Group group(title<Space>("noise on 3000 x 2400 pixels, set-up included"), pixels);
  const auto add = [&](const std::string& name,
                       void (*add_noise)(const Space&, const Image<Space>&)) {
    group.add(name, [=] {
      return [=, exec = instance<Space>(), image = buffer<Space, float>(pixels)] {
        add_noise(exec, image);
      };
    });
  };
  add("per_element", with_per_element<Space>);
  add("Streams", with_streams<Space>);
  add("Pool", with_pool<Space>);
  add("Kokkos' pool", with_kokkos_pool<Space>);
  add("no noise", without_noise<Space>);
#ifdef KRNG_VENDOR
  add(vendor::contender("XORWOW"), with_vendor<vendor::XorwowState>);
  add(vendor::contender("Philox"), with_vendor<vendor::PhiloxState>);
#endif
  for (const char* peer : {"no noise", "Kokkos"}) group.target("Streams", peer, 0);
  for (const char* engine : {"XORWOW", "Philox"}) {
    group.target("Streams", vendor::contender(engine), 0);
  }
  group.target("per_element", "no noise", 0);
}

const Registration registration(add_image<Device>);

}  // namespace
}  // namespace krng::perf::image_benchmark
