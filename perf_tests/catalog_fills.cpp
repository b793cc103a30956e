// Times a short and a long fill from each distribution of the catalog, at all of its frozen
// parameters and on each backend, with no peer. A row that is far from its neighbours needs a look.
#include <catalog/catalog.hpp>
#include <string>

#include "harness.hpp"

namespace krng::perf::catalog_fills {
namespace {

const Registration registration([] {
  for (const catalog::Backend& backend : catalog::backends()) {
    const bool is_gpu = has_gpu && backend.name == Device::name();
    for (const std::int64_t length : {100, is_gpu ? 1 << 24 : 1 << 16}) {
      const Group group(backend.name + ": fill of " + std::to_string(length), length);
      for (const catalog::Sampler& sampler : backend.samplers) {
        for (const char* const arguments : sampler.description.cases) {
          group.add(sampler.description.label(arguments),
                    [=] { return sampler.repeat_fill(arguments, length); });
        }
      }
    }
  }
});

}  // namespace
}  // namespace krng::perf::catalog_fills
