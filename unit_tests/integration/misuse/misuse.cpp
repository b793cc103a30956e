// Each numbered case must fail to compile, with the message that CMakeLists.txt gives. Case 0 has
// the right form of them all, and must compile.
#if KRNG_MISUSE == 8
#define KRNG_COMPAT_REQUIRE_INDEX
#endif
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/parallel_reduce.hpp>
#include <krng/compat/random_pool.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/engines/adapters.hpp>
#include <krng/engines/xorwow.hpp>
#include <krng/math/exact.hpp>
#include <krng/streams/pool.hpp>
#include <random>

float by_value(krng::Generator generator);
float by_engine(krng::Philox4x32 engine);
float by_reference(krng::Generator& generator);

using Host = Kokkos::DefaultHostExecutionSpace;

using Exact = krng::Exact<double>;

template <class Engine>
KOKKOS_FUNCTION float by_template(Engine engine) {
  return krng::uniform<float>(engine);
}

/// `Taken` is the type of the engine's parameter.
template <class Taken>
struct BodyWith {
  KOKKOS_FUNCTION void operator()(int i, Taken engine) const;
  KOKKOS_FUNCTION void operator()(int i, Taken engine, Exact& value) const;
};

struct Maximum : BodyWith<krng::Generator&> {
  KOKKOS_FUNCTION void join(Exact& value, const Exact& other) const;
};

struct BodyWithHelper {
  template <class Engine>
  KOKKOS_FUNCTION void operator()(int /*i*/, Engine& engine) const {
#if KRNG_MISUSE == 12
    by_template(engine);
#else
    by_template<Engine&>(engine);
    engine = krng::Xorwow(engine());
#endif
  }
};

/// As cuRAND's quasi-random states have.
struct SobolState {
  unsigned direction_vectors[32];
};

void misuse_engines(const krng::Pool<Host, krng::Xorwow>& pool, Exact& result) {
  const Kokkos::RangePolicy<Host> range(0, 2);
  krng::parallel_for(range, pool, BodyWithHelper());
#if KRNG_MISUSE == 13
  krng::parallel_reduce(range, BodyWith<krng::Generator&>(), result);
#elif KRNG_MISUSE == 14
  krng::from_curand(static_cast<SobolState*>(nullptr));
#endif
  krng::parallel_for(range, pool, BodyWith<krng::Xorwow&>());
  krng::parallel_reduce(range, Maximum(), result);
}

void misuse(const krng::Pool<Kokkos::HostSpace>& pool, const krng::Source& source,
            const Kokkos::View<float*, Kokkos::HostSpace>& view) {
  [[maybe_unused]] krng::Generator generator = source.next()(0);
  [[maybe_unused]] auto lease = pool.acquire(0);
#if KRNG_MISUSE == 1
  by_value(generator);
#elif KRNG_MISUSE == 2
  auto copy = lease;
#elif KRNG_MISUSE == 3
  by_engine(lease);
#elif KRNG_MISUSE == 4
  by_reference(lease);
#elif KRNG_MISUSE == 6
  krng::fill(view, krng::Uniform<double>{});
#elif KRNG_MISUSE == 7
  krng::uniform<float>(std::minstd_rand());
#elif KRNG_MISUSE == 8
  krng::compat::RandomPool<Kokkos::HostSpace>(1).get_state();
#elif KRNG_MISUSE == 10
  krng::fill(Kokkos::View<Kokkos::complex<float>*>(), krng::Uniform<double>{});
#else
  krng::compat::RandomPool<Kokkos::HostSpace>(1).get_state();
  by_value(generator.clone());
  by_reference(generator);
  krng::uniform<float>(lease);
  krng::uniform<float>(std::mt19937());
  krng::fill(view, krng::Uniform<float>{});
#endif
}
