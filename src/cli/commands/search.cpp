#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/progress.h"
#include "options/search_options.h"
#include "wikicrawl/corpus.h"
#include "wikicrawl/json.h"

namespace wikicrawl::cli {
namespace {

int run_search(const Arguments& arguments) {
  const SearchOptions options = read_options(search_options(), arguments);
  const SearchResult result = Corpus(store_location(arguments), ProgressDisplay().observer())
                                  .search(join(arguments.texts("query"), " "), options);
  print(arguments, [&](Output& output) {
    if (arguments.flag("json")) return output.write_line(to_json(result));
    for (const SearchHit& hit : result.hits)
      output.write_line(
          fmt::format("{}\n  {}\n  {}\n", hit.title, hit.url, printable(join(hit.snippet, ""))));
  });
  const std::uint64_t shown = options.offset + result.hits.size();
  log::info("{}{}.{}", result.total_is_exact ? "" : "about ", counted(result.total, "result"),
            shown < result.total && options.limit > 0
                ? fmt::format(" The next ones are at --offset {}.", shown)
                : "");
  return kExitDone;
}

Backlinks read_backlinks(const Arguments& arguments, const std::string& page) {
  ProgressDisplay display;
  const Corpus corpus(store_location(arguments), display.observer());
  corpus.update_index(Index::Links, arguments.flag("rebuild"), display.observer());
  return corpus.backlinks(page);
}

int run_backlinks(const Arguments& arguments) {
  const auto page = arguments.text("page");
  if (!page) fail_usage("backlinks needs a page", "Run 'wikicrawl backlinks URL-or-TITLE'.");
  const Backlinks found = read_backlinks(arguments, *page);
  print(arguments, [&](Output& output) {
    if (arguments.flag("json")) return output.write_line(to_json(found.pages));
    for (const LinkedPage& source : found.pages) output.write_line(source.url);
  });
  log::info("linked from {}.", counted(found.pages.size(), "page"));
  return kExitDone;
}

}  // namespace

Command search_command() {
  return {"search",
          "Search the titles, descriptions and texts",
          {"query", "QUERY", "", true},
          flags_of(search_options()) + Flags{json_flag(), output_flag()},
          {"wikicrawl search oak tree", R"(wikicrawl search '"oak tree" -acorn' --lang en --json)"},
          run_search};
}

Command backlinks_command() {
  return {"backlinks",
          "List the pages that link to a page",
          {"page", "URL-or-TITLE"},
          {{"rebuild", "", "Rebuild the index first"}, json_flag(), output_flag()},
          {"wikicrawl backlinks seed"},
          run_backlinks};
}

}  // namespace wikicrawl::cli
