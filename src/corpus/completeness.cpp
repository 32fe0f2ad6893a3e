#include "corpus/completeness.h"

#include <fmt/format.h>

#include "corpus/degraded_pages.h"
#include "corpus/import_gaps.h"
#include "corpus/listing_failure.h"
#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

std::uint64_t skipped_for(const Counters& counters, SkipReason skip) {
  const auto found = std::ranges::find(counters.skipped, skip, &SkipCount::skip);
  return found == counters.skipped.end() ? 0 : found->count;
}

std::string not_read_to_its_end(SourceKind kind) {
  return fmt::format("{} is not read to its end. Run 'wikicrawl --resume'.", source_name(kind));
}

std::string unfinished_listing(const Sources& sources) {
  for (const ChangeFeed* feed : all_of_type<ChangeFeed>(sources)) {
    if (feed->run.state == SourceState::Running) return not_read_to_its_end(SourceKind::Changes);
    if (feed->refresh != RefreshStage::Done)
      return "the last refresh did not finish. Run 'wikicrawl --resume'.";
    if (feed->is_stale)
      return "changes were missed, and the pages are not revalidated yet. Run 'wikicrawl refresh'.";
  }
  for (const PageListing* listing : all_of_type<PageListing>(sources)) {
    if (listing->run.state == SourceState::Running) return not_read_to_its_end(listing->kind);
  }
  const auto has_pieces = [](const TitleFile& file) { return file.pieces_left > 0; };
  return find_source<TitleFile>(sources, has_pieces) != nullptr ? not_read_to_its_end(SourceKind::Titles)
                                                                : "";
}

std::string why_failed(const PageListing& listing, const Status& status) {
  const Wiki* wiki = wiki_at_origin(status.crawl.wikis, listing.origin);
  return describe_failure(listing.kind, listing.run, wiki != nullptr && !wiki->api_path.empty());
}

/// Describes a listing that has broken, or returns an empty string. A listing that never worked, or that the
/// site has closed, leaves the coverage at links-only. One that worked and then broke shows that pages are
/// lacking, unless another has run to its end since.
std::string broken_listing(const Status& status) {
  const Sources& sources = status.counters.sources;
  for (const PageListing* listing : all_of_type<PageListing>(sources)) {
    const ListingRun& run = listing->run;
    const bool has_worked =
        run.pages_found + listing->listed > 0 || listing->announced.value_or(0) > status.pages;
    const auto makes_up_for_it = [&](const PageListing& other) {
      return other.origin == listing->origin && other.is_complete && other.run.number > run.number;
    };
    if (run.failure.empty() || run.is_closed || run.is_refused || !has_worked ||
        listing->subject != listing_subject(status.crawl.settings) ||
        find_source<PageListing>(sources, makes_up_for_it) != nullptr)
      continue;
    return why_failed(*listing, status) + " Run 'wikicrawl refresh' when the site is well again.";
  }
  return "";
}

std::string unknown_namespace(const CrawlRecord& crawl) {
  for (const std::string& name : crawl.settings.scope.namespace_names) {
    const auto has_it = [&](const Wiki& wiki) { return resolve_namespace(wiki, name).has_value(); };
    if (!crawl.wikis.empty() && std::ranges::none_of(crawl.wikis, has_it))
      return fmt::format(
          "the wiki is not known to have a namespace '{}'. Check its spelling, or give its number.", name);
  }
  return "";
}

Strings notes_on_namespaces(const CrawlRecord& crawl) {
  Strings notes;
  if (!crawl.settings.categories.empty()) return notes;
  for (const Wiki& wiki : crawl.wikis) {
    Strings names;
    for (const auto& [name, id] : content_left_out(crawl.settings.scope, wiki))
      names.push_back(fmt::format("{} ({})", id, name));
    if (names.empty()) continue;
    notes.push_back(fmt::format(
        "{} also has content in namespace {}, which is left out. --namespace content includes it.",
        wiki.layout.base.authority(), join(names, ", ")));
  }
  return notes;
}

void add_notes_on_closed_pages(const Status& status, Strings& notes) {
  const Counters& counters = status.counters;
  if (const std::uint64_t delayed = counters.missing_for(MissingReason::IndexDelay)) {
    notes.push_back(fmt::format(
        "DokuWiki's index delay holds back {}, for 5 days after an edit by default. Each refresh asks again. "
        "If the wiki is yours, --include-noindex takes such pages at once.",
        counted(delayed, "page")));
  }
  if (const std::uint64_t closed =
          skipped_for(counters, SkipReason::Forbidden) + counters.missing_for(MissingReason::Forbidden))
    notes.push_back(fmt::format(
        "the wiki denies access to {}.{}", counted(closed, "page"),
        status.crawl.settings.login.has_credentials() ? "" : " A login with --user may open them."));
}

std::string why_incomplete(const Status& status) {
  const Counters& counters = status.counters;
  Strings reasons;
  for (const auto& [reason, count] : counters.missing)
    reasons.push_back(fmt::format("{} {}", with_commas(count), name_of(reason)));
  Strings parts;
  if (status.is_partial() || status.is_unvouched) parts.push_back(status.caveat);
  if (!reasons.empty())
    parts.push_back(
        fmt::format("{} missing ({}).", counted(counters.missing_pages(), "page"), join(reasons, ", ")));
  if (counters.failed_or_missing() > counters.missing_pages())
    parts.push_back(counted(counters.failed, "page") + " given up.");
  if (counters.failed_or_missing() > 0) parts.emplace_back("See 'wikicrawl failures'.");
  if (status.degraded.are_too_many()) parts.push_back(describe(status.degraded));
  return join(parts, " ");
}

std::string why_no_page(const Counters& counters) {
  if (skipped_for(counters, SkipReason::Noindex) + counters.missing_for(MissingReason::IndexDelay) > 0)
    return "no page was stored, as the pages say noindex. If the wiki is yours, --include-noindex takes "
           "them.";
  return "no page was stored. 'wikicrawl explain URL' tells what became of a start URL.";
}

/// Returns why pages that are known to exist are not in the corpus, or an empty string.
std::string known_gap(const Status& status) {
  const Counters& counters = status.counters;
  if (!status.crawl.blocked.empty()) return status.crawl.blocked;
  const auto is_open = [](const ImportedFile& file) { return file.state == SourceState::Running; };
  if (status.writer && counters.queued == 0 &&
      find_source<ImportedFile>(counters.sources, is_open) != nullptr)
    return "an import is running.";
  if (std::string gap = import_gap(counters.sources); !gap.empty()) return gap;
  if (std::string gap = unfinished_dump(counters); !gap.empty()) return gap;
  // Pages that only wait to be revalidated are in the corpus.
  if (counters.queued > counters.rechecks) {
    return fmt::format("{} still queued. {}", counted(counters.queued, "URL"),
                       status.is_running() ? "The crawl is running." : "Run 'wikicrawl --resume'.");
  }
  if (const std::uint64_t deeper = skipped_for(counters, SkipReason::Depth)) {
    return fmt::format("{} beyond --max-depth. Run 'wikicrawl --resume --max-depth none' to fetch the rest.",
                       counted(deeper, "URL"));
  }
  if (const std::uint64_t cut = skipped_for(counters, SkipReason::LongSeries)) {
    return fmt::format(
        "{} would continue a series of numbered pages that seems endless. To go on, name it with --prefer; "
        "to leave it out, with --exclude.",
        counted(cut, "URL"));
  }
  for (std::string gap :
       {unfinished_listing(counters.sources), broken_listing(status), unknown_namespace(status.crawl)}) {
    if (!gap.empty()) return gap;
  }
  const auto can_fetch_texts = [&](const ChangeFeed* feed) { return has_open_api(counters.sources, *feed); };
  if (const auto feeds = all_of_type<ChangeFeed>(counters.sources);
      counters.wanted_texts > 0 && !feeds.empty() && std::ranges::all_of(feeds, can_fetch_texts))
    return counted(counters.wanted_texts, "page") +
           " that templates read still to be fetched. Run 'wikicrawl --resume'.";
  return status.pages == 0 ? why_no_page(counters) : "";
}

/// Returns how many pages the newest source lists that covers all that the crawl wants of this origin.
std::optional<std::uint64_t> listed_pages(const Status& status, const std::string& origin) {
  const Sources& sources = status.counters.sources;
  std::vector<std::pair<std::int64_t, std::uint64_t>> counts;  // Each with its time.
  for (const PageListing* listing : all_of_type<PageListing>(sources)) {
    if (listing->origin == origin && listing->is_complete &&
        listing->subject == listing_subject(status.crawl.settings))
      counts.emplace_back(listing->since, listing->listed);
  }
  if (status.crawl.settings.categories.empty()) {
    for (const TitleFile* file : all_of_type<TitleFile>(sources)) {
      const bool is_of_site = file->origin.empty() ? status.crawl.wikis.size() <= 1 : file->origin == origin;
      if (file->is_complete && is_of_site && listing_subject(status.crawl.settings) == listing_subject({}))
        counts.emplace_back(0, file->listed);
    }
    bool has_whole_file = false;
    std::uint64_t imported = 0;  // A later file can add to a whole one.
    for (const ImportedFile* file : all_of_type<ImportedFile>(sources)) {
      if (file->origin != origin) continue;
      has_whole_file |= file->is_complete() &&
                        (file->subject.empty() || file->subject == listing_subject(status.crawl.settings));
      imported = std::max(imported, file->pages);
    }
    if (has_whole_file) counts.emplace_back(0, imported);
  }
  return counts.empty() ? std::nullopt : std::optional(std::ranges::max(counts).second);
}

std::string why_unlisted(const Status& status, const std::string& origin) {
  Strings failures;
  for (const PageListing* listing : all_of_type<PageListing>(status.counters.sources)) {
    if (listing->origin == origin && !listing->run.failure.empty())
      failures.push_back(why_failed(*listing, status));
  }
  if (!status.crawl.settings.categories.empty())
    return "the category is not listed to its end: " +
           (failures.empty() ? "the site is no MediaWiki." : failures.back());
  if (status.crawl.settings.fetches_wikitext && !failures.empty())
    return failures.front() + " Run 'wikicrawl refresh' when it works again.";
  const auto is_of_origin = [&](const ImportedFile& file) { return file.origin == origin; };
  if (failures.empty() && find_source<ImportedFile>(status.counters.sources, is_of_origin) != nullptr) {
    return "nothing shows that the imported files hold the whole wiki. If they do, run "
           "'wikicrawl import --whole-wiki FILE'. If not, 'wikicrawl refresh' fetches what the site lists "
           "beyond them.";
  }
  if (status.crawl.settings.scope.max_depth != kNoDepthLimit)
    return "with --max-depth only links are followed, so pages that nothing links to may be missing.";
  return "only links were followed, so pages that nothing links to may be missing. " +
         (failures.empty() ? "The site offers no API and no sitemap." : capitalised(failures.front())) +
         " --titles FILE would also find them.";
}

/// Returns whether the store's first pages were imported. A crawl follows every link, but nothing shows what
/// an import has left out.
bool began_with_import(const Sources& sources, const ChangeFeed& feed) {
  for (const Source& source : sources) {
    if (std::get_if<ChangeFeed>(&source) == &feed) break;
    const auto* file = std::get_if<ImportedFile>(&source);
    if (file != nullptr && file->origin == feed.origin) return true;
  }
  return false;
}

Strings ways_of_finding(const Status& status) {
  Strings ways;
  for (const Source& source : status.counters.sources) {
    const auto* listing = std::get_if<PageListing>(&source);
    const auto* titles = std::get_if<TitleFile>(&source);
    const auto* file = std::get_if<ImportedFile>(&source);
    if (listing != nullptr && listing->run.pages_found + listing->listed > 0)
      add_once(ways, source_key(listing->kind));
    if (titles != nullptr && titles->pages_found + titles->listed > 0)
      add_once(ways, source_key(SourceKind::Titles));
    if (file != nullptr && file->pages > 0) add_once(ways, source_key(SourceKind::Dump));
  }
  if (status.crawl.settings.categories.empty()) ways.emplace_back("links");
  return ways;
}

}  // namespace

void judge_completeness(Status& status) {
  const Sources& sources = status.counters.sources;
  status.found_by = ways_of_finding(status);

  const auto feeds = all_of_type<ChangeFeed>(sources);
  std::string unlisted = feeds.empty() ? why_unlisted(status, "") : "";
  for (const ChangeFeed* feed : feeds) {
    std::optional<std::uint64_t> pages = listed_pages(status, feed->origin);
    if (!pages) unlisted = why_unlisted(status, feed->origin);
    status.is_unvouched |= !pages && began_with_import(sources, *feed);
    // Until the API's first run ends, the wiki's statistics are the best figure.
    const PageListing* running = find_source<PageListing>(sources, [&](const PageListing& listing) {
      return listing.origin == feed->origin && listing.kind == SourceKind::Api && !listing.is_complete &&
             listing.run.state == SourceState::Running;
    });
    if (running != nullptr) pages = running->announced;
    if (pages) status.site_pages = status.site_pages.value_or(0) + *pages;
  }

  status.caveat = known_gap(status);
  const bool follows_no_links =
      !status.crawl.settings.categories.empty() ||
      (status.crawl.settings.fetches_wikitext && all_of_type<TitleFile>(sources).empty());
  if (follows_no_links && !unlisted.empty() && status.counters.queued == 0 && status.crawl.blocked.empty())
    status.caveat = unlisted;
  if (!status.caveat.empty()) {
    status.coverage = Coverage::Partial;
  } else {
    status.coverage = unlisted.empty() ? Coverage::Listed : Coverage::LinksOnly;
    status.caveat = unlisted;
  }
  status.why_incomplete = why_incomplete(status);
  status.notes = notes_on_namespaces(status.crawl);
  add_notes_on_closed_pages(status, status.notes);
}

}  // namespace wikicrawl
