#include "crawl/reextract.h"

#include <fmt/core.h>

#include <span>

#include "base/log.h"
#include "base/parallel.h"
#include "crawl/answer.h"
#include "engines/wikis.h"
#include "extract/version.h"
#include "extract/wikitext/reader.h"
#include "ingest/admission.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kPagesInACommit = 128;
/// "VERSION ID": how far an unfinished run has come.
constexpr std::string_view kPlaceKey = "reextract";

struct Task {
  PageHead head;
  std::string original;
  std::optional<Outcome> outcome;
};

void redo(Task& task, const CrawlSettings& settings, const Wikis& wikis) {
  Original original = unpack_original(task.original);
  PageRequest request{require_url(original.url), false, false, task.head.fetched_at.value_or(0)};
  request.follows_links = task.head.source != Provenance::Enterprise;
  Answer answer;
  if (const auto match = find_wiki(wikis, request.url);
      match && original.response.header("content-type") == kWikitextType) {
    answer.outcome = admit_wikitext(original.response.body, task.head.title, *match->wiki, settings);
  } else {
    answer = read_answer(request, std::move(original.response), settings);
  }

  if (!answer.outcome.page) {
    log::warn("{} keeps its old extraction: {}", task.head.url, answer.outcome.reason);
    return;
  }
  PageHead& head = answer.outcome.page->head;
  head.url = task.head.url;
  head.source = task.head.source;
  if (!head.revision) head.revision = task.head.revision;
  head.validators = task.head.validators;
  head.fetched_at = task.head.fetched_at;
  answer.outcome.page->original.clear();
  answer.outcome.id = task.head.id;
  task.outcome = std::move(answer.outcome);
}

bool differs(const Task& task, const Snapshot& snapshot) {
  const PackedPage& page = task.outcome->page.value();
  return page.head.title != task.head.title || page.head.entry_count != task.head.entry_count ||
         page.text != snapshot.page_part(task.head.id, PagePart::Text) ||
         (page.head.entry_count > 0 && page.entries != snapshot.page_part(task.head.id, PagePart::Entries));
}

/// Reads the pages with these ids again.
std::vector<Outcome> redo_all(const Snapshot& snapshot, std::span<const UrlId> ids,
                              const CrawlSettings& settings, ReextractProgress& progress) {
  std::vector<Task> tasks;
  for (const UrlId id : ids) {
    if (auto head = snapshot.page_of(id))
      tasks.push_back({std::move(*head), snapshot.page_part(id, PagePart::Original)});
  }
  const Wikis wikis = snapshot.crawl().wikis;
  in_parallel(tasks.size(), [&](std::size_t i) { redo(tasks[i], settings, wikis); });
  std::vector<Outcome> outcomes;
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
  const LedgerRules rules{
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
    const std::vector<Outcome> outcomes = redo_all(*store.snapshot(), batch, settings, progress);
    rest = rest.subspan(batch.size());
    progress.finished = rest.empty();
    store.write([&](Transaction& transaction) {
      Ledger ledger(transaction, rules);
      for (const Outcome& outcome : outcomes) ledger.revise(outcome);
      ledger.save();
      transaction.put_value(kPlaceKey, progress.finished ? "" : version + std::to_string(batch.back()));
    });
    on_progress(progress);
  }
  return progress;
}

}  // namespace wikicrawl
