#include "base/clock.h"
#include "cli/commands/commands.h"
#include "options/shared_options.h"
#include "wikicrawl/corpus.h"
#include "wikicrawl/json.h"

namespace wikicrawl::cli {
namespace {

void write_summary(const CorpusStatus& status, Output& output) {
  const auto row = [&](std::string_view name, const std::string& value) {
    output.write_line(printable(fmt::format("{:12}{}", name, value)));
  };
  Strings skipped;
  for (const auto& [skip, count] : status.skipped) skipped.push_back(with_commas(count) + " " + skip);

  const Strings& starts = status.start_urls;
  row("Corpus", status.verdict);
  row("Start",
      starts.size() > 5 ? fmt::format("{} and {} more", starts[0], starts.size() - 1) : join(starts, " "));
  row("State", status.pid ? fmt::format("{} (process {})", status.state, *status.pid) : status.state);
  for (const WorkerStatus& worker : status.workers) {
    const std::string& waiting = worker.waiting;
    row("Worker", fmt::format("{}: {}{}", worker.name, counted(worker.sites, "site"),
                              waiting.empty() ? "" : "; " + waiting));
  }
  if (status.wait_s > 0)
    row("Waiting", "the site asked for a pause; " + format_duration(Seconds(status.wait_s)) + " left");
  row("Coverage", status.caveat.empty() ? status.coverage : status.coverage + ": " + status.caveat);
  row("Pages", with_commas(status.pages) + (status.site_pages >= status.pages
                                                ? " stored of " + with_commas(*status.site_pages) + " listed"
                                                : ""));
  if (status.outside_pages > 0) row("Outside", counted(status.outside_pages, "page") + " of other sites");
  if (const std::string filters = describe(status.filters); !filters.empty()) row("Filters", filters);
  row("Found by", join(status.found_by, ", "));
  const std::string time_left =
      format_duration(Seconds(status.wait_s + (status.interval_s * static_cast<double>(status.queued))));
  row("Queued", with_commas(status.queued) + (status.queued > 0 ? " (at least " + time_left + ")" : ""));
  row("Given up", with_commas(status.given_up) + (status.given_up > 0 ? " (see 'wikicrawl failures')" : ""));
  row("Missing", with_commas(status.missing));
  row("Degraded", with_commas(status.degraded_pages));
  row("Gone", with_commas(status.gone));
  row("Redirects", with_commas(status.redirects));
  row("Skipped", skipped.empty() ? "0" : join(skipped, ", "));
  row("Requests",
      fmt::format("{} ({} rate-limited)", with_commas(status.requests), with_commas(status.rate_limited)));
  row("Interval", format_duration(Seconds(status.interval_s)));
  if (status.behind > 0) row("Behind", with_commas(status.behind));
  if (status.held_pages > 0)
    row("Held back", counted(status.held_pages, "page") + " with a change that is newer than --min-edit-age");
  if (status.stale_pages > 0)
    row("Stale", counted(status.stale_pages, "page") + " to be fetched again, as a template has changed");
  if (status.render_errors > 0)
    row("Rendering", counted(status.render_errors, "call") + " failed (see 'wikicrawl quality')");
  if (const std::uint64_t pages = status.pages_needing_wikidata)
    row("Wikidata", counted(pages, "page") + " without what only Wikidata or Commons could answer");
  for (const std::string& note : status.notes) row("Note", note);
  if (status.outdated_pages > 0) {
    row("Outdated",
        counted(status.outdated_pages, "page") + " from an older extractor: run 'wikicrawl reextract'");
  }
}

int run_status(const Arguments& arguments) {
  const OutputOptions options = read_options(verdict_options(), arguments);
  const CorpusStatus status = Corpus(store_location(arguments)).status(options.max_degraded_percent);
  print(arguments, [&](Output& output) {
    arguments.flag("json") ? output.write_line(to_json(status)) : write_summary(status, output);
  });
  return kExitDone;
}

}  // namespace

Command status_command() {
  return {"status",
          "Show how far the crawl has come, and how complete the corpus is",
          {},
          Flags{json_flag(), output_flag()} + flags_of(verdict_options()),
          {"wikicrawl status", "wikicrawl status --json --store wiktionary.store"},
          run_status};
}

}  // namespace wikicrawl::cli
