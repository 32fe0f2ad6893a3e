#include "store/status.h"

#include <fmt/core.h>

#include "extract/dictionary/edition.h"
#include "pacing/budget.h"
#include "text/languages.h"

namespace wikicrawl {
namespace {

std::uint64_t skipped_for(const Counters& counters, std::string_view skip) {
  const auto found = std::ranges::find(counters.skipped, skip, &SkipCount::skip);
  return found == counters.skipped.end() ? 0 : found->count;
}

/// Why pages that are known to exist are not in the corpus, or an empty string.
std::string known_gap(const Status& status) {
  if (!status.crawl.blocked.empty()) return status.crawl.blocked;
  if (status.counters.queued > 0) {
    return fmt::format("{} still queued. {}", counted(status.counters.queued, "URL"),
                       status.writer ? "The crawl is running." : "Run 'wikicrawl --resume'.");
  }
  if (const std::uint64_t deeper = skipped_for(status.counters, skip::kDepth)) {
    return fmt::format("{} beyond --max-depth. Run 'wikicrawl --resume --max-depth none' to fetch the rest.",
                       counted(deeper, "URL"));
  }
  return status.pages == 0 ? "no page was stored. 'wikicrawl explain URL' tells what became of a start URL."
                           : "";
}

}  // namespace

std::string unknown_edition_note(const Snapshot& snapshot) {
  if (snapshot.counters().dictionary_pages > 0) return "";
  for (const WikiProfile& wiki : snapshot.crawl().wikis.profiles) {
    if (!wiki.is_wiktionary || Edition::of_language(wiki.language) != nullptr) continue;
    Strings known;
    for (const Edition& edition : Edition::all()) known.push_back(edition.code());
    return fmt::format(
        "the {} edition of Wiktionary is unknown, so its entries cannot be read (known: {}). "
        "Use --from titles for its headwords, in all their languages.",
        english_language_name(wiki.language), join(known, ", "));
  }
  return "";
}

Status read_status(const Store& store, const Snapshot& snapshot) {
  Status status;
  status.writer = store.writer();
  status.pages = snapshot.page_count();
  status.counters = snapshot.counters();
  status.crawl = snapshot.crawl();
  status.outdated_pages = status.pages;
  for (std::size_t version = kExtractorVersion; version < status.counters.pages_by_extractor.size();
       ++version) {
    status.outdated_pages -= status.counters.pages_by_extractor[version];
  }
  std::erase_if(status.counters.skipped, [](const SkipCount& skipped) { return skipped.count == 0; });

  status.interval = status.crawl.settings.min_interval;
  for (const std::string& site : status.crawl.sites) {
    const PacerState pacer = snapshot.site(budget_of_site(site)).pacer;
    status.interval = std::max({status.interval, pacer.crawl_delay, pacer.backoff});
  }

  if (status.writer) {
    status.state = "running";
  } else if (!status.crawl.blocked.empty()) {
    status.state = "blocked";
  } else {
    status.state = status.counters.queued > 0 || status.crawl.start_urls.empty() ? "paused" : "complete";
  }

  status.caveat = known_gap(status);
  status.coverage = status.caveat.empty() ? "links-only" : "partial";
  if (status.caveat.empty())
    status.caveat = "only links were followed, so pages that nothing links to may be missing.";
  return status;
}

}  // namespace wikicrawl
