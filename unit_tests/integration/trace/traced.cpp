// A small program with a Trace. Each argument names one thing to do in another way.
#include <Kokkos_Core.hpp>
#include <Kokkos_Profiling_ScopedRegion.hpp>
#include <Kokkos_ScatterView.hpp>
#include <cstdio>
#include <krng/algorithms/fill.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/trace.hpp>
#include <set>
#include <stdexcept>
#include <string>

namespace traced {

using Ways = std::set<std::string>;
constexpr int n = 20011;

template <class Space, class Layout>
void simulate(const Ways& ways) {
  const auto is = [&](const char* way) { return ways.count(way) != 0; };
  const Kokkos::RangePolicy<Space> all(0, n);
  const auto unset = [](const char* label) {
    return Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string(label));
  };

  // The next allocation is likely to get this one's memory.
  Kokkos::deep_copy(Kokkos::View<double*, Space>("krng::junk", 50), is("junk") ? 3.0 : 4.0);
  const Kokkos::View<double*, Space> partly(unset("partly written"), 50);
  const Kokkos::View<double* [3], Layout, Space> v(unset("velocity"), n);
  const Kokkos::View<bool*, Space> flags("flags", n);
  const Kokkos::View<double*, Space> noise("noise", 100);
  const Kokkos::View<int*, Space> histogram("histogram", 10);
  const Kokkos::View<int*, Space> empty("empty", 0);
  typename Space::memory_space memory;
  void* const raw = memory.allocate("raw", 1024);

  if (is("throws")) {
    try {
      Kokkos::deep_copy(noise, partly);
    } catch (const std::runtime_error&) {
      std::puts("refused");
    }
  }

  const int turn = is("turned") ? 5 : 0;
  const auto host = is("mirror") ? Kokkos::create_mirror(v) : Kokkos::create_mirror_view(v);
  for (int k = 0; k < 3 * n; ++k) host((k / 3 + turn) % n, k % 3) = k + (is("host") ? 1 : 0);
  Kokkos::deep_copy(v, host);
  krng::fill(noise, krng::Streams(is("seed") ? 2 : 1), krng::Uniform<double>{});

  const std::string label = is("odd label") ? "a  \"b\"\n\x1B[0m\\ \xCE\xB8\xFF" : "collide";
  Kokkos::Experimental::ScatterView<int*, typename Space::array_layout, Space> scatter(histogram);
  for (int step = 0; step < 4; ++step) {
    const Kokkos::Profiling::ScopedRegion region("step");
    Kokkos::parallel_for(
        "push", all, KOKKOS_LAMBDA(int i) {
          for (int d = 0; d < 3; ++d) v(i, d) += 0.5;
          flags(i) = static_cast<int>(v(i, 0)) % 7 == 0;
          scatter.access()(static_cast<int>(v(i, 0)) % 10) += 1;
          if (i < 40) partly(i) = step + 1;
        });
    scatter.contribute_into(histogram);
    scatter.reset_except(histogram);
    if (is("extra")) Kokkos::parallel_for("idle", all, KOKKOS_LAMBDA(int /*i*/){});
    const bool is_faulty = is("fault") && step == 2;
    const bool crashes = is("crash") && step == 2;
    Kokkos::parallel_for(
        label, all, KOKKOS_LAMBDA(int i) {
          if (crashes) Kokkos::abort("crash");
          v(i, 1) *= is_faulty && i == n - 1 ? 1 + 0x1p-52 : 1;
          v(i, 2) += 1;
        });
  }
  memory.deallocate("raw", raw, 1024);
  std::puts("finished");
}

void run(const Ways& ways) {
  using Device = Kokkos::DefaultExecutionSpace;
  if (ways.count("replace") != 0)
    Kokkos::Tools::Experimental::set_deallocate_data_callback(nullptr);
  if (ways.count("other") != 0) {
    simulate<Kokkos::DefaultHostExecutionSpace, Kokkos::LayoutRight>(ways);
  } else if (ways.count("left") != 0) {
    simulate<Device, Kokkos::LayoutLeft>(ways);
  } else {
    simulate<Device, Kokkos::LayoutRight>(ways);
  }
}

}  // namespace traced

int main(int argc, char* argv[]) try {
  Kokkos::initialize();
  const krng::Trace trace;  // which outlives Kokkos
  std::printf("listening: %d\n", Kokkos::Tools::profileLibraryLoaded() ? 1 : 0);
  traced::run({argv + 1, argv + argc});
  Kokkos::finalize();
} catch (const std::exception& error) {
  std::puts(error.what());
  Kokkos::finalize();
  return 2;
}
