#include "cli/command.h"

#include "cli/commands/commands.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl::cli {

namespace {

/// Adds --max-degraded-percent to the reading commands that tell the verdict.
std::vector<Command> with_verdict_option(std::vector<Command> commands) {
  for (Command& command : commands) {
    if (has(Strings{"status", "words", "export"}, before(command.name, " ")))
      command.options.push_back(max_degraded_option());
  }
  return commands;
}

}  // namespace

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = with_verdict_option({
      crawl_command(),
      refresh_command(),
      build_command(),
      status_command(),
      words_command(),
      export_pages_command(),
      export_dataset_command(),
      export_ngrams_command(),
      export_entries_command(),
      export_forms_command(),
      export_translations_command(),
      export_sqlite_command(),
      export_warc_command(),
      import_command(),
      extract_command(),
      reextract_command(),
      explain_command(),
      failures_command(),
      quality_command(),
      retry_command(),
      export_graph_command(),
      export_opensearch_command(),
      search_command(),
      backlinks_command(),
      serve_command(),
      check_command(),
      repair_command(),
      compact_command(),
      backup_command(),
      copy_command(),
  });
  return commands;
}

const std::vector<Option>& common_options() {
  static const std::vector<Option> options{
      {"store", "DIR", "The store: a folder, or postgresql://... (default: ./wikicrawl.store)"},
      {"config", "FILE", "A TOML file with keys named like the flags; a flag wins over it"},
      {"quiet", "", "Log only warnings and errors"},
      {"verbose", "", "Also log each request"},
  };
  return options;
}

Option output_option() {
  return {"output", "FILE",
          "Write there, whole or not at all; .gz and .zst compress (default: standard output)"};
}

std::vector<Option> with_output(std::vector<Option> flags) {
  flags.push_back(output_option());
  return flags;
}

Option outside_option() {
  return {"outside", "", "Also the pages of other sites, which --scope follow led to"};
}

Option site_option() { return {"site", "HOST", "Only the pages of this site of the crawl", true}; }

Option max_degraded_option() {
  return {"max-degraded-percent", "P",
          "The corpus is incomplete if over P% of its pages are degraded (default: 1)"};
}

Option json_option() { return {"json", "", "Print JSON"}; }

std::string store_location(const Arguments& arguments) {
  return arguments.text("store").value_or(CrawlOptions{}.store);
}

std::string output_path(const Arguments& arguments) { return arguments.text("output").value_or(""); }

}  // namespace wikicrawl::cli
