// Noise on a 3000 x 2400 image, in place: each pixel becomes a normal value around its own grey. It
// needs no states and no kernel to set them up. perf_tests/image_benchmark.cpp times this.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <krng/krng.hpp>

#include "checks.hpp"

namespace {

constexpr int width = 3000;
constexpr int height = 2400;
constexpr int pixels = width * height;
constexpr float sigma = 8;

template <class Space>
void run(const Space& exec) {
  constexpr float grey = 128;
  const Kokkos::View<float*, Space> image("image", pixels);  // row after row
  Kokkos::deep_copy(exec, image, grey);
  const krng::Streams streams(4);
  krng::fill(exec, image, streams, krng::per_element<krng::Normal<float>>(image, sigma));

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

  const Kokkos::View<float*, Kokkos::HostSpace> again("again", 1);
  bool same = true;
  for (int pixel = 0; pixel < pixels; pixel += width + 1) {
    krng::fill(again, streams, krng::Normal<float>{grey, sigma},
               krng::Window<1>{{pixel}, {pixels}});
    Kokkos::fence();
    same = same && host(pixel) == again(0);
  }
  example::check("the host can draw any pixel's noise again, bit for bit", same);
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return example::on_every_space([](const auto& exec) { run(exec); });
}
