// Noise on a 3000 x 2400 image, with a stream for each pixel. The streams need no memory and no
// kernel to set them up. perf_tests/image_benchmark.cpp times this.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdint>
#include <krng/krng.hpp>

#include "checks.hpp"

namespace {

constexpr int width = 3000;
constexpr int height = 2400;
constexpr int pixels = width * height;
constexpr float sigma = 8;

template <class Space>
void add_noise(const Space& exec, const Kokkos::View<float*, Space>& image, std::uint64_t seed) {
  const krng::Normal<float> noise{0, sigma};
  krng::parallel_for(
      "noise", Kokkos::RangePolicy(exec, 0, pixels), krng::Streams(seed),
      KOKKOS_LAMBDA(std::int64_t pixel, krng::Generator& gen) { image(pixel) += noise(gen); });
}

template <class Space>
void run(const Space& exec) {
  constexpr float grey = 128;
  const Kokkos::View<float*, Space> image("image", pixels);  // row after row
  Kokkos::deep_copy(exec, image, grey);
  add_noise(exec, image, 4);

  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), image);
  const auto z = [&](int pixel) { return double{host(pixel % pixels) - grey} / sigma; };
  double sum = 0;
  double squares = 0;
  double across = 0;
  double down = 0;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    sum += z(pixel);
    squares += z(pixel) * z(pixel);
    across += z(pixel) * z(pixel + 1);
    down += z(pixel) * z(pixel + width);
  }
  const double error = 5 / std::sqrt(pixels);
  example::check_near("mean / sigma", sum / pixels, 0, error);
  example::check_near("variance / sigma^2", squares / pixels, 1, std::sqrt(2) * error);
  example::check_near("correlation across", across / pixels, 0, error);
  example::check_near("correlation down", down / pixels, 0, error);

  bool same = true;
  for (int pixel = 0; pixel < pixels; pixel += width + 1) {
    same = same && host(pixel) == grey + krng::Normal<float>{0, sigma}(krng::Streams(4)(pixel));
  }
  example::check("the host can draw any pixel's noise again, bit for bit", same);
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return example::on_every_space([](const auto& exec) { run(exec); });
}
