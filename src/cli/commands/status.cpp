#include <fmt/format.h>

#include "base/files.h"
#include "cli/commands/commands.h"
#include "cli/corpus_reader.h"
#include "corpus/store_filters.h"
#include "exporting/records.h"

namespace wikicrawl::cli {
namespace {

void write_summary(const Status& status, Output& output) {
  const auto row = [&](std::string_view name, const std::string& value) {
    output.write_line(printable(fmt::format("{:12}{}", name, value)));
  };
  const Counters& counters = status.counters;
  Strings skipped;
  for (const auto& [skip, count] : counters.skipped)
    skipped.push_back(with_commas(count) + " " + std::string(name_of(skip)));

  const Strings& starts = status.crawl.start_urls;
  row("Corpus", status.verdict());
  row("Start",
      starts.size() > 5 ? fmt::format("{} and {} more", starts[0], starts.size() - 1) : join(starts, " "));
  row("State", status.writer ? fmt::format("{} (process {})", name_of(status.state), *status.writer)
                             : name_of(status.state));
  for (const WorkerRecord& worker : status.workers) {
    const std::string& waiting = worker.activity.waiting;
    row("Worker", fmt::format("{}: {}{}", worker.name, counted(worker.groups.size(), "site"),
                              waiting.empty() ? "" : "; " + waiting));
  }
  if (status.wait > Seconds(0))
    row("Waiting", "the site asked for a pause; " + format_duration(status.wait) + " left");
  row("Coverage",
      status.caveat.empty() ? name_of(status.coverage) : name_of(status.coverage) + ": " + status.caveat);
  row("Pages", with_commas(status.pages) + (status.site_pages >= status.pages
                                                ? " stored of " + with_commas(*status.site_pages) + " listed"
                                                : ""));
  if (counters.outside_pages > 0) row("Outside", counted(counters.outside_pages, "page") + " of other sites");
  if (const std::string filters = describe(filters_of(status.crawl.settings)); !filters.empty())
    row("Filters", filters);
  row("Found by", join(status.found_by, ", "));
  const std::string time_left = format_duration(status.time_left());
  row("Queued", with_commas(counters.queued) + (counters.queued > 0 ? " (at least " + time_left + ")" : ""));
  row("Given up", with_commas(counters.failed) + (counters.failed > 0 ? " (see 'wikicrawl failures')" : ""));
  row("Missing", with_commas(counters.missing_pages()));
  row("Degraded", with_commas(status.degraded.count()));
  row("Gone", with_commas(counters.gone));
  row("Redirects", with_commas(counters.redirects));
  row("Skipped", skipped.empty() ? "0" : join(skipped, ", "));
  row("Requests", fmt::format("{} ({} rate-limited)", with_commas(counters.requests),
                              with_commas(counters.rate_limited)));
  row("Interval", format_duration(status.interval));
  if (counters.behind > 0) row("Behind", with_commas(counters.behind));
  if (counters.held > 0)
    row("Held back", counted(counters.held, "page") + " with a change that is newer than --min-edit-age");
  if (counters.stale_pages > 0)
    row("Stale", counted(counters.stale_pages, "page") + " to be fetched again, as a template has changed");
  if (counters.rendering.errors > 0)
    row("Rendering", counted(counters.rendering.errors, "call") + " failed (see 'wikicrawl quality')");
  if (const std::uint64_t pages = counters.rendering.lacking_shared_data)
    row("Wikidata", counted(pages, "page") + " without what only Wikidata or Commons could answer");
  for (const std::string& note : status.notes) row("Note", note);
  if (status.outdated_pages > 0) {
    row("Outdated",
        counted(status.outdated_pages, "page") + " from an older extractor: run 'wikicrawl reextract'");
  }
}

int run_status(const Arguments& arguments) {
  const CorpusReader corpus(arguments);
  Output output(output_path(arguments));
  if (arguments.flag("json")) {
    output.write_line(status_json(to_public(corpus.status)).compact());
  } else {
    write_summary(corpus.status, output);
  }
  output.finish();
  return kExitDone;
}

}  // namespace

Command status_command() {
  return {"status",
          "Show how far the crawl has come, and how complete the corpus is",
          {},
          {json_option(), output_option()},
          {"wikicrawl status", "wikicrawl status --json --store wiktionary.store"},
          run_status};
}

}  // namespace wikicrawl::cli
