#include "backends.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "table.hpp"

namespace krng::cli {

Status run(const ListOptions& /*options*/) {
  const std::vector<catalog::Backend> backends = catalog::backends();
  std::vector<std::string> spaces;
  spaces.reserve(backends.size());
  for (const catalog::Backend& backend : backends) spaces.push_back(backend.name);
  std::vector<std::string> engines;
  for (const catalog::EngineSampler& engine : backends[0].engines)
    engines.emplace_back(engine.name);

  Table table{{"distribution", "type", "parameters", "default"}};
  for (const catalog::Sampler& sampler : backends[0].samplers) {
    const catalog::Description& entry = sampler.description;
    table.push_back({entry.name, entry.type, entry.parameters, entry.cases.front()});
  }
  print("backends: " + join(spaces) + "\nengines: " + join(engines) + "\n\n" + table_text(table));
  return success;
}

}  // namespace krng::cli
