#ifndef KRNG_TOOLS_CLI_TABLE_HPP
#define KRNG_TOOLS_CLI_TABLE_HPP

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace krng::cli {

using Table = std::vector<std::vector<std::string>>;

/// Lines with the columns aligned. All rows have as many cells as the first.
inline std::string table_text(const Table& table) {
  std::vector<std::size_t> widths(table.front().size());
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text.append(row[i]).append(widths[i] + 2 - row[i].size(), ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

}  // namespace krng::cli

#endif
