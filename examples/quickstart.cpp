// Draws in a kernel and prints a digest of the bits. It is the same on every backend and for any
// number of threads.
#include <Kokkos_Core.hpp>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <krng/krng.hpp>

namespace {

template <class ExecutionSpace>
std::uint64_t run() {
  constexpr std::int64_t n = 1'000'000;
  const ExecutionSpace exec;
  const Kokkos::View<double*, ExecutionSpace> x("x", n);

  krng::seed(42);
  krng::fill(exec, x, krng::Normal<double>{0.0, 2.0});
  krng::parallel_for(
      "kick", Kokkos::RangePolicy(exec, 0, n),
      KOKKOS_LAMBDA(std::int64_t i, krng::Generator& gen) { x(i) += krng::uniform<double>(gen); });

  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  std::printf("%s, concurrency %d: x = %.17g, %.17g, ...\n", ExecutionSpace::name(),
              exec.concurrency(), host(0), host(1));
  return krng::digest(x);
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  std::printf("SIMD path of the host: %s\n", krng::name(krng::simd_path()));
  const std::uint64_t digest = run<Kokkos::DefaultExecutionSpace>();
  std::printf("digest %016" PRIx64 "\n", digest);
  if (std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>) return 0;

  const bool same = run<Kokkos::DefaultHostExecutionSpace>() == digest;
  std::puts(same ? "The device and the host agree." : "The device and the host DIFFER.");
  return same ? 0 : 1;
}
