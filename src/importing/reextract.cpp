#include "importing/reextract.h"

#include "base/error.h"
#include "base/log.h"
#include "base/parallel.h"
#include "engines/wikis.h"
#include "extract/version.h"
#include "frontier/crawl_transaction.h"
#include "ingest/page_pipeline.h"
#include "ingest/stored_original.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kPagesInACommit = 128;
/// "VERSION ID": how far an unfinished run has come.
constexpr std::string_view kPositionKey = "reextract";

/// One stored page on its way through the pipeline.
struct StoredPage {
  PageHead head;
  std::string original;
  std::string damage;  ///< Why its original cannot be read, or empty.
  std::optional<Fetched> extracted;
  bool has_changed = false;
};

/// Returns the message of the Error that `action` throws, or an empty string.
std::string damage_from(const std::function<void()>& action) {
  try {
    action();
    return "";
  } catch (const Error& error) {
    return std::string(before(error.what(), ". "));
  }
}

void extract_again(StoredPage& stored, const PagePipeline& pipeline, const Wikis& wikis) {
  const PageHead& old = stored.head;
  Original original = unpack_original(stored.original);
  if (original.is_lost()) return;
  Ingested ingested = process_original(std::move(original), old, pipeline, wikis);
  auto* fetched = std::get_if<Fetched>(&ingested.result);
  if (fetched != nullptr && fetched->page() != nullptr) {
    stored.extracted = std::move(*fetched);
    return;
  }
  const auto* unusable = std::get_if<Unusable>(&ingested.result);
  log::warn("{} keeps its old extraction: {}", old.url,
            unusable != nullptr ? unusable->reason : "it no longer counts as an article");
}

/// A stored part that is damaged differs too, and so is repaired.
bool differs(const Snapshot& store, PageHead old, const PackedPage& page) {
  old.extractor_version = page.head.extractor_version;
  bool is_same = encode(old) == encode(page.head);
  const auto compare = [&](PagePart part, const std::string& bytes) {
    is_same = is_same && decompress_record(store.page_part(old.id, part)) == decompress_record(bytes);
  };
  const std::string damage = damage_from([&] {
    compare(PagePart::Text, page.text);
    if (page.head.entry_count > 0) compare(PagePart::Entries, page.entries);
  });
  return !is_same || !damage.empty();
}

std::vector<StoredPage> extract_batch(const Snapshot& store, std::span<const UrlId> ids,
                                      const PagePipeline& pipeline, const Wikis& wikis) {
  std::vector<StoredPage> pages;
  for (const UrlId id : ids) {
    StoredPage& page = pages.emplace_back(StoredPage{store.page_of(id).value()});
    page.damage = damage_from([&] { page.original = store.page_part(id, PagePart::Original); });
  }
  in_parallel(pages.size(), [&](std::size_t i) {
    if (pages[i].damage.empty())
      pages[i].damage = damage_from([&] { extract_again(pages[i], pipeline, wikis); });
  });
  for (StoredPage& page : pages)
    page.has_changed = page.extracted && differs(store, page.head, *page.extracted->page());
  return pages;
}

/// An unchanged page is not added to the list of changes, so no index has to read it again.
void write_page(CrawlTransaction& txn, const StoredPage& page) {
  if (!page.extracted) return;
  const UrlRecord record = txn.store.url(page.head.id);
  if (page.has_changed) {
    txn.pages.put(record, *page.extracted->page());
  } else if (page.head.extractor_version != kExtractorVersion) {
    txn.pages.set_extractor_version(page.head, kExtractorVersion);
  }
  txn.links.put(record, page.extracted->links);
}

}  // namespace

ReextractProgress reextract(Store& store, const std::atomic<bool>& stop,
                            const std::function<void(const ReextractProgress&)>& on_progress) {
  const CrawlRecord crawl = store.snapshot()->crawl();
  const Scope scope(crawl.settings.scope);
  const FrontierRules rules{
      [&](const Url& url, Depth depth) { return scope.decide(url, depth, crawl.sites, crawl.wikis); }};

  // A page that is in the corpus stays in it, whatever the filters have since become.
  CrawlSettings settings = crawl.settings;
  settings.only_lang.clear();
  std::vector<UrlId> ids;
  store.snapshot()->scan_all_pages([&](const PageHead& head) {
    if (head.extractor_version <= kExtractorVersion) ids.push_back(head.id);  // A newer program's work stays.
    if (!has(settings.scope.namespaces, head.namespace_id))
      settings.scope.namespaces.push_back(head.namespace_id);
  });
  const PagePipeline pipeline(settings);

  const std::string version = fmt::format("{} ", kExtractorVersion);
  const std::string position = store.snapshot()->value(kPositionKey);
  const auto last_done = position.starts_with(version) ? parse_integer(after(position, " ")).value_or(0) : 0;
  std::span<const UrlId> rest(std::ranges::upper_bound(ids, static_cast<UrlId>(last_done)), ids.end());
  ReextractProgress progress{ids.size() - rest.size(), ids.size()};
  while (!progress.finished && !stop) {
    const std::span<const UrlId> batch = rest.first(std::min(rest.size(), kPagesInACommit));
    const std::vector<StoredPage> pages = extract_batch(*store.snapshot(), batch, pipeline, crawl.wikis);
    rest = rest.subspan(batch.size());
    progress.finished = rest.empty();
    store.write([&](Transaction& transaction) {
      CrawlTransaction txn(transaction, rules);
      for (const StoredPage& page : pages) write_page(txn, page);
      txn.save();
      transaction.put_value(kPositionKey, progress.finished ? "" : version + std::to_string(batch.back()));
    });
    for (const StoredPage& page : pages) {
      if (!page.damage.empty())
        log::warn("{} keeps its old extraction, as its original is damaged: {}", page.head.url, page.damage);
      progress.damaged += page.damage.empty() ? 0 : 1;
      progress.unreadable += page.extracted ? 0 : 1;
      progress.changed += page.has_changed ? 1 : 0;
    }
    progress.done += batch.size();
    on_progress(progress);
  }
  return progress;
}

}  // namespace wikicrawl
