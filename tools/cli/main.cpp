// The krng program; docs/tool.md is its manual.
#include <cstdio>
#include <exception>
#include <variant>

#include "commands.hpp"

int main(int argc, char* argv[]) {
  try {
    return std::visit([](const auto& options) { return krng::cli::run(options); },
                      krng::cli::parse_command_line(argc, argv));
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "krng: %s\n", error.what()));
    return krng::cli::trouble;
  }
}
