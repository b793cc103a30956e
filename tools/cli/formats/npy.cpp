#include "npy.hpp"

#include <algorithm>
#include <utility>

namespace krng::cli {
namespace {

constexpr char native_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';
constexpr char foreign_order = native_order == '<' ? '>' : '<';
constexpr std::size_t longest_header = 65535;

/// Parses {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }, in any order and spacing.
class Dictionary {
 public:
  Dictionary(const Input& input, std::string_view text) : input_(input), rest_(text) {
    expect("{", "'{'");
    while (!take("}")) {
      parse_entry();
      if (take(",")) continue;
      expect("}", "',' or '}'");
      break;
    }
    skip_space();
    if (!rest_.empty()) fail("its end");
  }

  std::optional<std::string> descr;
  std::optional<bool> fortran_order;
  std::optional<Shape> shape;

 private:
  void parse_entry() {
    const std::string key = string();
    expect(":", "':'");
    if (key == "descr") {
      if (take("[")) input_.fail("holds a structured array; save its fields one by one");
      descr = string();
    } else if (key == "fortran_order") {
      fortran_order = take("True");
      if (!*fortran_order) expect("False", "True or False");
    } else if (key == "shape") {
      skip_space();
      std::string_view after = rest_;
      shape = take_tuple(after);
      if (!shape) fail("a shape of whole numbers below 2^64");
      rest_ = after;
    } else {
      input_.fail("has a bad .npy header: unknown key '" + printable(key) + "'");
    }
  }

  std::string string() {
    skip_space();
    const bool is_quoted = !rest_.empty() && (rest_[0] == '\'' || rest_[0] == '"');
    const std::size_t end = is_quoted ? rest_.find(rest_[0], 1) : std::string_view::npos;
    if (end == std::string_view::npos) fail("a string");
    std::string text(rest_.substr(1, end - 1));
    rest_.remove_prefix(end + 1);
    return text;
  }

  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool take(std::string_view token) {
    skip_space();
    if (rest_.substr(0, token.size()) != token) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token, const char* description) {
    if (!take(token)) fail(description);
  }

  [[noreturn]] void fail(const std::string& expected) const {
    input_.fail("has a bad .npy header: expected " + expected + " at '" + printable(rest_, 30) +
                "'");
  }

  const Input& input_;
  std::string_view rest_;
};

std::string read_header_bytes(Input& input, std::size_t count) {
  std::string bytes(count, '\0');
  if (input.read(bytes.data(), count) < count) input.fail("is truncated in its .npy header");
  return bytes;
}

std::string read_header_text(Input& input) {
  const std::string start = read_header_bytes(input, npy_magic.size() + 2);
  const int major = static_cast<unsigned char>(start[6]);
  const int minor = static_cast<unsigned char>(start[7]);
  if (major < 1 || major > 3 || minor != 0) {
    input.fail("has .npy version " + std::to_string(major) + '.' + std::to_string(minor) +
               ", and this krng reads 1.0, 2.0 and 3.0");
  }
  const std::string field = read_header_bytes(input, major == 1 ? 2 : 4);
  std::size_t length = 0;
  for (auto byte = field.rbegin(); byte != field.rend(); ++byte) {
    length = 256 * length + static_cast<unsigned char>(*byte);
  }
  if (length > longest_header) {
    input.fail("has a bad .npy header: it claims to be " + std::to_string(length) + " bytes long");
  }
  return read_header_bytes(input, length);
}

/// The type that a description such as "<f8" names, if it is one that can be compared.
std::optional<ElementType> type_described(std::string_view descr) {
  if (descr.find_first_of("<>|=") == 0) descr.remove_prefix(1);
  if (descr.size() < 2 || descr.size() > 3) return std::nullopt;
  return type_named(ElementType{descr[0], to_unsigned(descr.substr(1)).value_or(0)}.name());
}

class NpyReader : public ArrayReader {
 public:
  NpyReader(Input input, const ArrayHeader& header, bool swaps)
      : ArrayReader(header, input.size().has_value()),
        input_(std::move(input)),
        start_(input_.position()),
        bytes_(header.count() * header.type.size),
        swaps_(swaps) {
    const std::uint64_t present = input_.size().value_or(start_ + bytes_) - start_;
    if (present < bytes_) fail_truncated(present);
    if (present > bytes_) fail_too_long();
  }

  void read(std::uint64_t first, std::size_t count, unsigned char* out) override {
    const ElementType type = header().type;
    const std::size_t bytes = count * type.size;
    input_.seek(start_ + first * type.size);
    if (input_.read(out, bytes) < bytes) fail_truncated(input_.position() - start_);
    if (!swaps_) return;
    const std::size_t size = type.format().scalar_size;
    for (std::size_t i = 0; i < bytes; i += size) std::reverse(out + i, out + i + size);
  }

  void finish() override {
    char byte = 0;
    if (!can_seek() && input_.read(&byte, 1) > 0) fail_too_long();
  }

 private:
  [[noreturn]] void fail_truncated(std::uint64_t present) const {
    input_.fail("is truncated: " + header().type.name() + ' ' + tuple_text(header().shape) +
                " needs " + std::to_string(bytes_) + " bytes of data, and there are " +
                std::to_string(present));
  }

  [[noreturn]] void fail_too_long() const {
    input_.fail("goes on after its " + std::to_string(bytes_) +
                " bytes of data; it may hold several arrays, or have been copied as text");
  }

  Input input_;
  std::uint64_t start_;
  std::uint64_t bytes_;
  bool swaps_;
};

}  // namespace

std::string npy_prologue(const ArrayHeader& header) {
  const std::string descr{header.type.size == 1 ? '|' : native_order, header.type.kind};
  std::string text = "{'descr': '" + descr + std::to_string(header.type.size) +
                     "', 'fortran_order': " + (header.fortran_order ? "True" : "False") +
                     ", 'shape': " + tuple_text(header.shape) + ", }";
  // The elements start at a multiple of 64 bytes.
  text.append(63 - (npy_magic.size() + 4 + text.size()) % 64, ' ') += '\n';
  const std::string version_and_length{1, 0, static_cast<char>(text.size() % 256),
                                       static_cast<char>(text.size() / 256)};
  return std::string(npy_magic) + version_and_length + text;
}

std::unique_ptr<ArrayReader> read_npy(Input input) {
  const std::string text = read_header_text(input);
  const Dictionary entries(input, text);
  if (!entries.descr || !entries.fortran_order || !entries.shape) {
    input.fail("has a bad .npy header: it needs 'descr', 'fortran_order' and 'shape'");
  }
  const std::optional<ElementType> type = type_described(*entries.descr);
  if (!type) {
    input.fail("holds elements of type '" + printable(*entries.descr) +
               "'; krng compares bool, integers, float16 to float64, complex64 and complex128");
  }
  const ArrayHeader header{*type, *entries.shape, *entries.fortran_order};
  if (!header.is_possible()) {
    input.fail("has a bad .npy header: the shape " + printable(tuple_text(header.shape)) +
               " is too large");
  }
  const bool swaps = entries.descr->front() == foreign_order;
  return std::make_unique<NpyReader>(std::move(input), header, swaps);
}

}  // namespace krng::cli
