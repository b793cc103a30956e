// A file of any kind that the program reads, recognised by its contents and not by its name.
#ifndef KRNG_TOOLS_CLI_FORMATS_DOCUMENT_HPP
#define KRNG_TOOLS_CLI_FORMATS_DOCUMENT_HPP

#include "compare_arrays.hpp"
#include "fingerprint.hpp"
#include "number_table.hpp"
#include "trace.hpp"

namespace krng::cli {

/// Holds just one of the four.
struct Document {
  std::shared_ptr<ArrayReader> array;
  std::optional<NumberTable> table;
  std::optional<Fingerprint> fingerprint;
  std::shared_ptr<TraceReader> trace{};
};

Document open_document(const Input& input);

/// Throws InputError if the two cannot be compared.
Verdict compare_documents(const Document& a, const Document& b, const CompareSettings& settings);

}  // namespace krng::cli

#endif
