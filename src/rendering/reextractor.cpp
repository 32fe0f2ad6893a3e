#include "rendering/reextractor.h"

#include "base/error.h"
#include "base/log.h"
#include "base/parallel.h"
#include "engines/wikis.h"
#include "extract/version.h"
#include "frontier/text_requests.h"
#include "ingest/stored_original.h"
#include "rendering/workers/worker_renderer.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

std::size_t least_batch_size() { return 64 * std::size_t{core_count()}; }

/// Returns the cause of the Error that `action` throws, or an empty string.
std::string damage_from(const std::function<void()>& action) {
  try {
    action();
    return "";
  } catch (const StoreUnavailable&) {
    throw;
  } catch (const Error& error) {
    return error.cause();
  }
}

/// Returns whether the new page differs from the stored one. A damaged part differs too, and so is repaired.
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

/// Writes the new extraction. An unchanged page is not added to the list of changes, so no index reads it
/// again.
void write_page(CrawlTransaction& txn, const StoredPage& page) {
  const std::optional<PageHead> stored = txn.store.page_of(page.head.id);
  if (!page.damage.empty() || !stored || encode(*stored) != encode(page.head))
    return;  // Or another worker has written it.
  if (!page.extracted) {
    Rendering rendering = page.head.rendering;
    rendering.generation = page.generation;
    // Otherwise it is over a limit with its templates, and keeps what it had.
    if (!page.is_unaffected)
      rendering = {page.generation, RenderInputs::Anything, std::max(rendering.errors, 1U),
                   rendering.has_problems, true};
    if (is_from_wikitext(page.head.source))
      txn.pages.note_extraction(page.head, page.head.extractor_version, rendering);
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
  for (const std::string& url : page.extracted->wanted_texts) want_text(txn, url);
}

}  // namespace

Reextractor::Reextractor(Store& store, Work work, std::function<bool()> is_stopped)
    : store_(store),
      crawl_(store.snapshot()->crawl()),
      scope_(crawl_.settings.scope),
      is_stopped_(std::move(is_stopped)),
      work_(work),
      batch_size_(least_batch_size()) {}

std::vector<StoredPage> Reextractor::extract(std::span<const UrlId> ids) {
  const auto began = std::chrono::steady_clock::now();
  shared_.snapshot = store_.snapshot();
  const Snapshot& store = *shared_.snapshot;
  store.prefetch_records(ids, true);
  const std::uint64_t generation = store.counters().rendering.generation();
  // Another worker may have refreshed templates since the last batch.
  if (std::exchange(generation_, generation) != generation) {
    pipeline_.emplace(for_stored_pages(crawl_.settings),
                      [this](const Wiki& wiki) { return make_stored_reader(shared_, wiki, is_stopped_); });
    if (work_ == Work::OnlyAffected) changed_inputs_.emplace(store);
  }
  std::vector<StoredPage> pages;
  for (const UrlId id : ids) {
    if (std::optional<PageHead> head = store.page_of(id)) pages.push_back({std::move(*head), generation});
  }
  std::atomic<std::size_t> begun = 0;
  std::vector<char> is_done(pages.size());
  try {
    in_parallel(
        pages.size(),
        [&](std::size_t /*turn*/) {
          const std::size_t index = begun++;
          is_done[index] = extract_one(pages[index]) ? 1 : 0;
        },
        core_count());
  } catch (const FatalError& failure) {
    std::rethrow_exception(failure.cause);
  }
  pages.resize(static_cast<std::size_t>(std::ranges::find(is_done, 0) - is_done.begin()));
  for (StoredPage& page : pages) {
    if (!page.extracted) continue;
    auto& packed = std::get<PackedPage>(page.extracted->content);
    if (is_from_wikitext(packed.head.source)) packed.head.rendering.generation = page.generation;
    page.has_changed = differs(store, page.head, packed);
  }
  shared_.snapshot.reset();
  // All cores wait for a commit, so there should be about one a second.
  const bool was_quick = std::chrono::steady_clock::now() - began < std::chrono::seconds(1);
  if (ids.size() == batch_size_)
    batch_size_ = std::clamp(was_quick ? 2 * batch_size_ : batch_size_ / 2, least_batch_size(),
                             64 * least_batch_size());
  return pages;
}

std::string Reextractor::read_part(const PageHead& head, PagePart part) {
  const std::scoped_lock lock(shared_.mutex);
  return shared_.snapshot->page_part(head.id, part);
}

bool Reextractor::is_unaffected(const PageHead& head) {
  if (!changed_inputs_ || !changed_inputs_->covers(head.rendering)) return false;
  const Article article = unpack_text(head, read_part(head, PagePart::Text));
  const auto has_changed = [&](InputHash hash) {
    return changed_inputs_->has_changed_since(head.rendering, hash);
  };
  if (article.render_reads.empty() || std::ranges::any_of(article.render_reads, has_changed)) return false;
  if (std::ranges::none_of(article.data_reads.sources, has_changed)) return true;
  if (article.data_reads.depends_on_cost) return false;
  const auto match = find_wiki(crawl_.wikis, require_url(head.url));
  return match && !is_stopped_() && pipeline_.value().are_unchanged(*match->wiki, article.data_reads);
}

bool Reextractor::extract_one(StoredPage& page) try {
  bool was_stopped = false;
  page.damage = damage_from([&] {
    page.is_unaffected = is_unaffected(page.head);
    was_stopped = !page.is_unaffected && is_stopped_();
    if (page.is_unaffected || was_stopped) return;
    Original original = unpack_original(read_part(page.head, PagePart::Original));
    if (original.is_lost()) return;
    Ingested ingested = process_original(std::move(original), page.head, *pipeline_, crawl_.wikis);
    if (Fetched* fetched = ingested.with_page()) {
      page.extracted = std::move(*fetched);
      return;
    }
    const auto* failure = std::get_if<Failed>(&ingested.result);
    log::warn("{} keeps its old extraction: {}", page.head.url,
              failure != nullptr ? failure->reason : "it no longer counts as an article");
  });
  if (!page.damage.empty())
    log::warn("{} keeps its old extraction, as its original is damaged: {}", page.head.url, page.damage);
  return !was_stopped;
} catch (const workers::RenderingStopped&) {
  return false;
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
