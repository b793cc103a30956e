// What must hold for any bytes that the krng program reads. mutation_test.cpp drives it in ctest.
// With libFuzzer, from the root of the checkout:
//
//   clang++ -std=c++17 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
//     -Iinclude -Itools unit_tests/tools/cli/fuzz_readers.cpp tools/cli/formats/*.cpp -o
//     fuzz_readers
//   mkdir corpus && ./fuzz_readers -max_total_time=60 corpus unit_tests/tools/cli/data
#include "fuzz_readers.hpp"

#include <algorithm>
#include <cli/formats/document.hpp>
#include <cstddef>
#include <cstdint>
#include <krng/base/detail/quoted.hpp>
#include <memory>
#include <sstream>
#include <stdexcept>

namespace krng::test {
namespace {

class Pipe : public std::stringbuf {
 public:
  using std::stringbuf::stringbuf;

 protected:
  pos_type seekoff(off_type, std::ios::seekdir, std::ios::openmode) override { return -1; }
  pos_type seekpos(pos_type, std::ios::openmode) override { return -1; }
};

void expect(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

struct Result {
  Outcome outcome;
  std::string text;
};

Result compare(const std::string& a, const std::string& b, std::uint64_t tile_size, bool piped) {
  try {
    const cli::Document first = cli::open_document(
        cli::Input("a", piped ? std::make_shared<Pipe>(a) : std::make_shared<std::stringbuf>(a)));
    const cli::Document second =
        cli::open_document(cli::Input("b", std::make_shared<std::stringbuf>(b)));
    const cli::Verdict verdict = cli::compare_documents(first, second, {tile_size, {}});
    return {verdict.equal ? Outcome::equal : Outcome::different, verdict.report};
  } catch (const cli::InputError& error) {
    return {Outcome::refused, error.what()};
  }
}

}  // namespace

Outcome compare_every_way(const std::string& a, const std::string& b) {
  const Result result = compare(a, b, 4096, false);
  for (std::string_view text = result.text; !text.empty();) {
    const std::size_t length = detail::visible_sequence(text);
    expect(length > 0 || text[0] == '\n' || (text[0] >= ' ' && text[0] <= '~'),
           "a message is not plain text");
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  const Result swapped = compare(b, a, 1, false);
  expect(swapped.outcome == result.outcome, "the order of the files matters");
  const Result tiled = compare(a, b, 7, false);
  expect(tiled.outcome == result.outcome, "the size of the tiles matters");
  const Result piped = compare(a, b, 4, true);
  if (result.outcome == Outcome::refused) {
    expect(piped.outcome != Outcome::equal, "a bad file passes as a pipe");
  } else {
    expect(tiled.text == result.text, "the size of the tiles changes the report");
    // A pipe in Fortran order cannot be compared with a text dump.
    expect(piped.text == result.text || piped.text.find("not a pipe") != std::string::npos,
           "a pipe changes the report");
  }
  return result.outcome;
}

}  // namespace krng::test

/// The bytes are one file, or two with "@@@@" between them.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using krng::test::compare_every_way;
  const std::string bytes(data, data + size);
  const std::size_t middle = bytes.find("@@@@");
  if (middle != std::string::npos) {
    compare_every_way(bytes.substr(0, middle), bytes.substr(middle + 4));
  } else if (compare_every_way(bytes, bytes) == krng::test::Outcome::different) {
    throw std::logic_error("a file differs from itself");
  }
  return 0;
}
