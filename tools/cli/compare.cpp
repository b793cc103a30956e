#include <stdexcept>

#include "commands.hpp"
#include "formats/document.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace krng::cli {
namespace {

Verdict compare_files(const CompareOptions& options) {
  const auto span = detail::LaunchSpan::read(options.launches);
  if (!span) {
    throw std::invalid_argument("--launches must be a span such as 100-200, 100- or -200; got '" +
                                printable(options.launches) + "'");
  }
  const Document a = open_document(Input(options.a));
  const Document b = open_document(Input(options.b));
  Progress progress("compare");
  CompareSettings settings;
  settings.choice = {options.only, options.skip, *span};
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
  const Verdict verdict = compare_files(options);
  print(verdict.report);
  return verdict.equal ? success : different;
}

}  // namespace krng::cli
