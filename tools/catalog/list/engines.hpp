// The list's engines.
#ifndef KRNG_TOOLS_CATALOG_LIST_ENGINES_HPP
#define KRNG_TOOLS_CATALOG_LIST_ENGINES_HPP

#include <krng/engines.hpp>

namespace krng::catalog {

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

}  // namespace krng::catalog

#endif
