#include "npy.hpp"

#include <algorithm>

namespace krng::cli {
namespace {

constexpr char foreign_order = detail::npy_native_order == '<' ? '>' : '<';
constexpr std::size_t longest_header = 65535;

/// Reads the next part of the header, and moves `position` past it.
std::string take_bytes(const Input& input, std::uint64_t& position, std::size_t count) {
  std::string bytes(count, '\0');
  if (input.read(position, bytes.data(), count) < count) {
    input.fail("is truncated in its .npy header");
  }
  position += count;
  return bytes;
}

/// Returns {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), } with single quotes and with
/// spaces as its only white space, and moves `position` from the file's start to its elements.
std::string take_dictionary(const Input& input, std::uint64_t& position) {
  const std::string start = take_bytes(input, position, npy_magic.size() + 2);
  const int major = static_cast<unsigned char>(start[6]);
  const int minor = static_cast<unsigned char>(start[7]);
  if (major < 1 || major > 3 || minor != 0) {
    input.fail("has .npy version " + std::to_string(major) + '.' + std::to_string(minor) +
               ", and this krng reads 1.0, 2.0 and 3.0");
  }
  const std::string field = take_bytes(input, position, major == 1 ? 2 : 4);
  std::size_t length = 0;
  for (auto byte = field.rbegin(); byte != field.rend(); ++byte) {
    length = 256 * length + static_cast<unsigned char>(*byte);
  }
  if (length > longest_header) {
    input.fail("has a bad .npy header: it claims to be " + std::to_string(length) + " bytes long");
  }
  std::string text = take_bytes(input, position, length);
  std::replace(text.begin(), text.end(), '"', '\'');
  for (const char blank : {'\t', '\r', '\n'}) std::replace(text.begin(), text.end(), blank, ' ');
  return std::string(trimmed(text));
}

/// The dictionary from the key's value on, or "" if it has no such key.
std::string_view value_of(std::string_view dictionary, const std::string& key) {
  dictionary.remove_prefix(std::min(dictionary.find('\'' + key + '\''), dictionary.size()));
  take_until(dictionary, ':');
  return trimmed(dictionary);
}

/// The type that a description such as "<f8" names, if it is one that can be compared.
std::optional<ElementType> type_described(std::string_view descr) {
  if (descr.find_first_of("<>|=") == 0) descr.remove_prefix(1);
  if (descr.size() < 2 || descr.size() > 3) return std::nullopt;
  return type_named(ElementType{descr[0], to_unsigned(descr.substr(1)).value_or(0)}.name());
}

class NpyReader : public ArrayReader {
 public:
  NpyReader(const Input& input, std::uint64_t start, const ArrayHeader& array, bool swaps)
      : ArrayReader(array, input.size().has_value()), input_(input), start_(start), swaps_(swaps) {
    if (const auto size = input.size()) expect_all(*size - start);
  }

  void read(std::uint64_t first, std::size_t count, unsigned char* out) override {
    const std::uint64_t offset = first * header.type.size;
    const std::size_t bytes = input_.read(start_ + offset, out, count * header.type.size);
    if (bytes < count * header.type.size) expect_all(offset + bytes);
    if (!swaps_) return;
    const std::size_t size = header.type.format().scalar_size;
    for (std::size_t i = 0; i < bytes; i += size) std::reverse(out + i, out + i + size);
  }

  void finish() override {
    char byte = 0;
    expect_all(needed_ + input_.read(start_ + needed_, &byte, 1));
  }

 private:
  /// Fails unless that many bytes of data are just what the header promises.
  void expect_all(std::uint64_t present) const {
    const std::string data = std::to_string(needed_) + " bytes of data";
    if (present < needed_) {
      input_.fail("is truncated: " + header.text() + " needs " + data + ", and there are " +
                  std::to_string(present));
    }
    if (present > needed_) {
      input_.fail("goes on after its " + data +
                  "; it may hold several arrays, or have been copied as text");
    }
  }

  Input input_;
  std::uint64_t start_;
  std::uint64_t needed_ = header.count() * header.type.size;
  bool swaps_;
};

}  // namespace

std::string npy_prologue(const ArrayHeader& header) {
  return detail::npy_header(header.type.kind, header.type.size, header.fortran_order,
                            tuple_text(header.shape));
}

std::shared_ptr<ArrayReader> read_npy(const Input& input) {
  std::uint64_t position = 0;
  const std::string dictionary = take_dictionary(input, position);
  const auto bad = [&](const std::string& problem) {
    return "has a bad .npy header: " + problem + "; got " + printable(dictionary, 100);
  };
  if (!starts_with(dictionary, "{") || dictionary.back() != '}') {
    input.fail(bad("expected '{' and '}'"));
  }
  std::string_view descr = value_of(dictionary, "descr");
  const std::string_view order = value_of(dictionary, "fortran_order");
  const std::optional<Shape> shape = leading_tuple(value_of(dictionary, "shape"));
  if (starts_with(descr, "[")) input.fail("holds a structured array; save its fields one by one");
  if (!starts_with(descr, "'") || std::count(dictionary.begin(), dictionary.end(), ':') != 3) {
    input.fail(bad("it needs 'descr', 'fortran_order' and 'shape', and no other key"));
  }
  if (!starts_with(order, "True") && !starts_with(order, "False")) {
    input.fail(bad("expected True or False"));
  }
  if (!shape) input.fail(bad("expected a shape of whole numbers below 2^64"));

  descr = take_until(descr, '\'', 1).substr(1);
  const std::optional<ElementType> type = type_described(descr);
  if (!type) {
    input.fail("holds elements of type '" + printable(descr) +
               "'; krng compares bool, integers, float16 to float64, complex64 and complex128");
  }
  const ArrayHeader header{*type, *shape, starts_with(order, "True")};
  if (!header.is_possible()) input.fail(bad("the shape is too large"));
  return std::make_shared<NpyReader>(input, position, header, descr[0] == foreign_order);
}

}  // namespace krng::cli
