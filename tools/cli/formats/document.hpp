// A file of any kind that the program reads, recognised by its contents and not by its name.
#ifndef KRNG_TOOLS_CLI_FORMATS_DOCUMENT_HPP
#define KRNG_TOOLS_CLI_FORMATS_DOCUMENT_HPP

#include <memory>
#include <string>

#include "array.hpp"
#include "compare_arrays.hpp"
#include "fingerprint.hpp"
#include "input.hpp"
#include "number_table.hpp"

namespace krng::cli {

/// Holds an array or a table, or else, if both of those are null, a fingerprint.
struct Document {
  std::unique_ptr<ArrayReader> array;
  std::unique_ptr<NumberTable> table;
  Fingerprint fingerprint;
};

Document open_document(Input input);

struct Verdict {
  bool equal;
  std::string report;  // calls the files A and B
};

/// Throws InputError if the two cannot be compared.
Verdict compare_documents(const Document& a, const Document& b, const CompareSettings& settings);

}  // namespace krng::cli

#endif
