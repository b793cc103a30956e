// Each numbered case must fail to compile, with the message that CMakeLists.txt gives. Case 0 has
// the right form of them all, and must compile.
#if KRNG_MISUSE == 8
#define KRNG_COMPAT_REQUIRE_INDEX
#endif
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/compat/random_pool.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/streams/pool.hpp>
#include <random>

float by_value(krng::Generator generator);
float by_engine(krng::Philox4x32 engine);
float by_reference(krng::Generator& generator);

using Host = Kokkos::DefaultHostExecutionSpace;

struct Body {
  void operator()(int i, krng::Generator& generator) const;
  void operator()(int i, int j, krng::Generator& generator) const;
};

void misuse(const krng::Pool<Kokkos::HostSpace>& pool, const krng::Source& source,
            const Kokkos::View<float*, Kokkos::HostSpace>& view) {
  [[maybe_unused]] krng::Generator generator = source.next()(0);
  [[maybe_unused]] auto lease = pool.acquire(0);
  [[maybe_unused]] const krng::Window<1> window{{0}, {view.size()}};
#if KRNG_MISUSE == 1
  by_value(generator);
#elif KRNG_MISUSE == 2
  auto copy = lease;
#elif KRNG_MISUSE == 3
  by_engine(lease);
#elif KRNG_MISUSE == 4
  by_reference(lease);
#elif KRNG_MISUSE == 5
  krng::fill(view, source, krng::Uniform<float>{}, window);
#elif KRNG_MISUSE == 6
  krng::fill(view, krng::Uniform<double>{});
#elif KRNG_MISUSE == 7
  krng::uniform<float>(std::minstd_rand());
#elif KRNG_MISUSE == 8
  krng::compat::RandomPool<Kokkos::HostSpace>(1).get_state();
#elif KRNG_MISUSE == 9
  krng::parallel_for("box", Kokkos::MDRangePolicy<Host, Kokkos::Rank<2>>({0, 0}, {2, 2}), pool,
                     Body{});
#elif KRNG_MISUSE == 10
  krng::fill(Kokkos::View<Kokkos::complex<float>*>(), krng::Uniform<double>{});
#else
  krng::parallel_for("range", Kokkos::RangePolicy<Host>(0, 2), pool, Body{});
  krng::compat::RandomPool<Kokkos::HostSpace>(1).get_state();
  by_value(generator.clone());
  by_reference(generator);
  krng::uniform<float>(lease);
  krng::uniform<float>(std::mt19937());
  krng::fill(view, source.next(), krng::Uniform<float>{}, window);
#endif
}
