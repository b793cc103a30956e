// The start of a file in NumPy's .npy format, as numpy.lib.format describes it.
#ifndef KRNG_BASE_DETAIL_NPY_HEADER_HPP
#define KRNG_BASE_DETAIL_NPY_HEADER_HPP

#include <cstddef>
#include <string>
#include <string_view>

namespace krng::detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";
inline constexpr char npy_native_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';

/// The bytes that come before elements in the machine's byte order. `kind` is NumPy's letter for
/// them, such as 'f', and `shape` is a tuple as Python writes it.
inline std::string npy_header(char kind, std::size_t size, bool fortran_order,
                              const std::string& shape) {
  const std::string descr{size == 1 ? '|' : npy_native_order, kind};
  std::string text = "{'descr': '" + descr + std::to_string(size) +
                     "', 'fortran_order': " + (fortran_order ? "True" : "False") +
                     ", 'shape': " + shape + ", }";
  // The elements start at a multiple of 64 bytes.
  text.append(63 - (npy_magic.size() + 4 + text.size()) % 64, ' ') += '\n';
  const std::string version_and_length{1, 0, static_cast<char>(text.size() % 256),
                                       static_cast<char>(text.size() / 256)};
  return std::string(npy_magic) + version_and_length + text;
}

}  // namespace krng::detail

#endif
