// Kokkos kernels with one draw an item, for scripts/lib/check_assembly.py to count their registers.

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <krng/krng.hpp>

namespace one_draw {

struct Uniform {
  template <class T, class Engine>
  KOKKOS_FUNCTION static T draw(Engine& engine) {
    return krng::uniform<T>(engine);
  }
};

struct Normal {
  template <class T, class Engine>
  KOKKOS_FUNCTION static T draw(Engine& engine) {
    return krng::normal<T>(engine);
  }
};

template <class Law, class T>
struct FromStreams {
  Kokkos::View<T*> out;

  KOKKOS_FUNCTION void operator()(std::int64_t i, krng::Generator& generator) const {
    out(i) = Law::template draw<T>(generator);
  }
};

template <class Law, class T>
struct FromPool {
  Kokkos::View<T*> out;
  krng::Pool<> pool;

  KOKKOS_FUNCTION void operator()(int i) const {
    auto lease = pool.acquire(i);
    out(i) = Law::template draw<T>(lease);
  }
};

template <class T>
void launch(const Kokkos::View<T*>& out, const krng::Pool<>& pool) {
  krng::parallel_for("uniform", out.size(), FromStreams<Uniform, T>{out});
  krng::parallel_for("normal", out.size(), FromStreams<Normal, T>{out});
  Kokkos::parallel_for("pool", out.size(), FromPool<Uniform, T>{out, pool});
  krng::parallel_for("slots", out.size(), pool, FromStreams<Uniform, T>{out});
}

template void launch(const Kokkos::View<float*>&, const krng::Pool<>&);
template void launch(const Kokkos::View<double*>&, const krng::Pool<>&);

}  // namespace one_draw
