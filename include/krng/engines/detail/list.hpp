// The list of engines, from which the tools and Python get theirs.
#ifndef KRNG_ENGINES_DETAIL_LIST_HPP
#define KRNG_ENGINES_DETAIL_LIST_HPP

#include <krng/engines/mrg32k3a.hpp>
#include <krng/engines/philox.hpp>
#include <krng/engines/xorwow.hpp>
#include <krng/engines/xoshiro256pp.hpp>

namespace krng::detail {

template <class Engine>
struct EngineTag {
  using type = Engine;
};

/// Calls visit(name, EngineTag<Engine>{}) for each engine. Each needs a constructor that takes a
/// seed and a stream.
template <class Visitor>
void for_each_engine(Visitor&& visit) {
  visit("philox4x32", EngineTag<Philox4x32>{});
  visit(Xoshiro256pp::name, EngineTag<Xoshiro256pp>{});
  visit(Xorwow::name, EngineTag<Xorwow>{});
  visit(Mrg32k3a::name, EngineTag<Mrg32k3a>{});
}

/// The same for the variants that follow rocRAND, which have no digests of their own.
template <class Visitor>
void for_each_variant(Visitor&& visit) {
  visit(RocrandXorwow::name, EngineTag<RocrandXorwow>{});
  visit(RocrandMrg32k3a::name, EngineTag<RocrandMrg32k3a>{});
}

}  // namespace krng::detail

#endif
