#include "cli/command.h"

#include "cli/commands/commands.h"
#include "wikicrawl/crawl.h"
#include "wikicrawl/store.h"

namespace wikicrawl::cli {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all{crawl_command(), refresh_command(), build_command(), import_command(),
                             status_command()};
    std::ranges::move(output_commands(), std::back_inserter(all));
    all.insert(all.end(), {extract_command(), reextract_command(), explain_command(), failures_command(),
                           quality_command(), retry_command(), search_command(), backlinks_command(),
                           serve_command(), check_command(), repair_command(), compact_command(),
                           backup_command(), copy_command(), completion_command()});
    return all;
  }();
  return commands;
}

const Flags& common_flags() {
  static const Flags flags{
      {"store", "DIR", "The store: a folder, or postgresql://... (default: ./wikicrawl.store)", false, true},
      {"config", "FILE", "A TOML file with keys named like the flags; a flag wins over it"},
      {"quiet", "", "Log only warnings and errors"},
      {"verbose", "", "Also log each request"},
  };
  return flags;
}

Flag output_flag() {
  return {.name = "output",
          .value_name = "FILE",
          .help = "Write there, whole or not at all; .gz and .zst compress (default: standard output)",
          .is_path = true};
}

Flag json_flag() { return {"json", "", "Print JSON"}; }

Flags operator+(Flags flags, const Flags& more) {
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

std::string store_location(const Arguments& arguments) {
  return arguments.text("store").value_or(CrawlOptions{}.store);
}

std::string output_path(const Arguments& arguments) { return arguments.text("output").value_or(""); }

void print(const Arguments& arguments, const std::function<void(Output&)>& write, bool store_may_be_damaged) {
  std::optional<KeepPrivate> guard;
  if (arguments.has("output")) guard.emplace(store_location(arguments), store_may_be_damaged);
  Output output(output_path(arguments));
  write(output);
  output.finish();
}

}  // namespace wikicrawl::cli
