// fill with every distribution of the list, at its default parameters. These have no peer.
#include <catalog/catalog.hpp>

#include "harness.hpp"

namespace krng::perf::catalog_benchmark {
namespace {

const Registration registration([] {
  constexpr std::int64_t length = has_gpu ? 1 << 24 : 1 << 16;
  const Group group("List: fill", length);
  const std::vector<catalog::Backend> backends = catalog::backends();
  for (const catalog::Sampler& sampler : backends.front().samplers) {
    const char* const arguments = sampler.description.cases.front();
    group.add(sampler.description.label(arguments),
              [=] { return sampler.repeat_fill(arguments, length); });
  }
});

}  // namespace
}  // namespace krng::perf::catalog_benchmark
