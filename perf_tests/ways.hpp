// The ways in which an application's kernel can get a generator. Each is timed with any *work*,
// which is a class whose call operator takes the item's index and a generator, and returns a real.
#ifndef KRNG_PERF_TESTS_WAYS_HPP
#define KRNG_PERF_TESTS_WAYS_HPP

#include <Kokkos_Random.hpp>
#include <krng/compat.hpp>
#include <krng/krng.hpp>
#include <string>

#include "harness.hpp"
#include "vendor.hpp"

namespace krng::perf {

/// The names of the peers.
inline const std::string kokkos = "Kokkos' pool";
inline const std::string vendors = vendor::contender("Philox");

/// The ids of particles that have migrated, which lie in no order.
template <class Space>
using Tags = Kokkos::View<std::int64_t*, Space>;

template <class Space>
struct SetParticle {
  Tags<Space> tag;
  Kokkos::View<GeneratorState*, Space> states;
  KOKKOS_FUNCTION void operator()(int i) const {
    tag(i) = i * std::int64_t{2654435761} % static_cast<std::int64_t>(tag.size());
    states(i) = Streams(1).state(tag(i));
  }
};

template <class Space>
SetParticle<Space> make_particles(std::int64_t count) {
  const SetParticle<Space> particles{buffer<Space, std::int64_t>(count),
                                     buffer<Space, GeneratorState>(count)};
  launch(Space(), count, particles);
  return particles;
}

// Each way is called with a work and an index.

template <class Slots>
struct ByLease {
  Slots pool;
  template <class Work>
  KOKKOS_FORCEINLINE_FUNCTION auto operator()(const Work& work, int i) const {
    auto gen = pool.acquire(i);
    return work(i, gen);
  }
};

template <class Space>
struct ByState {
  Kokkos::View<GeneratorState*, Space> states;
  template <class Work>
  KOKKOS_FORCEINLINE_FUNCTION auto operator()(const Work& work, int i) const {
    auto gen = states(i).acquire();
    return work(i, gen);
  }
};

struct OwnIndex {
  KOKKOS_FORCEINLINE_FUNCTION int operator()(int i) const { return i; }
};

template <class Ids = OwnIndex>
struct ByStreams {
  Ids id{};
  Streams streams{1};
  template <class Work>
  KOKKOS_FORCEINLINE_FUNCTION auto operator()(const Work& work, int i) const {
    Generator gen = streams(id(i));
    return work(i, gen);
  }
};

enum class Get { any, indexed, by_id };

/// Kokkos' pool or the drop-in.
template <class States, Get get, class Ids = OwnIndex>
struct ByGetState {
  States pool;
  Ids id{};
  std::int64_t step = 7;
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION auto generator([[maybe_unused]] int i) const {
    if constexpr (get == Get::any) {
      return pool.get_state();
    } else if constexpr (get == Get::indexed) {
      return pool.get_state(i);
    } else {
      return pool.get_state_for(id(i), step);
    }
  }
  template <class Work>
  KOKKOS_FORCEINLINE_FUNCTION auto operator()(const Work& work, int i) const {
    auto gen = generator(i);
    const auto result = work(i, gen);
    pool.free_state(gen);
    return result;
  }
};

#ifdef KRNG_VENDOR
/// The vendor's Philox under the names of Kokkos' generators.
struct VendorGenerator {
#ifdef KRNG_PERF_DEVICE_PASS
  KOKKOS_FORCEINLINE_FUNCTION VendorGenerator(std::uint64_t seed, std::uint64_t id) {
    KRNG_VENDOR(init)(seed, id, 0, &state);
  }
  // cuRAND's single double has only 32 random bits, so this takes both values of a pair.
  KOKKOS_FORCEINLINE_FUNCTION double drand() {
    has_spare = !has_spare;
    if (has_spare) pair = KRNG_VENDOR_TWO_DOUBLES(&state);
    return has_spare ? pair.x : pair.y;
  }
  KOKKOS_FORCEINLINE_FUNCTION double normal() { return KRNG_VENDOR(normal_double)(&state); }
  KOKKOS_FORCEINLINE_FUNCTION float float_normal() { return KRNG_VENDOR(normal)(&state); }

  vendor::PhiloxState state;
  double2 pair{};
  bool has_spare = false;
#endif
};

template <class Ids = OwnIndex>
struct ByVendor {
  Ids id{};
  std::uint64_t seed = 1;
  template <class Work>
  KOKKOS_FORCEINLINE_FUNCTION double operator()([[maybe_unused]] const Work& work,
                                                [[maybe_unused]] int i) const {
    double result = 0;
#ifdef KRNG_PERF_DEVICE_PASS
    VendorGenerator gen(seed, id(i));
    result = work(i, gen);
#endif
    return result;
  }
};
#endif

template <class Gen, class = void>
inline constexpr bool has_kokkos_names = false;
template <class Gen>
inline constexpr bool has_kokkos_names<Gen, std::void_t<typename Gen::device_type>> = true;
#ifdef KRNG_VENDOR
template <>
inline constexpr bool has_kokkos_names<VendorGenerator> = true;
#endif

template <class Gen>
KOKKOS_FORCEINLINE_FUNCTION double one_uniform(Gen& gen) {
  if constexpr (has_kokkos_names<Gen>) {
    return gen.drand();
  } else {
    return uniform<double>(gen);
  }
}

template <class T, class Gen>
KOKKOS_FORCEINLINE_FUNCTION T one_normal(Gen& gen) {
  if constexpr (!has_kokkos_names<Gen>) {
    return normal<T>(gen);
#ifdef KRNG_VENDOR
  } else if constexpr (std::is_same_v<Gen, VendorGenerator> && std::is_same_v<T, float>) {
    return gen.float_normal();
#endif
  } else {
    return static_cast<T>(gen.normal());
  }
}

/// The contenders of one group. Each stores what the work returns for each of `items` items.
template <class Space>
class Ways {
 public:
  static constexpr bool on_gpu = !std::is_same_v<Space, Host>;
  using Out = Kokkos::View<double*, Space>;

  template <class Way, class Work>
  struct Plain {
    Way way;
    Work work;
    Out out;
    KOKKOS_FUNCTION void operator()(int i) const { out(i) = way(work, i); }
  };

  template <class Work>
  struct Body {
    Work work;
    Out out;
    template <class Given>
    KOKKOS_FUNCTION void operator()(int i, Given& given) const {
      out(i) = work(i, given);
    }
  };

  Ways(const std::string& work, std::int64_t items, std::int64_t values_an_item)
      : group_(title<Space>(work), items * values_an_item), items_(items) {}

  /// A plain Kokkos kernel. make(items) returns the way.
  template <class Make, class Work>
  void add(const std::string& name, const Make& make, const Work& work) const {
    group_.add(name, [=, items = items_] {
      return [items, exec = instance<Space>(),
              kernel = Plain<decltype(make(items)), Work>{make(items), work, Out("out", items)}] {
        launch(exec, items, kernel);
      };
    });
  }

  /// krng::parallel_for. make(items) returns its source, and `wanted` may be a draws<N>.
  template <class Make, class Work, class... Wanted>
  void add_loop(const std::string& name, const Make& make, const Work& work,
                const Wanted&... wanted) const {
    group_.add(name, [=, items = items_] {
      return [=, range = range_of(instance<Space>(), items), from = make(items),
              body = Body<Work>{work, Out("out", items)}] {
        krng::parallel_for("perf", range, from, wanted..., body);
      };
    });
  }

  template <class Work>
  void add_kokkos(const Work& work) const {
    using States = Kokkos::Random_XorShift64_Pool<Space>;
    add(kokkos, [](std::int64_t) { return ByGetState<States, Get::any>{States(1)}; }, work);
  }

  /// Reports a contender beside Kokkos' pool and the vendor's library, with these aims.
  void aim(const std::string& name, double on_a_cpu, double on_a_gpu,
           double vendors_rate = 0) const {
    group_.target(name, kokkos, on_gpu ? on_a_gpu : on_a_cpu);
    group_.target(name, vendors, vendors_rate);
  }

  [[nodiscard]] const Group& group() const { return group_; }

 private:
  Group group_;
  std::int64_t items_;
};

}  // namespace krng::perf

#endif
