#include "base/files.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/corpus_reader.h"
#include "cli/progress.h"
#include "exporting/records.h"
#include "search/backlinks.h"
#include "search/text_search.h"

namespace wikicrawl::cli {
namespace {

Option rebuild_option() { return {"rebuild", "", "Rebuild the index first"}; }

/// Call it before taking the reader's snapshot, so that the snapshot has every indexed page.
void update_index(const Arguments& arguments, const DerivedIndex::Kind& kind) {
  const auto store = open_store(store_location(arguments), Access::Read);
  ProgressDisplay display;
  DerivedIndex(*store, kind).update(arguments.flag("rebuild"), [&](std::uint64_t left) {
    display.show(fmt::format("indexing: {} left", counted(left, "page")));
    return true;
  });
}

int run_search(const Arguments& arguments) {
  SearchQuery query{join(arguments.texts("query").value_or(Strings{}), " "),
                    arguments.text("lang").value_or("")};
  query.limit = arguments.count("limit").value_or(query.limit);
  query.offset = arguments.count("offset").value_or(0);
  query.check();
  update_index(arguments, kTextIndex);
  const CorpusReader corpus(arguments);
  const SearchResult result = search(DerivedIndex(*corpus.store, kTextIndex), *corpus.snapshot, query);
  Output output(output_path(arguments));
  if (arguments.flag("json")) {
    output.write_line(search_json(result).compact());
  } else {
    for (const SearchHit& hit : result.hits)
      output.write_line(
          fmt::format("{}\n  {}\n  {}\n", hit.title, hit.url, printable(join(hit.snippet, ""))));
  }
  output.finish();
  const std::uint64_t shown = query.offset + result.hits.size();
  log::info("{}{}.{}", result.total_is_exact ? "" : "about ", counted(result.total, "result"),
            shown < result.total && query.limit > 0 ? fmt::format(" The next ones are at --offset {}.", shown)
                                                    : "");
  corpus.warn_if_incomplete();
  return kExitDone;
}

int run_backlinks(const Arguments& arguments) {
  const auto typed = arguments.text("page");
  if (!typed) fail_usage("backlinks needs a page", "Run 'wikicrawl backlinks URL-or-TITLE'.");
  update_index(arguments, kLinkIndex);
  const CorpusReader corpus(arguments);
  const BacklinkNodes found = find_backlinks(DerivedIndex(*corpus.store, kLinkIndex), *corpus.snapshot,
                                             LinkGraph(*corpus.snapshot).find(*typed));
  Output output(output_path(arguments));
  if (arguments.flag("json")) {
    output.write_line(linked_pages_json(to_public(found.pages)).compact());
  } else {
    for (const GraphNode& page : found.pages) output.write_line(page.url);
  }
  output.finish();
  log::info("linked from {}.", counted(found.pages.size(), "page"));
  corpus.warn_if_incomplete();
  return kExitDone;
}

}  // namespace

Command search_command() {
  return {"search",
          "Search the titles, descriptions and texts",
          {"query", "QUERY", "", true},
          {{"limit", "N", "How many results to show (default: 10)"},
           {"offset", "N", "How many results to skip"},
           {"lang", "L", "Only pages written in this language or, on a dictionary, with an entry for it"},
           rebuild_option(),
           json_option(),
           output_option()},
          {"wikicrawl search oak tree", R"(wikicrawl search '"oak tree" -acorn' --lang en --json)"},
          run_search};
}

Command backlinks_command() {
  return {"backlinks",
          "List the pages that link to a page",
          {"page", "URL-or-TITLE", ""},
          {rebuild_option(), json_option(), output_option()},
          {"wikicrawl backlinks seed"},
          run_backlinks};
}

}  // namespace wikicrawl::cli
