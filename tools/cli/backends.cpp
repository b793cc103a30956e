#include "backends.hpp"

#include <strings.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <catalog/spaces.hpp>
#include <stdexcept>

#include "progress.hpp"

namespace krng::cli {
namespace {

catalog::Backend narrowed(const catalog::Backend& backend, const std::vector<std::string>& only) {
  if (only.empty()) return backend;
  catalog::Backend result{backend.name, {}, {}, {}};
  std::vector<std::string> names;
  const auto is_wanted = [&](const char* name) {
    names.emplace_back(name);
    return std::find(only.begin(), only.end(), name) != only.end();
  };
  for (const catalog::EngineSampler& engine : backend.engines) {
    if (is_wanted(engine.name)) result.engines.push_back(engine);
  }
  for (const catalog::Sampler& sampler : backend.samplers) {
    if (is_wanted(sampler.description.name)) result.samplers.push_back(sampler);
  }
  for (const catalog::Call& call : backend.calls) {
    if (is_wanted(call.name)) result.calls.push_back(call);
  }
  for (const std::string& name : only) {
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      fail_unknown("distribution or engine", name, names);
    }
  }
  return result;
}

}  // namespace

// Kokkos' warnings are only about speed, such as that its threads are not bound to cores.
Runtime::Runtime() {
  Kokkos::initialize(Kokkos::InitializationSettings().set_disable_warnings(true));
}

Runtime::~Runtime() { Kokkos::finalize(); }

std::vector<catalog::Backend> choose_backends(const std::string& name,
                                              const std::vector<std::string>& only) {
  std::vector<catalog::Backend> chosen;
  std::vector<std::string> names;
  for (const catalog::Backend& backend : catalog::backends()) {
    names.push_back(backend.name);
    if (name.empty() || ::strcasecmp(name.c_str(), backend.name.c_str()) == 0) {
      chosen.push_back(narrowed(backend, only));
    }
  }
  if (chosen.empty()) fail_unknown("backend in this build", name, names);
  return chosen;
}

bool is_on_host(const catalog::Backend& backend) {
  return backend.name == Kokkos::DefaultHostExecutionSpace::name() ||
         backend.name == catalog::SerialOrHost::name();
}

catalog::Digests take_digests(const catalog::Backend& backend, const std::string& label) {
  Progress progress(label);
  return compute_digests(
      backend, [&](std::size_t done, std::size_t total) { progress.update(done, total); });
}

std::string join(const std::vector<std::string>& names) {
  std::string text;
  for (auto name = names.begin(); name != names.end(); ++name) {
    if (std::find(names.begin(), name, *name) != name) continue;
    text.append(text.empty() ? "" : ", ").append(*name);
  }
  return text;
}

void fail_unknown(const std::string& what, const std::string& name,
                  const std::vector<std::string>& choices) {
  throw std::invalid_argument("'" + name + "' is no " + what + "; choose from " + join(choices));
}

}  // namespace krng::cli
