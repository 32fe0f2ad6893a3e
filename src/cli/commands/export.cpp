#include "cli/commands/commands.h"
#include "cli/progress.h"
#include "options/format_names.h"
#include "options/shared_options.h"
#include "wikicrawl/corpus.h"

namespace wikicrawl::cli {
namespace {

int run_why(const OutputType& type, const Arguments& arguments) {
  const auto options = std::get<WordOptions>(read_output_kind(type, arguments, output_path(arguments)));
  const Verdict verdict = Corpus(store_location(arguments)).why(arguments.text("why").value(), options);
  // Not to -o, as the flag is added to a command line whose list must stay.
  print({}, [&](Output& output) { output.write_line(verdict.describe()); });
  return kExitDone;
}

int run_output(const OutputType& type, const Arguments& arguments) {
  if (arguments.has("why")) return run_why(type, arguments);
  OutputOptions options = read_options(verdict_options(), arguments);
  options.output = output_path(arguments);
  options.kind = read_output_kind(type, arguments, options.output);
  validate(options);
  std::optional<ProgressDisplay> display;
  if (std::holds_alternative<OpenSearchOptions>(options.kind) && options.output.empty()) display.emplace();
  Corpus(store_location(arguments), display ? display->observer() : Observer{}).write(options);
  return kExitDone;
}

Flags own_flags(const OutputType& type) {
  if (type.name == "words")
    return {{"why", "WORD", "In place of the list, say why the word is in it, or which filter removed it"},
            output_flag()};
  if (type.name == "dataset")
    return {{"output", "DIR", "The folder to write, whole or not at all. It replaces an earlier dataset",
             false, true}};
  if (type.name == "opensearch")
    return {{"output", "FILE", "Write every page as a bulk file, and send nothing", false, true}};
  return {output_flag()};
}

}  // namespace

std::vector<Command> output_commands() {
  std::vector<Command> commands;
  for (const OutputType& type : output_types()) {
    commands.push_back({type.name == "words" ? type.name : "export " + type.name,
                        type.summary,
                        {},
                        type.flags + own_flags(type) + flags_of(verdict_options()),
                        type.examples,
                        [&type](const Arguments& arguments) { return run_output(type, arguments); }});
  }
  return commands;
}

}  // namespace wikicrawl::cli
