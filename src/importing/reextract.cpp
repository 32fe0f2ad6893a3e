#include "importing/reextract.h"

#include <fmt/core.h>

#include <span>

#include "base/log.h"
#include "base/parallel.h"
#include "engines/wikis.h"
#include "extract/version.h"
#include "frontier/crawl_transaction.h"
#include "ingest/page_pipeline.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kPagesInACommit = 128;
/// "VERSION ID": how far an unfinished run has come.
constexpr std::string_view kPlaceKey = "reextract";

struct Task {
  PageHead head;
  std::string original;
  std::optional<Fetched> outcome;
};

void redo(Task& task, const PagePipeline& pipeline, const Wikis& wikis) {
  Original original = unpack_original(task.original);
  const PageHead& old = task.head;
  const auto match =
      is_wikitext(original.response) ? find_wiki(wikis, require_url(original.url)) : std::nullopt;
  Ingested ingested = pipeline.process({.url = original.url,
                                        .response = std::move(original.response),
                                        .source = old.source,
                                        .fetched_at = old.fetched_at,
                                        .revision = old.revision.value_or(0),
                                        .wiki = match ? match->wiki : nullptr,
                                        .title = old.title});
  auto* fetched = std::get_if<Fetched>(&ingested.result);
  auto* page = fetched != nullptr ? std::get_if<PackedPage>(&fetched->content) : nullptr;
  if (page == nullptr) return log::warn("{} keeps its old extraction, as it no longer gives a page", old.url);
  page->head.id = old.id;
  page->head.url = old.url;
  page->head.validators = old.validators;
  page->original.clear();
  task.outcome = std::move(*fetched);
}

bool differs(const Task& task, const Snapshot& snapshot) {
  const PackedPage& page = *task.outcome->page();
  return page.head.title != task.head.title || page.head.entry_count != task.head.entry_count ||
         page.text != snapshot.page_part(task.head.id, PagePart::Text) ||
         (page.head.entry_count > 0 && page.entries != snapshot.page_part(task.head.id, PagePart::Entries));
}

/// Reads the pages with these ids again.
std::vector<Fetched> redo_all(const Snapshot& snapshot, std::span<const UrlId> ids,
                              const CrawlSettings& settings, ReextractProgress& progress) {
  std::vector<Task> tasks;
  for (const UrlId id : ids) {
    if (auto head = snapshot.page_of(id))
      tasks.push_back({std::move(*head), snapshot.page_part(id, PagePart::Original)});
  }
  const Wikis wikis = snapshot.crawl().wikis;
  in_parallel(tasks.size(), [&](std::size_t i) { redo(tasks[i], PagePipeline(settings), wikis); });
  std::vector<Fetched> outcomes;
  for (Task& task : tasks) {
    if (!task.outcome) {
      ++progress.unreadable;
      continue;
    }
    if (differs(task, snapshot)) ++progress.changed;
    outcomes.push_back(std::move(*task.outcome));
  }
  progress.done += ids.size();
  return outcomes;
}

}  // namespace

ReextractProgress reextract(Store& store, const std::atomic<bool>& stop,
                            const std::function<void(const ReextractProgress&)>& on_progress) {
  const CrawlRecord crawl = store.snapshot()->crawl();
  const Scope scope(crawl.settings.scope);
  const FrontierRules rules{
      [&](const Url& url, Depth depth) { return scope.decide(url, depth, crawl.sites, crawl.wikis); }};
  // A page that is in the corpus stays in it, whatever the scope has since become.
  CrawlSettings settings = crawl.settings;
  settings.only_lang.clear();

  std::vector<UrlId> ids;
  store.snapshot()->scan_all_pages([&](const PageHead& head) {
    ids.push_back(head.id);
    if (!has(settings.scope.namespaces, head.namespace_id))
      settings.scope.namespaces.push_back(head.namespace_id);
  });

  const std::string version = fmt::format("{} ", kExtractorVersion);
  const std::string place = store.snapshot()->value(kPlaceKey);
  const auto last_done = place.starts_with(version) ? parse_integer(after(place, " ")).value_or(0) : 0;

  std::span<const UrlId> rest(std::ranges::upper_bound(ids, static_cast<UrlId>(last_done)), ids.end());
  ReextractProgress progress{ids.size() - rest.size(), ids.size()};
  while (!progress.finished && !stop) {
    const std::span<const UrlId> batch = rest.first(std::min(rest.size(), kPagesInACommit));
    const std::vector<Fetched> outcomes = redo_all(*store.snapshot(), batch, settings, progress);
    rest = rest.subspan(batch.size());
    progress.finished = rest.empty();
    store.write([&](Transaction& transaction) {
      CrawlTransaction txn(transaction, rules);
      for (const Fetched& outcome : outcomes) {
        const UrlRecord record = transaction.url(outcome.page()->head.id);
        txn.pages.put(record, *outcome.page());
        txn.links.put(record, outcome.links);
      }
      txn.save();
      transaction.put_value(kPlaceKey, progress.finished ? "" : version + std::to_string(batch.back()));
    });
    on_progress(progress);
  }
  return progress;
}

}  // namespace wikicrawl
