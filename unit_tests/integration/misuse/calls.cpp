// Each mistake in a call must give one error, which has the words in the comment before it. They
// are all in one file, since each start of the compiler takes seconds. A static_assert fails only
// once for the same types, so two mistakes with the same sentence differ in their types.
#include <krng/algorithms/fill.hpp>
#include <krng/algorithms/parallel_for.hpp>
#include <krng/algorithms/parallel_reduce.hpp>
#include <krng/algorithms/shuffle.hpp>
#include <krng/distributions/uniform.hpp>
#include <krng/engines/xorwow.hpp>

template <class... Parameters>
struct Body {
  KOKKOS_FUNCTION void operator()(Parameters... /*arguments*/) const {}
};

#ifdef KRNG_MISUSE  // so that the linter can read the file
void fills(const Kokkos::View<float*>& x, const krng::Source& rng, const krng::Pool<>& pool) {
  const krng::Uniform<float> uniform;
  krng::Workspace<> workspace;
  // Error: a seed is not a source
  krng::fill(x, 42, uniform);
  // Error: must come before the distribution
  krng::fill(x, uniform, rng);
  // Error: the call needs a distribution
  krng::fill(x, rng);
  // Error: only a Window can follow
  krng::fill(x, uniform, 42);
  // Error: only parallel_for and parallel_reduce draw from a Pool
  krng::fill(x, pool, uniform);
  // Error: a Window needs Streams
  krng::fill(x, rng, uniform, krng::Window<1>{{0}, {8}});
  // Error: a Workspace must follow a Source
  krng::shuffle(x, workspace);
  // Error: needs a Source or a Streams in this place
  krng::random_permutation(Kokkos::View<int*>(), rng.next()(0));
}

void loops(const krng::Source& rng, const krng::Pool<>& pool,
           const krng::Pool<Kokkos::DefaultExecutionSpace, krng::Xorwow>& xorwow, int& sum) {
  using krng::Generator;
  const Body<int, Generator&> right;
  const auto three = krng::draws<3>(krng::Uniform<float>{});
  // Error: a seed is not a source
  krng::parallel_for(8, 42L, right);
  // Error: the loop has no body
  krng::parallel_for(8, rng, three);
  // Error: there can only be one source of numbers
  krng::parallel_for("two sources", 8, rng, pool, right);
  // Error: parallel_for: the call needs a count or a policy, and a body that takes
  krng::parallel_for("as in Kokkos", 8, Body<int>());
  // Error: parallel_reduce: the call needs a count or a policy, and a body that takes
  krng::parallel_reduce("as in Kokkos", 8, Body<int, int&>(), sum);
  // Error: must take the item's indices, then a krng::Generator&
  krng::parallel_for(8, rng, Body<int>());
  // Error: not by value or as const
  krng::parallel_for(8, rng, Body<int, Generator>());
  // Error: not by value or as const
  krng::parallel_reduce(8, rng, Body<int, const Generator&, int&>(), sum);
  // Error: must take the pool's engine as Engine&
  krng::parallel_for(8, xorwow, Body<int, krng::Xorwow>());
  // Error: with draws<N>, the body must take
  krng::parallel_for(8, rng, three, Body<int, const Kokkos::Array<float, 2>&>());
  // Error: carried have one index
  krng::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {2, 2}), pool,
                     Body<int, int, Generator&>());
  // Error: take a View of rank 1
  krng::parallel_for(8, krng::by_id(rng, Kokkos::View<int**>()), right);
  // Error: must be a GeneratorState& that is not const
  krng::parallel_for(8, krng::carried(Kokkos::View<const krng::GeneratorState*>()), right);
  // Error: with any other policy, capture
  krng::parallel_for(Kokkos::TeamPolicy<>(8, 1), rng, right);
}
#endif
