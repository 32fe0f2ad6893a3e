#include "importing/reextractor.h"

#include "base/error.h"
#include "base/log.h"
#include "base/parallel.h"
#include "extract/version.h"
#include "ingest/stored_original.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

/// A page that is in the corpus stays in it, whatever the filters have since become.
CrawlSettings without_language_filter(CrawlSettings settings) {
  settings.only_lang.clear();
  return settings;
}

/// Returns the message of the Error that `action` throws, or an empty string.
std::string damage_from(const std::function<void()>& action) {
  try {
    action();
    return "";
  } catch (const StoreUnavailable&) {
    throw;
  } catch (const Error& error) {
    return std::string(before(error.what(), ". "));
  }
}

/// A stored part that is damaged differs too, and so is repaired.
bool differs(const Snapshot& store, PageHead old, const PackedPage& page) {
  old.extractor_version = page.head.extractor_version;
  old.rendering = page.head.rendering;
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

/// An unchanged page is not added to the list of changes, so no index has to read it again.
void write_page(CrawlTransaction& txn, const StoredPage& page) {
  const std::optional<PageHead> stored = txn.store.page_of(page.head.id);
  if (!page.damage.empty() || !stored || encode(*stored) != encode(page.head))
    return;  // Or another worker has written it.
  if (!page.extracted) {
    // It is over a limit with its templates, and keeps what it had without them.
    const Rendering& old = page.head.rendering;
    const Rendering failed{txn.counters.rendering.generation(), RenderInputs::Anything,
                           std::max(old.errors, 1U), old.has_problems};
    if (page.head.source == Provenance::Dump)
      txn.pages.note_extraction(page.head, page.head.extractor_version, failed);
    return;
  }
  const UrlRecord record = txn.store.url(page.head.id);
  const PackedPage& packed = *page.extracted->page();
  if (page.has_changed) {
    txn.pages.put(record, packed);
  } else {
    txn.pages.note_extraction(page.head, kExtractorVersion, packed.head.rendering);
  }
  txn.links.put(record, page.extracted->links);
}

}  // namespace

Reextractor::Reextractor(Store& store)
    : store_(store),
      crawl_(store.snapshot()->crawl()),
      scope_(crawl_.settings.scope),
      render_source_([this](const Wiki& wiki) { return render_source_in(shared_, wiki); }),
      pipeline_(without_language_filter(crawl_.settings), &render_source_) {}

std::size_t Reextractor::batch_size() { return 64 * std::size_t{core_count()}; }

std::vector<StoredPage> Reextractor::extract(std::span<const UrlId> ids, const std::atomic<bool>& stop) {
  shared_.snapshot = store_.snapshot();
  const Snapshot& store = *shared_.snapshot;
  store.prefetch_records(ids, true);
  std::vector<StoredPage> pages;
  for (const UrlId id : ids) {
    if (std::optional<PageHead> head = store.page_of(id)) pages.push_back({std::move(*head)});
  }
  std::atomic<std::size_t> begun = 0;
  try {
    in_parallel(
        pages.size(),
        [&](std::size_t /*turn*/) {
          if (!stop) extract_one(pages[begun++]);
        },
        core_count());
  } catch (const StoreFailure& failure) {
    std::rethrow_exception(failure.cause);
  }
  pages.resize(begun);
  const std::uint64_t generation = store.counters().rendering.generation();
  for (StoredPage& page : pages) {
    if (!page.extracted) continue;
    auto& packed = std::get<PackedPage>(page.extracted->content);
    if (packed.head.source == Provenance::Dump) packed.head.rendering.generation = generation;
    page.has_changed = differs(store, page.head, packed);
  }
  shared_.snapshot.reset();
  return pages;
}

void Reextractor::extract_one(StoredPage& page) {
  page.damage = damage_from([&] {
    std::unique_lock lock(shared_.mutex);
    const std::string packed = shared_.snapshot->page_part(page.head.id, PagePart::Original);
    lock.unlock();
    Original original = unpack_original(packed);
    if (original.is_lost()) return;
    Ingested ingested = process_original(std::move(original), page.head, pipeline_, crawl_.wikis);
    if (auto* fetched = std::get_if<Fetched>(&ingested.result);
        fetched != nullptr && fetched->page() != nullptr) {
      page.extracted = std::move(*fetched);
      return;
    }
    const auto* unusable = std::get_if<Unusable>(&ingested.result);
    log::warn("{} keeps its old extraction: {}", page.head.url,
              unusable != nullptr ? unusable->reason : "it no longer counts as an article");
  });
  if (!page.damage.empty())
    log::warn("{} keeps its old extraction, as its original is damaged: {}", page.head.url, page.damage);
}

void Reextractor::commit(const std::vector<StoredPage>& pages,
                         const std::function<void(CrawlTransaction&)>& also) {
  const FrontierRules rules{
      [&](const Url& url, Depth depth) { return scope_.decide(url, depth, crawl_.sites, crawl_.wikis); }};
  std::vector<UrlId> ids;
  for (const StoredPage& page : pages) ids.push_back(page.head.id);
  store_.write([&](Transaction& transaction) {
    CrawlTransaction txn(transaction, rules);
    transaction.prefetch_records(ids, true);
    for (const StoredPage& page : pages) write_page(txn, page);
    also(txn);
    txn.save();
  });
}

}  // namespace wikicrawl
