#include "document.hpp"

#include "compare_traces.hpp"
#include "delimited.hpp"
#include "npy.hpp"
#include "text_dump.hpp"

namespace krng::cli {
namespace {

std::string origin(const Fingerprint& fingerprint) {
  std::string text;
  for (const auto& [name, value] : fingerprint.properties) {
    text.append(text.empty() ? "" : ", ").append(name).append(" ").append(value);
  }
  return text.empty() ? "a fingerprint" : printable(text, 400);
}

Verdict compare_fingerprints(const Fingerprint& a, const Fingerprint& b) {
  const DigestComparison result = compare_digests(a.digests, b.digests);
  if (result.common == 0) throw InputError("the fingerprints have no entry in common");
  const std::string common = std::to_string(result.common) + " digests in common";
  const bool equal = result.differing.empty();
  return {equal, "A: " + origin(a) + "\nB: " + origin(b) + '\n' +
                     list_keys("Only in A, not compared", result.only_in_a, 10) +
                     list_keys("Only in B, not compared", result.only_in_b, 10) +
                     list_keys("Different", result.differing, result.differing.size()) +
                     (equal ? "equal: all " + common + " are equal\n"
                            : "different: " + std::to_string(result.differing.size()) + " of " +
                                  common + " differ\n")};
}

}  // namespace

Document open_document(const Input& input) {
  if (input.starts_with(npy_magic)) return {read_npy(input), {}, {}};
  if (input.starts_with("PK\3\4")) input.fail("is a zip or .npz archive; unzip it first");
  if (input.starts_with("\x1F\x8B")) input.fail("is compressed with gzip; decompress it first");

  Lines lines(input);
  if (!lines.next()) input.fail("is empty");
  const std::string first = printable(lines.line(), 40);
  for (const std::string_view magic :
       {npy_magic, fingerprint_magic, text_dump_magic, detail::trace_magic}) {
    if (lines.is_cut_off() && starts_with(magic, lines.line())) {
      input.fail("is truncated after '" + first + "'");
    }
  }
  do {
    if (starts_with(lines.line(), fingerprint_magic)) return {{}, {}, read_fingerprint(lines)};
    if (starts_with(lines.line(), text_dump_magic)) return {read_text_dump(lines), {}, {}};
    if (starts_with(lines.line(), detail::trace_magic)) {
      return {{}, {}, {}, std::make_shared<TraceReader>(lines)};
    }
  } while (is_comment(lines.line()) && lines.next());
  const std::string refusal =
      "is not a fingerprint, a .npy file, a text dump or a table: it begins with '" + first + "'";
  return {{}, NumberTable(lines, refusal), {}};
}

Verdict compare_documents(const Document& a, const Document& b, const CompareSettings& settings) {
  if (a.trace && b.trace) return compare_traces(*a.trace, *b.trace, settings);
  if (a.trace || b.trace) throw InputError("only one of the files is a trace");
  const detail::TraceChoice& choice = settings.choice;
  if (!choice.only.empty() || !choice.skip.empty() || choice.span.first > 1 ||
      choice.span.last < UINT64_MAX) {
    throw InputError("--only, --skip and --launches are for traces");
  }
  if (a.fingerprint && b.fingerprint) return compare_fingerprints(*a.fingerprint, *b.fingerprint);
  if (a.fingerprint) throw InputError("the first file is a fingerprint and the second a dump");
  if (b.fingerprint) throw InputError("the first file is a dump and the second a fingerprint");
  const ArrayHeader wanted = a.table && b.table ? NumberTable::common_header(*a.table, *b.table)
                                                : (a.array ? a : b).array->header;
  const auto first = a.table ? a.table->read_like(wanted) : a.array;
  const auto second = b.table ? b.table->read_like(wanted) : b.array;
  return compare_arrays(*first, *second, settings);
}

}  // namespace krng::cli
