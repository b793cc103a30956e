// The distributions of physics codes in double, each beside its published method on Kokkos' pool.
//
// Where krng is slow, and why:
//
// - GPU: 16 Henyey-Greenstein or Planck values an item. Philox is the largest cost, as in any long
//   loop of doubles. The formula for Henyey-Greenstein that is accurate for every g also takes
//   twice the usual one's operations in double.
// - GPU: the Maxwellian flux. Against the drift, Nsight Compute counts a fifth more operations in
//   double than in the published method, since each attempt takes two logarithms, a root and a
//   division.
// - CPU: fills of Henyey-Greenstein and Planck values, and of the flux with no drift. Under
//   -march=native, a value's 64-bit words cost more from Philox than from Kokkos' xorshift, and
//   these distributions do little else.
#include <cstddef>
#include <krng/krng.hpp>
#include <string>

#include "fills.hpp"
#include "published_methods.hpp"
#include "ways.hpp"

namespace krng::perf::physics_benchmark {
namespace {

KOKKOS_FORCEINLINE_FUNCTION double total_of(double x) { return x; }
template <std::size_t N>
KOKKOS_FORCEINLINE_FUNCTION double total_of(const Kokkos::Array<double, N>& x) {
  double sum = x[0];
  for (std::size_t k = 1; k < N; ++k) sum += x[k];
  return sum;
}

/// Adds up some values of a law. krng's come from `variates` if there are several.
template <class Law, int count, bool is_krngs>
struct Values {
  Law law;

  template <class Gen>
  KOKKOS_FORCEINLINE_FUNCTION double operator()(int /*item*/, Gen& gen) const {
    double sum = 0;
    if constexpr (is_krngs && count > 1) {
      auto next = variates(law, gen);
      for (int k = 0; k < length; ++k) sum += total_of(next());
    } else {
      for (int k = 0; k < (count > 1 ? length : 1); ++k) sum += total_of(law(gen));
    }
    return sum;
  }

  int length = count;  // so that the loop is not unrolled
};

template <class Space, int count, class Ours, class Theirs>
void add_kernel(const std::string& name, const Ours& ours, const Theirs& theirs) {
  const Ways<Space> ways(name + ", " + std::to_string(count) + " an item",
                         (Ways<Space>::on_gpu ? 1 << 24 : 1 << 15) / count, count);
  ways.add_kokkos(Values<Theirs, count, false>{theirs});
  ways.add_loop("krng", [](std::int64_t) { return Streams(1); }, Values<Ours, count, true>{ours});
  ways.group().target("krng", kokkos, Ways<Space>::on_gpu ? 1 : 0);
}

template <class Ours, class Theirs>
void add(const std::string& name, const Ours& ours, const Theirs& theirs) {
  using T = typename Ours::result_type;
  const Group group = fill_group<Host>(name, ours);
  // The peer takes one state for the whole fill.
  group.add(kokkos, [=] {
    return
        [=, pool = Kokkos::Random_XorShift64_Pool<Host>(1), out = buffer<Host, T>(group.values())] {
          auto gen = pool.get_state();
          const Theirs law = theirs;
          for (std::size_t i = 0; i < out.size(); ++i) out(i) = law(gen);
          pool.free_state(gen);
        };
  });
  group.target("krng", kokkos, 3);
  add_kernel<Host, 1>(name, ours, theirs);
  if constexpr (has_gpu) {
    add_kernel<Device, 1>(name, ours, theirs);
    add_kernel<Device, 16>(name, ours, theirs);
  }
}

const Registration registration([] {
  add("flux(-0.3)", FluxMaxwell<>{-0.3, 1}, published::Flux{-0.3});
  add("flux(0)", FluxMaxwell<>{0, 1}, published::Flux{0});
  add("flux(0.5)", FluxMaxwell<>{0.5, 1}, published::Flux{0.5});
  add("flux(5)", FluxMaxwell<>{5, 1}, published::Flux{5});
  add("Juttner(0.001)", MaxwellJuttner<>{0.001}, published::ColdJuttner{0.001});
  add("Juttner(0.3)", MaxwellJuttner<>{0.3}, published::ColdJuttner{0.3});
  add("Juttner(10)", MaxwellJuttner<>{10}, published::HotJuttner{10});
  add("drifting Juttner(1)", DriftingJuttner<>{1, 3, 0, 0}, published::DriftingJuttner{{1}, 3});
  add("Planck", Planck<>{}, published::Planck{});
  add("Watt", Watt<>{0.988, 2.249}, published::Watt{0.988, 2.249});
  add("power law(-2.35)", PowerLaw<>{-2.35, 1, 100}, published::PowerLaw{-2.35, 1, 100});
  add("Henyey-Greenstein(0.85)", HenyeyGreenstein<>{0.85}, published::HenyeyGreenstein{0.85});
  const published::Turn turn{{2.0 / 7, 3.0 / 7, -6.0 / 7}, 0.3};
  add("cosine law", CosineLaw<>{turn.axis}, published::CosineLaw{turn});
  add("turn by a cosine", OnCone<>{turn.axis, turn.cosine}, turn);
  add("rotation", UniformRotation<>{}, published::Rotation{});
});

}  // namespace
}  // namespace krng::perf::physics_benchmark
