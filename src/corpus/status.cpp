#include "corpus/status.h"

#include <fmt/core.h>

#include "extract/dictionary/edition.h"
#include "extract/version.h"
#include "model/rate_group.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

std::uint64_t skipped_for(const Counters& counters, std::string_view skip) {
  const auto found = std::ranges::find(counters.skipped, skip, &SkipCount::skip);
  return found == counters.skipped.end() ? 0 : found->count;
}

/// Why pages that are known to exist are not in the corpus, or an empty string.
std::string known_gap(const Status& status) {
  if (!status.crawl.blocked.empty()) return status.crawl.blocked;
  const auto lists_the_site = [](const SourceRecord& source) {
    return source.kind == SourceKind::Api && source.is_complete;
  };
  for (const SourceRecord& source : status.counters.sources) {
    if (source.kind != SourceKind::Dump || source.note.empty() ||
        std::ranges::any_of(status.counters.sources, lists_the_site))
      continue;
    return source.note + ". Import a whole copy of it.";
  }
  // Pages that only wait to be revalidated are in the corpus.
  if (status.counters.queued > status.counters.rechecks) {
    return fmt::format("{} still queued. {}", counted(status.counters.queued, "URL"),
                       status.is_running() ? "The crawl is running." : "Run 'wikicrawl --resume'.");
  }
  if (const std::uint64_t deeper = skipped_for(status.counters, skip::kDepth)) {
    return fmt::format("{} beyond --max-depth. Run 'wikicrawl --resume --max-depth none' to fetch the rest.",
                       counted(deeper, "URL"));
  }
  for (const SourceRecord& source : status.counters.sources) {
    if (source.state == SourceRecord::State::Running && source.kind != SourceKind::Dump)
      return fmt::format("{} is not read to its end. Run 'wikicrawl --resume'.", source_name(source.kind));
    if (source.refresh != SourceRecord::Stage::Done)
      return "the last refresh did not finish. Run 'wikicrawl --resume'.";
    if (source.is_stale)
      return "changes were missed, and the pages are not revalidated yet. Run 'wikicrawl refresh'.";
  }
  return status.pages == 0 ? "no page was stored. 'wikicrawl explain URL' tells what became of a start URL."
                           : "";
}

/// The finished listing of an origin that covers what the crawl is after, or null.
const SourceRecord* whole_listing(const Status& status, const std::string& origin) {
  const CrawlSettings& settings = status.crawl.settings;
  const SourceRecord* best = nullptr;
  for (const SourceRecord& source : status.counters.sources) {
    const bool whole_wiki = source.kind == SourceKind::Titles || source.kind == SourceKind::Dump;
    const bool covers =
        whole_wiki ? settings.categories.empty()
                   : source.kind != SourceKind::Changes && source.subject == listing_subject(settings);
    if (!source.is_complete || !covers || (!source.origin.empty() && source.origin != origin)) continue;
    if (best == nullptr || std::pair(source.since, source.listed) > std::pair(best->since, best->listed))
      best = &source;
  }
  return best;
}

std::string why_unlisted(const Status& status, const std::string& origin) {
  Strings failures;
  for (const SourceRecord& source : status.counters.sources) {
    if (source.origin == origin && source.kind != SourceKind::Changes && !source.note.empty())
      failures.push_back(source_failure(source));
  }
  if (!status.crawl.settings.categories.empty()) {
    return "the category is not listed to its end: " +
           (failures.empty() ? "the site is no MediaWiki." : failures.back());
  }
  return "only links were followed, so pages that nothing links to may be missing. " +
         (failures.empty() ? "The site offers no API and no sitemap." : capitalised(failures.front())) +
         " --titles FILE would also find them.";
}

void judge_coverage(Status& status) {
  std::string unlisted;
  bool knows_a_site = false;
  for (const SourceRecord& source : status.counters.sources) {
    if (source.kind != SourceKind::Changes) {
      if (source.found + source.listed > 0) add_once(status.found_by, source_key(source.kind));
      if (source.state == SourceRecord::State::Running && source.kind == SourceKind::Api &&
          !source.is_complete)
        status.site_pages = source.announced;
    } else if (const SourceRecord* listing = whole_listing(status, source.origin)) {
      status.site_pages = status.site_pages.value_or(0) + listing->listed;
    } else {
      unlisted = why_unlisted(status, source.origin);
    }
    knows_a_site |= source.kind == SourceKind::Changes;
  }
  if (!knows_a_site) unlisted = why_unlisted(status, "");
  const bool by_category = !status.crawl.settings.categories.empty();
  if (!by_category) status.found_by.emplace_back("links");

  status.caveat = known_gap(status);
  if (by_category && !unlisted.empty() && status.counters.queued == 0 && status.crawl.blocked.empty())
    status.caveat = unlisted;
  if (!status.caveat.empty()) {
    status.coverage = "partial";
  } else {
    status.coverage = unlisted.empty() ? "listed" : "links-only";
    status.caveat = unlisted;
  }
}

}  // namespace

std::string unknown_edition_note(const Snapshot& snapshot) {
  if (snapshot.counters().dictionary_pages > 0) return "";
  for (const Wiki& wiki : snapshot.crawl().wikis) {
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
  if (const auto now = store.shared_time()) {
    status.workers = snapshot.fleet().workers;
    std::erase_if(status.workers, [&](const WorkerRecord& worker) { return worker.expires <= *now; });
  }
  status.pages = snapshot.page_count();
  status.counters = snapshot.counters();
  status.crawl = snapshot.crawl();
  status.outdated_pages = status.pages;
  status.pages -= status.counters.outside_pages;
  for (std::size_t version = kExtractorVersion; version < status.counters.pages_by_extractor.size();
       ++version) {
    status.outdated_pages -= status.counters.pages_by_extractor[version];
  }
  std::erase_if(status.counters.skipped, [](const SkipCount& skipped) { return skipped.count == 0; });

  status.interval = status.crawl.settings.min_interval;
  for (const std::string& site : status.crawl.sites) {
    const PacerState pacer = snapshot.site(rate_group_of_authority(site)).pacer;
    status.interval = std::max({status.interval, pacer.crawl_delay, pacer.backoff});
  }

  if (status.is_running()) {
    status.state = "running";
  } else if (!status.crawl.blocked.empty()) {
    status.state = "blocked";
  } else {
    const bool refreshing = std::ranges::any_of(status.counters.sources, [](const SourceRecord& source) {
      return source.refresh != SourceRecord::Stage::Done;
    });
    status.state =
        refreshing || status.counters.queued > 0 || status.crawl.start_urls.empty() ? "paused" : "complete";
  }

  judge_coverage(status);
  return status;
}

}  // namespace wikicrawl
