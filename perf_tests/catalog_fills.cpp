// Times a fill from each distribution of the catalog, at its default parameters, with no peer.
#include <catalog/catalog.hpp>

#include "harness.hpp"

namespace krng::perf::catalog_fills {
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
}  // namespace krng::perf::catalog_fills
