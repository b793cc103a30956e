// A program that was written against release 0.1, and must keep building and giving these values.
// It uses both namespaces and qualifies a name only where 0.1 already needed that, so a new name in
// krng that collides with one of Kokkos' breaks it. The expected hashes are what 0.1 printed.
#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_Sort.hpp>
#include <cinttypes>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

#include "headers.hpp"

// nvcc's own code does not compile after a global "using namespace Kokkos", so it is in here.
namespace program {
namespace {

using namespace krng;  // NOLINT(google-build-using-namespace)

/// These must remain the C library's functions. They come before the use of Kokkos' namespace,
/// whose own functions would make them ambiguous.
float functions_of_c() {
  return static_cast<float>(log(1.0) + exp(0.0) + sqrt(4.0) + pow(2.0, 3.0) + sin(0.0) + erf(0.0));
}

using namespace Kokkos;  // NOLINT(google-build-using-namespace)

constexpr int n = 1000;

/// FNV-1a, over the bytes of all values that it is given.
struct Hash {
  std::uint64_t value = 0xCBF29CE484222325;

  template <class T>
  void add(const T& x) {
    unsigned char bytes[sizeof(T)];
    std::memcpy(bytes, &x, sizeof(T));
    for (const unsigned char byte : bytes) value = (value ^ byte) * 0x100000001B3;
  }

  template <class Vector>
  void add_all(const Vector& view) {
    const auto host = create_mirror_view_and_copy(HostSpace(), view);
    for (std::size_t i = 0; i < host.extent(0); ++i) add(host(i));
  }
};

void fills(Hash& hash) {
  const View<double*> x("x", n);
  seed(42);
  fill(x, Normal<double>{1, 2});
  hash.add_all(x);
  const Source source = default_source().split("fills");
  fill(DefaultExecutionSpace(), x, source, Gamma<>{2.5});
  hash.add_all(x);
  fill(x, source.at(7), Uniform<>{-1, 1}, Window<1>{{n}, {3 * n}});
  hash.add_all(x);
  const View<int*> counts("counts", n);
  fill(counts, source, tabulate(Poisson<int>{30}));
  hash.add_all(counts);
  hash.add(source.step());
}

template <class... Distributions>
void draw_from(Hash& hash, Generator& gen, const Distributions&... distributions) {
  (hash.add(distributions(gen)), ...);
}

void distributions(Hash& hash) {
  Generator gen = Streams(7).split(1).pair(2, 3);
  draw_from(hash, gen, Uniform<float>{}, UniformOpen<>{}, Exponential<>{2}, LogNormal<>{0, 1},
            Cauchy<>{0, 1}, Laplace<>{0, 1}, Logistic<>{0, 1}, Gumbel<>{0, 1}, Weibull<>{2, 1},
            Pareto<>{3, 1}, Rayleigh<>{1}, Triangular<>{0, 1, 3}, StudentT<>{5}, Maxwell<>{1},
            InverseGaussian<>{1, 2}, LogGamma<>{0.1, 1}, ChiSquared<>{3}, Beta<>{2, 5},
            TruncatedNormal<>{0, 1, -1, 2}, VonMises<>{0, 2}, UniformInt<int>{1, 6}, Bernoulli{0.3},
            Binomial<int>{100, 0.3}, Geometric<int>{0.2}, NegativeBinomial<int>{5, 0.3},
            OnCircle<>{}, OnSphere<>{}, InBall<double, 3>{}, Dirichlet<double, 2>{{{1, 2}}},
            Multinomial<int, 2>{10, {{1, 2}}}, Discrete<int, HostSpace>{{1.0, 2.0, 3.0}},
            PiecewiseLinear<double, HostSpace>{{0.0, 1.0}, {1.0, 2.0}});
  hash.add(draw<3>(Normal<float>{}, gen));
  hash.add(uniform_open<double>(gen));
  hash.add(to_half_open(1.0));
}

void engines(Hash& hash) {
  const Streams streams = Streams::from_bits(Streams(7).key(), Streams(7).mask());
  hash.add(Philox4x32(1, 2)());
  hash.add(streams.engine<Xoshiro256pp>(1)());
  hash.add(streams.engine<Xorwow>(2)());
  hash.add(streams.engine<Mrg32k3a>(3)());
  hash.add(streams(4).clone()());
  std::mt19937 theirs(5);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  hash.add(normal<double>(from_std(theirs)));
}

void kernels(Hash& hash) {
  const View<double*> x("x", n);
  const Pool<> pool(42, n);
  krng::parallel_for(
      "krng's", n, Source(1),
      KOKKOS_LAMBDA(std::int64_t i, Generator& gen) { x(i) = uniform<double>(gen); });
  hash.add_all(x);

  const std::vector<std::byte> saved = save_bytes(pool);
  Pool<> loaded;
  load_bytes(saved, loaded);
  Kokkos::parallel_for(
      "Kokkos'", n, KOKKOS_LAMBDA(int i) {
        auto gen = loaded.acquire(i);
        x(i) = normal<double>(gen);
      });
  hash.add_all(x);
  for (const std::byte byte : save_bytes(loaded)) hash.add(byte);

  const compat::RandomPool<> drop_in(42, n);
  Kokkos::parallel_for(
      "drop-in", n, KOKKOS_LAMBDA(int i) {
        auto gen = drop_in.get_state(i);
        x(i) = gen.drand();
        drop_in.free_state(gen);
      });
  hash.add_all(x);
}

void shuffles(Hash& hash) {
  const View<int*> order("order", n);
  const View<int*> sample("sample", n / 10);
  const Source source(3);
  Workspace<> workspace;
  random_permutation(order, source);
  shuffle(order, source, workspace);
  sample_without_replacement(sample, order, source);
  hash.add_all(sample);
  const Comparison comparison = compare(order, order);
  hash.add(comparison.equal());
  hash.add(is_available(SimdPath::portable));
}

/// Kokkos' own names, several of which krng has since come to use in some form.
void names_of_kokkos(Hash& hash) {
  View<double*> x("x", n);
  fill_random(x, Random_XorShift64_Pool<>(1), 1.0);
  resize(x, 2 * n);
  sort(x);
  double sum = 0;
  parallel_reduce(
      "labelled", n, KOKKOS_LAMBDA(int i, double& part) { part += x(i) < 1 ? i : 0; }, sum);
  hash.add(sum);
  parallel_reduce(
      RangePolicy<>(0, n), KOKKOS_LAMBDA(int i, double& part) { part += max(i, 5); },
      Sum<double>(sum));
  hash.add(sum);
  hash.add(functions_of_c());
}

#ifdef WITH_LINALG
void matrices(Hash& hash) {
  const Source source(5);
  const View<double*> mean("mean", 1);
  const View<double**> covariance("covariance", 1, 1);
  const View<double**> samples("samples", n, 1);
  deep_copy(covariance, 4);
  linalg::MultivariateNormal<>(mean, covariance).sample(samples, source);
  hash.add_all(subview(samples, ALL, 0));
  // On a GPU, a row is not contiguous, so Kokkos cannot copy it to the host. The whole matrix is
  // therefore copied first.
  const linalg::GaussianSketch<> sketch(4, 9, source);
  hash.add_all(subview(create_mirror_view_and_copy(HostSpace(), sketch.matrix()), 0, ALL));
  hash.add_all(linalg::SparseSignSketch<>(4, 9, 2, source).transpose().values);
}
#endif

bool gives(void (*part)(Hash&), const char* label, std::uint64_t expected) {
  Hash hash;
  part(hash);
  std::printf("%s: 0x%016" PRIX64 "%s\n", label, hash.value,
              hash.value == expected ? "" : ", which is not what 0.1 gave");
  return hash.value == expected;
}

bool gives_the_values_of_0_1() {
  bool same = gives(fills, "fills", 0x1790EA5A28781121);
  same &= gives(distributions, "distributions", 0xF830D7C76D313F9F);
  same &= gives(engines, "engines", 0x999E45CA5B821584);
  same &= gives(kernels, "kernels", 0xAFF23CC38A9E210A);
  same &= gives(shuffles, "shuffles", 0x5C1E54BEB2045C58);
  same &= gives(names_of_kokkos, "names of Kokkos", 0xECA51C73087E2C1A);
#ifdef WITH_LINALG
  same &= gives(matrices, "matrices", 0x33141521269FF532);
#endif
  return same;
}

}  // namespace
}  // namespace program

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  return program::gives_the_values_of_0_1() ? 0 : 1;
}
