// A dump as text: a header, a line for each row, and an end mark. Reading restores the very bits.
#ifndef KRNG_TOOLS_CLI_FORMATS_TEXT_DUMP_HPP
#define KRNG_TOOLS_CLI_FORMATS_TEXT_DUMP_HPP

#include "array.hpp"
#include "lines.hpp"

namespace krng::cli {

inline constexpr std::string_view text_dump_magic = "# krng dump";
inline constexpr std::string_view text_dump_end = "# end";

/// The first line. The remark is for people; readers skip it.
std::string text_dump_prologue(const ArrayHeader& header, std::string_view remark);

/// The elements as text, with `columns` of them on each line.
std::string text_dump_rows(ElementType type, const unsigned char* elements, std::size_t rows,
                           std::size_t columns);

/// `lines` must be at the line that starts with text_dump_magic.
std::shared_ptr<ArrayReader> read_text_dump(const Lines& lines);

}  // namespace krng::cli

#endif
