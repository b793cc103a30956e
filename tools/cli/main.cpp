// The krng program's command line; docs/differences.md is its manual.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <string_view>

#include "../catalog/read_number.hpp"
#include "build_info.hpp"
#include "commands.hpp"
#include "formats/text.hpp"

namespace krng::cli {
namespace {

/// CLI11's own conversion would take -1 for 2^64 - 1, and 010 for 8.
std::optional<std::uint64_t> whole_number(std::string_view text) {
  if (starts_with(text, "0x")) return to_unsigned(text.substr(2), 16);
  std::uint64_t value = 0;
  return catalog::read_number(text, value) == std::errc() ? std::optional(value) : std::nullopt;
}

CLI::Option* add_number(CLI::App& app, const std::string& name, std::uint64_t& value,
                        const std::string& help, std::uint64_t least = 0) {
  const auto store = [&value, name, least](const std::string& text) {
    const std::optional<std::uint64_t> number = whole_number(text);
    if (!number || *number < least) {
      throw CLI::ValidationError(name.substr(name.find("--")) + " must be a whole number from " +
                                 std::to_string(least) + " to 2^64 - 1; got '" + text + "'");
    }
    value = *number;
  };
  CLI::Option* const option = app.add_option_function<std::string>(name, store, help);
  return option->type_name("N")->default_str(value == UINT64_MAX ? "" : std::to_string(value));
}

CLI::Option* add_text(CLI::App& app, const std::string& name, std::string& value,
                      const std::string& placeholder, const std::string& help) {
  return app.add_option(name, value, help)->type_name(placeholder);
}

/// CLI11's own conversion would take an empty value for an option that was not given.
CLI::Option* add_text(CLI::App& app, const std::string& name, std::optional<std::string>& value,
                      const std::string& placeholder, const std::string& help) {
  const auto store = [&value](const std::string& text) { value = text; };
  return app.add_option_function<std::string>(name, store, help)->type_name(placeholder);
}

CLI::Option* add_choice(CLI::App& app, const std::string& name, std::string& value,
                        const std::vector<std::string>& choices, const std::string& help) {
  std::string placeholder;
  for (const std::string& choice : choices) placeholder.append("|").append(choice);
  return add_text(app, name, value, placeholder.substr(1), help)
      ->check(CLI::IsMember(choices).description(""));
}

CLI::Option* add_names(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                       const std::string& help) {
  return app.add_option(name, values, help)->type_name("NAME")->allow_extra_args(false);
}

void add_backend(CLI::App& app, std::string& backend, const std::string& fallback) {
  add_text(app, "-b,--backend", backend, "NAME", "An execution space (default: " + fallback + ')');
}

void add_only(CLI::App& app, std::vector<std::string>& only) {
  add_names(app, "--only", only,
            "Only this distribution, engine or call (such as shuffle or draws); may be repeated");
}

void add_output(CLI::App& app, std::string& output) {
  add_text(app, "-o,--output", output, "FILE", "Where to write (default: standard output)");
}

void describe(CLI::App& app, CheckOptions& options) {
  app.description("Check every enabled backend against the frozen digests");
  add_backend(app, options.backend, "all");
  add_only(app, options.only);
  add_text(app, "--against", options.against, "FILE", "Check against this fingerprint instead");
  add_text(app, "--report", options.report, "FILE", "Also write what a bug report needs");
  app.footer("Run this first on a new machine. It exits with 0 if all agree, and 1 if not.");
}

void describe(CLI::App& app, FingerprintOptions& options) {
  app.description("Write a digest of every engine, distribution and call");
  add_output(app, options.output);
  add_backend(app, options.backend, "Kokkos' default");
  add_only(app, options.only);
  app.footer("Example:\n  krng fingerprint -o here.txt && krng compare here.txt there.txt");
}

void describe(CLI::App& app, DumpOptions& options) {
  app.description("Write draws of one distribution, as .npy or text");
  const std::vector<CLI::Option*> choosers{
      add_text(app, "distribution", options.distribution, "NAME", "One of those in 'krng list'"),
      add_text(app, "-t,--type", options.type, "TYPE", "Its type (default: double, if it has it)"),
      add_text(app, "-p,--parameters", options.parameters, "X,Y",
               "Its parameters (default: see 'krng list')"),
      add_number(app, "-s,--seed", options.seed, "The seed"),
      add_number(app, "-n,--count", options.count, "How many elements, or work items"),
      add_number(app, "--first", options.first, "The index of the first"),
      add_names(app, "--split", options.splits, "Use source.split(NAME); may be repeated"),
      add_number(app, "--step", options.step, "Use source.at(N)"),
      add_choice(app, "--route", options.route, {"fill", "streams", "pool"},
                 "A fill (default), or 4 values for each work item")};
  CLI::Option* const digest =
      add_text(app, "--digest", options.digest, "KEY", "The values behind a digest instead");
  for (CLI::Option* const chooser : choosers) digest->excludes(chooser);
  add_backend(app, options.backend, "Kokkos' default");
  add_choice(app, "-f,--format", options.format, {"npy", "text"},
             "Default: npy if FILE ends in .npy, else text");
  add_output(app, options.output);
  app.footer(
      "The values are those of krng::seed(N) and then krng::fill.\n\nExamples:\n"
      "  krng dump normal -t float -p 0,2 -s 42 -n 1e6 -b Serial -o noise.npy\n"
      "  krng dump --digest 'normal<double>(0,1)/fill' -o here.npy");
}

void describe(CLI::App& app, CompareOptions& options) {
  app.description("Compare two traces, two fingerprints, or two dumps, .npy files or tables");
  add_text(app, "A", options.a, "FILE", "A file, or - for standard input")->required();
  add_text(app, "B", options.b, "FILE", "Another of the same kind")->required();
  add_names(app, "--only", options.only, "In traces, only the Views with this label or pattern");
  add_names(app, "--skip", options.skip,
            "Not the Views and kernels with this one; both may be repeated");
  add_text(app, "--launches", options.launches, "N-M", "Only these launches");
  app.footer("It exits with 0 if they are equal, 1 if they are not, and 2 for bad input.");
}

void describe(CLI::App& app, StreamOptions& options) {
  app.description("Write raw 32-bit words, little-endian, for a test battery");
  add_number(app, "-s,--seed", options.seed, "The seed");
  add_text(app, "-e,--engine", options.engine, "NAME", "One in 'krng list' (default: philox4x32)");
  CLI::Option* const across =
      add_choice(app, "--across", options.across,
                 {"ids", "steps", "seeds", "splits", "pairs", "children", "chain"},
                 "Take a few words from each generator in turn");
  add_number(app, "--words-each", options.words_each, "How many from each, with --across", 1)
      ->needs(across);
  add_number(app, "-n,--count", options.count, "How many in all (default: no end)");
  app.footer("Example:\n  krng stream --seed 1 --across ids | RNG_test stdin32");
}

void describe(CLI::App& app, ListOptions& /*options*/) {
  app.description("List the backends, engines and distributions");
}

template <class Options>
void add_command(CLI::App& app, const std::string& name, Status& status) {
  const auto options = std::make_shared<Options>();
  CLI::App* const command = app.add_subcommand(name);
  command->footer("");
  describe(*command, *options);
  command->callback([options, &status] { status = run(*options); });
}

/// Keeps the help short, by dropping the list of other options that each needs or excludes.
struct Formatter : CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string text = CLI::Formatter::make_option_opts(option);
    return text.substr(0, std::min(text.find(" Needs:"), text.find(" Excludes:")));
  }
};

Status run_command_line(int argc, const char* const* argv) {
  CLI::App app("Checks that krng draws the same numbers on every backend, and exports them.",
               "krng");
  app.formatter(std::make_shared<Formatter>());
  app.set_version_flag("--version", "krng " KRNG_CLI_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Exit codes: 0 success or equal, 1 different, 2 bad input or another error.\n"
      "'krng SUBCOMMAND --help' describes a subcommand.");
  Status status = trouble;
  add_command<CheckOptions>(app, "check", status);
  add_command<FingerprintOptions>(app, "fingerprint", status);
  add_command<DumpOptions>(app, "dump", status);
  add_command<CompareOptions>(app, "compare", status);
  add_command<StreamOptions>(app, "stream", status);
  add_command<ListOptions>(app, "list", status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? success : trouble;
  }
  if (app.get_subcommands().empty()) std::cerr << app.help();
  return status;
}

}  // namespace
}  // namespace krng::cli

int main(int argc, char* argv[]) {
  try {
    return krng::cli::run_command_line(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "krng: " << error.what() << '\n';
    return krng::cli::trouble;
  }
}
