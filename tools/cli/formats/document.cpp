#include "document.hpp"

#include <utility>

#include "cells.hpp"
#include "lines.hpp"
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

Shape unravel(std::uint64_t index, const Shape& shape) {
  Shape indices(shape.size());
  for (std::size_t d = shape.size(); d-- > 0;) {
    indices[d] = index % shape[d];
    index /= shape[d];
  }
  return indices;
}

Verdict compare_dumps(const Document& first, const Document& second,
                      const CompareSettings& settings) {
  const ArrayHeader wanted = first.array ? first.array->header()
                             : second.array
                                 ? second.array->header()
                                 : NumberTable::common_header(*first.table, *second.table);
  const auto first_table = first.table ? first.table->read_like(wanted) : nullptr;
  const auto second_table = second.table ? second.table->read_like(wanted) : nullptr;
  ArrayReader& a = first_table ? *first_table : *first.array;
  ArrayReader& b = second_table ? *second_table : *second.array;

  const auto describe = [](const ArrayReader& reader, const Document& document) {
    return reader.header().type.name() + ' ' + tuple_text(reader.header().shape) +
           (document.table ? document.table->remark() : "");
  };
  const Shape& shape = a.header().shape;
  const std::string files = "A: " + describe(a, first) + "\nB: " + describe(b, second) + '\n';
  if (a.header().type.name() != b.header().type.name()) {
    return {false, files + "different: the types differ\n"};
  }
  if (shape != b.header().shape) return {false, files + "different: the shapes differ\n"};

  const ArrayComparison result = compare_arrays(a, b, settings);
  if (result.counts.equal()) return {true, files + "equal: " + to_string(result.counts) + '\n'};
  return {false, files + "At " + tuple_text(unravel(result.counts.first, shape)) + ", A has " +
                     result.first_a + " and B has " + result.first_b +
                     "\ndifferent: " + to_string(result.counts) + '\n'};
}

}  // namespace

Document open_document(Input input) {
  if (input.starts_with(npy_magic)) return {read_npy(std::move(input)), {}, {}};
  if (input.starts_with("PK\3\4")) input.fail("is a zip or .npz archive; unzip it first");
  if (input.starts_with("\x1F\x8B")) input.fail("is compressed with gzip; decompress it first");

  Lines lines(std::move(input));
  std::string first;
  while (lines.next()) {
    if (lines.starts_with(fingerprint_magic)) return {{}, {}, read_fingerprint(std::move(lines))};
    if (lines.starts_with(text_dump_magic)) return {read_text_dump(std::move(lines)), {}, {}};
    if (first.empty()) first = lines.line();
    if (!is_comment(lines.line())) break;
  }
  if (first.empty()) lines.input().fail("is empty");
  std::string hint;
  if (auto table = NumberTable::survey(lines, hint)) return {{}, std::move(table), {}};
  for (const std::string_view magic : {npy_magic, fingerprint_magic, text_dump_magic}) {
    if (magic.substr(0, first.size()) == first && lines.line().empty()) {
      lines.input().fail("is truncated after '" + printable(first) + "'");
    }
  }
  lines.input().fail("is not a fingerprint, a .npy file, a text dump or a table: it begins with '" +
                     printable(first, 40) + "'" + hint);
}

Verdict compare_documents(const Document& a, const Document& b, const CompareSettings& settings) {
  const bool a_has_values = a.array || a.table;
  const bool b_has_values = b.array || b.table;
  if (a_has_values && b_has_values) return compare_dumps(a, b, settings);
  if (!a_has_values && !b_has_values) return compare_fingerprints(a.fingerprint, b.fingerprint);
  throw InputError(a_has_values ? "the first file is a dump and the second a fingerprint"
                                : "the first file is a fingerprint and the second a dump");
}

}  // namespace krng::cli
