#include "catalog.hpp"

#include <iterator>
#include <sstream>

#include "recipe.hpp"
#include "sections.hpp"
#include "spaces.hpp"

namespace krng::catalog {
namespace {

constexpr bool has_linalg = KRNG_CATALOG_HAS_LINALG != 0;

template <class T>
std::uint64_t digest_of(const std::vector<T>& values, std::size_t scalar_size) {
  return digest(values.data(), values.size() * sizeof(T), scalar_size);
}

}  // namespace

const char* name(Route route) {
  if (route == Route::fill) return "fill";
  return route == Route::streams ? "streams" : "pool";
}

std::vector<Backend> backends() {
  std::vector<Backend> result;
  for_each_space(
      [&](auto space) { result.push_back({decltype(space)::type::name(), {}, {}, {}}); });
  for (const auto add :
       {add_basic,   add_kokkos_types, add_continuous, add_rejection, add_discrete,
        add_vectors, add_physics,      add_tables,     add_engines,   add_arithmetic,
        add_kernels, add_shapes,       add_shuffles,   add_states,    add_functions,
        add_sums,    add_choices,      add_sequences,  add_quantiles, add_particles}) {
    add(result);
  }
  if constexpr (has_linalg) add_linalg(result);
  return result;
}

Digests compute_digests(const Backend& backend,
                        const std::function<void(std::size_t, std::size_t)>& progress) {
  std::size_t total = backend.engines.size();
  for (const Sampler& sampler : backend.samplers) total += sampler.description.cases.size();
  total = total * std::size(routes) + backend.calls.size();

  Digests digests;
  const auto record = [&](const std::string& key, std::uint64_t value) {
    digests[key] = value;
    if (progress) progress(digests.size(), total);
  };
  for (const Route route : routes) {
    Request request{route, Streams(digest_seed), digest_first_id, item_count};
    for (const EngineSampler& engine : backend.engines) {
      record(engine.key(route), digest_of(engine.draw(request), engine.word_size));
    }
    if (route == Route::fill) request.count = fill_length;
    for (const Sampler& sampler : backend.samplers) {
      const ValueType& type = sampler.value_type;
      for (const char* arguments : sampler.description.cases) {
        record(sampler.description.label(arguments) + '/' + name(route),
               digest_of(sampler.draw(arguments, request),
                         type.scalar_size / (type.kind == 'c' ? 2 : 1)));
      }
    }
  }
  for (const Call& call : backend.calls) {
    record(call.key(), digest_of(call.draw(Streams(digest_seed)), sizeof(std::uint64_t)));
  }
  return digests;
}

Digests frozen_digests() {
  static constexpr const char* lines[] = {
#include "digests.inc"
  };
  Digests digests;
  for (const char* line : lines) {
    if (line[0] == '#') continue;
    std::istringstream fields(line);
    std::string key;
    fields >> key;
    if (has_linalg || key.rfind("linalg/", 0) != 0) fields >> std::hex >> digests[key];
  }
  return digests;
}

}  // namespace krng::catalog
