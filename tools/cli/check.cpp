#include <krng/algorithms/simd.hpp>
#include <optional>

#include "backends.hpp"
#include "commands.hpp"
#include "environment.hpp"
#include "formats/document.hpp"
#include "output.hpp"
#include "table.hpp"

namespace krng::cli {
namespace {

Digests expected_digests(const CheckOptions& options) {
  if (!options.against) return catalog::frozen_digests();
  const Document document = open_document(Input(*options.against));
  if (!document.fingerprint) throw InputError(*options.against + ": is a dump, not a fingerprint");
  return document.fingerprint->digests;
}

/// The SIMD paths on which to check a backend. A GPU has none, so it is checked once.
std::vector<std::optional<SimdPath>> paths_of(const catalog::Backend& backend) {
  if (!is_on_host(backend)) return {std::nullopt};
  std::vector<std::optional<SimdPath>> paths;
  for (const SimdPath path : simd_paths) {
    if (is_available(path)) paths.emplace_back(path);
  }
  return paths;
}

/// A table of the keys, each with the digest that was found and the one that was expected.
std::string list_values(const std::string& heading, const std::vector<std::string>& keys,
                        const Digests& found, const Digests& expected) {
  if (keys.empty()) return {};
  Table table{{"key", "found", "expected"}};
  for (const std::string& key : keys) {
    table.push_back({key, hexadecimal(found.at(key)), hexadecimal(expected.at(key))});
  }
  return heading + ":\n" + table_text(table);
}

}  // namespace

Status run(const CheckOptions& options) {
  const Digests expected = expected_digests(options);
  const std::vector<catalog::Backend> backends = choose_backends(options.backend, options.only);
  const Runtime runtime;
  std::optional<Output> report;
  if (options.report) report.emplace(*options.report);
  Table table{{"backend", "SIMD", "digests", "differ", "result"}};
  std::string failures;
  std::string values;
  DigestComparison result;
  for (const catalog::Backend& backend : backends) {
    for (const std::optional<SimdPath>& path : paths_of(backend)) {
      if (path) set_simd_path(*path);
      const std::string label = path ? backend.name + ", " + name(*path) : backend.name;
      const Digests found = take_digests(backend, label);
      result = compare_digests(found, expected);
      if (result.common == 0) throw InputError("no digest of this build is there to compare");
      table.push_back({backend.name, path ? name(*path) : "-", std::to_string(result.common),
                       std::to_string(result.differing.size()),
                       result.differing.empty() ? "ok" : "FAILED"});
      failures += list_keys("\nDifferent on " + label, result.differing, 20);
      values += list_values("\nDifferent on " + label, result.differing, found, expected);
    }
  }
  // Every backend has the same keys, so the last result stands for all. A fingerprint may lack some
  // keys, but one that the frozen digests lack is a failure.
  const std::string unfrozen =
      options.against ? "" : list_keys("\nWithout a frozen digest", result.only_in_a, 20);
  failures += unfrozen;
  if (report) {
    report->write("krng check, against " + options.against.value_or("the frozen digests") + "\n\n");
    report->write(table_text(table) + values + unfrozen + '\n' + environment_text());
    report->commit();
  }
  print(table_text(table) + failures);
  if (options.against) print(list_keys("\nNot in the fingerprint", result.only_in_a, 10));
  if (failures.empty()) return success;
  print("\nTo see the values behind a digest: krng dump --digest 'KEY' --backend NAME\n");
  if (!options.report) print("To write what a bug report needs: krng check --report FILE\n");
  return different;
}

}  // namespace krng::cli
