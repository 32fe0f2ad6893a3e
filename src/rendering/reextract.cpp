#include "rendering/reextract.h"

#include <fmt/format.h>

#include <set>

#include "extract/version.h"
#include "rendering/claims.h"
#include "rendering/reextractor.h"

namespace wikicrawl {
namespace {

/// "VERSION ID": how far an unfinished run has come.
constexpr std::string_view kPositionKey = "reextract";

void count(const std::vector<StoredPage>& pages, ReextractProgress& progress) {
  for (const StoredPage& page : pages) {
    progress.damaged += page.damage.empty() ? 0 : 1;
    progress.unreadable += page.extracted || page.is_unaffected ? 0 : 1;
    progress.unaffected += page.is_unaffected ? 1 : 0;
    progress.changed += page.has_changed ? 1 : 0;
  }
}

}  // namespace

ReextractProgress reextract(Store& store, const std::function<bool()>& should_stop,
                            const ShowReextractProgress& on_progress) {
  std::vector<UrlId> ids;
  store.snapshot()->scan_all_pages([&](const PageHead& head) {
    if (head.extractor_version <= kExtractorVersion) ids.push_back(head.id);  // A newer program's work stays.
  });
  const std::string version = fmt::format("{} ", kExtractorVersion);
  const std::string position = store.snapshot()->value(kPositionKey);
  auto last_done =
      static_cast<UrlId>(position.starts_with(version) ? parse_integer(after(position, " ")).value_or(0) : 0);
  std::span<const UrlId> rest(std::ranges::upper_bound(ids, last_done), ids.end());
  ReextractProgress progress{ids.size() - rest.size(), ids.size()};
  Reextractor reextractor(store, Reextractor::Work::All, should_stop);
  while (!progress.finished && !should_stop()) {
    const std::vector<StoredPage> pages =
        reextractor.extract(rest.first(std::min(rest.size(), reextractor.batch_size())));
    rest = rest.subspan(pages.size());
    progress.finished = rest.empty();
    if (!pages.empty()) last_done = pages.back().head.id;
    reextractor.commit(pages, [&](CrawlTransaction& txn) {
      txn.store.put_value(kPositionKey, progress.finished ? "" : version + std::to_string(last_done));
      txn.render_inputs.on_rendering();
    });
    count(pages, progress);
    progress.done += pages.size();
    on_progress(progress);
  }
  return progress;
}

std::optional<UrlId> unfinished_reextract(const Snapshot& snapshot) {
  return parse_integer(after(snapshot.value(kPositionKey), " "));
}

ReextractProgress render_pages(Store& store, const std::function<bool()>& should_stop,
                               const ShowReextractProgress& on_progress) {
  ReextractProgress progress{.total = store.snapshot()->counters().rendering.unrendered()};
  progress.finished = progress.total == 0;
  Reextractor reextractor(store, Reextractor::Work::OnlyAffected, should_stop);
  Claims claims;
  while (!progress.finished && !should_stop()) {
    const std::vector<StoredPage> pages = reextractor.extract(claims.ids);
    for (const StoredPage& page : pages) {
      if (!page.damage.empty()) claims.damaged.insert(page.head.id);
    }
    const Claims before = claims;
    reextractor.commit(pages, [&](CrawlTransaction& txn) {
      claims = before;  // The transaction may be run again.
      claims.claim_next(txn, reextractor.batch_size());
    });
    count(pages, progress);
    progress.done = progress.total - std::min(progress.total, claims.left);
    progress.finished = claims.are_all_done();
    on_progress(progress);
  }
  return progress;
}

}  // namespace wikicrawl
