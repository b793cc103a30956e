// The drop-in beside Kokkos' pool, running the same code.
//
// Where krng is slow, and why:
//
// - GPU: several draws from the drop-in's get_state(i). Each draw stores the state's position, and
//   checks whether it has a spare and whether free_state has reseeded the slot. Use Streams.
#include <krng/compat.hpp>
#include <string>

#include "harness.hpp"

namespace krng::perf::compat_benchmark {
namespace {

enum class Call { frand, drand, normal };

template <class Pool, Call call, int draws, bool indexed>
struct SumOfDraws {
  using T = std::conditional_t<call == Call::frand, float, double>;
  Pool pool;
  T* out;

  KOKKOS_FUNCTION void operator()(int i) const {
    auto generator = indexed ? pool.get_state(i) : pool.get_state();
    T sum = 0;
    for (int k = 0; k < draws; ++k) {
      if constexpr (call == Call::frand) {
        sum += generator.frand();
      } else {
        sum += call == Call::drand ? generator.drand() : generator.normal();
      }
    }
    pool.free_state(generator);
    out[i] = sum;
  }
};

/// Kokkos 4 has no constructor from a seed and a size, and Kokkos 5 no init.
template <class Pool>
Pool pool_of_size(int size) {
  if constexpr (std::is_constructible_v<Pool, std::uint64_t, std::uint64_t>) {
    return Pool(1, size);
  } else {
    Pool pool;
    pool.init(1, size);
    return pool;
  }
}

template <class Space, class Kernel, bool indexed>
void add_contender(const Group& group, const char* name, int items) {
  group.add(name, [=] {
    using Pool = decltype(Kernel::pool);
    return [=, exec = instance<Space>(), out = buffer<Space, typename Kernel::T>(items),
            pool = indexed ? pool_of_size<Pool>(items) : Pool(1)] {
      launch(exec, items, Kernel{pool, out.data()});
    };
  });
}

template <class Space, Call call, int draws, bool indexed = false>
void add_work(const std::string& work) {
  constexpr int items = std::is_same_v<Space, Host> ? 1 << 15 : 1 << 25;
  const Group group(title<Space>((indexed ? "get_state(i), " : "get_state(), ") + work),
                    std::int64_t{items} * draws);
  add_contender<Space, SumOfDraws<Kokkos::Random_XorShift64_Pool<Space>, call, draws, indexed>,
                indexed>(group, "Kokkos' pool", items);
  add_contender<Space, SumOfDraws<compat::RandomPool<Space>, call, draws, indexed>, indexed>(
      group, "RandomPool", items);
  group.target("RandomPool", "Kokkos", 1);
}

template <class Space>
void add_works() {
  add_work<Space, Call::frand, 1>("1 frand an item");
  add_work<Space, Call::drand, 1>("1 drand an item");
  add_work<Space, Call::drand, 3>("3 drand an item");
  add_work<Space, Call::normal, 3>("3 normal an item");
  add_work<Space, Call::drand, 1, true>("1 drand an item");
  add_work<Space, Call::drand, 3, true>("3 drand an item");
}

const Registration registration([] {
  if constexpr (has_gpu) add_works<Device>();
  add_works<Host>();
});

}  // namespace
}  // namespace krng::perf::compat_benchmark
