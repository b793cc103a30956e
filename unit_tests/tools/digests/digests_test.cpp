// Every backend, and every SIMD path, against the one file of frozen digests.
#include <catalog/catalog.hpp>
#include <catch2/catch_test_macros.hpp>
#include <krng/algorithms/simd.hpp>

namespace krng {
namespace {

void check(const catalog::Backend& backend) {
  const catalog::Digests frozen = catalog::frozen_digests();
  const catalog::Digests drawn = catalog::compute_digests(backend);
  CHECK(drawn.size() == frozen.size());
  for (const auto& entry : drawn) {
    INFO(backend.name << ", " << name(simd_path()) << ": " << entry.first);
    const auto found = frozen.find(entry.first);
    CHECK(found != frozen.end());
    if (found != frozen.end()) CHECK(entry.second == found->second);
  }
}

TEST_CASE("every backend draws the frozen values") {
  for (const catalog::Backend& backend : catalog::backends()) check(backend);
}

TEST_CASE("every other SIMD path draws the frozen values", "[simd]") {
  const SimdPath usual = simd_path();
  for (const SimdPath path : simd_paths) {
    if (path == usual) continue;
    if (!is_available(path)) {
      CHECK_THROWS_AS(set_simd_path(path), std::invalid_argument);
      WARN("this processor lacks " << name(path));
      continue;
    }
    set_simd_path(path);
    check(catalog::backends().back());
    set_simd_path(usual);
  }
}

}  // namespace
}  // namespace krng
