// NumPy's .npy format, as numpy.lib.format describes it.
#ifndef KRNG_TOOLS_CLI_FORMATS_NPY_HPP
#define KRNG_TOOLS_CLI_FORMATS_NPY_HPP

#include <krng/base/detail/npy_header.hpp>

#include "array.hpp"
#include "input.hpp"

namespace krng::cli {

using detail::npy_magic;

/// The bytes that come before the elements. The elements must follow in the machine's byte order.
std::string npy_prologue(const ArrayHeader& header);

/// Reads versions 1 to 3, in either byte order.
std::shared_ptr<ArrayReader> read_npy(const Input& input);

}  // namespace krng::cli

#endif
