#include <stdexcept>

#include "commands.hpp"
#include "formats/document.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace krng::cli {
namespace {

Verdict compare_files(const std::string& first, const std::string& second) {
  const Document a = open_document(Input(first));
  const Document b = open_document(Input(second));
  Progress progress("compare");
  CompareSettings settings;
  settings.progress = [&](std::uint64_t done, std::uint64_t total) {
    progress.update(done, total);
  };
  return compare_documents(a, b, settings);
}

}  // namespace

Status run(const CompareOptions& options) {
  if (options.a == "-" && options.b == "-") {
    throw std::invalid_argument("only one of the files can be standard input");
  }
  const Verdict verdict = compare_files(options.a, options.b);
  print(verdict.report);
  return verdict.equal ? success : different;
}

}  // namespace krng::cli
