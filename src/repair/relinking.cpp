#include "repair/relinking.h"

#include <algorithm>

#include "store/record_format.h"

namespace wikicrawl {
namespace {

/// Returns whether the links of its response were followed.
bool may_have_had_links(const Snapshot& store, const UrlRecord& record) {
  if (const auto head = store.page_of(record.id))
    return head->source == Provenance::Crawl || head->source == Provenance::Warc ||
           head->source == Provenance::Folder;
  return record.answered && record.answered_at != 0 &&
         (record.skip == SkipReason::LinksOnly || record.skip == SkipReason::Noindex ||
          record.skip == SkipReason::Language);
}

void read_links_again(Rebuild& rebuild, CrawlTransaction& txn, const UrlRecord& record) {
  const auto head = txn.store.page_of(record.id);
  const auto fetched =
      head && !rebuild.lost_originals.contains(record.id)
          ? rebuild.extract(unpack_original(txn.store.page_part(record.id, PagePart::Original)), *head)
          : std::nullopt;
  txn.links.put(record, fetched ? fetched->links : PageLinks{});
  if (!fetched) rebuild.to_fetch_again.insert(record.id);
}

void relink_url(Rebuild& rebuild, CrawlTransaction& txn, UrlId id) {
  const auto is_lost = [&](UrlId other) {
    return other > txn.counters.last_id || rebuild.lost_urls.contains(other);
  };
  const UrlRecord before = txn.store.url(id);
  UrlRecord record = before;
  if (is_lost(record.referrer)) record.referrer = 0;
  if (record.state == UrlState::Redirect && is_lost(record.target)) {
    rebuild.to_fetch_again.insert(id);
    record.state = UrlState::Gone;
    record.target = 0;
  }
  if (record.referrer != before.referrer || record.target != before.target) txn.urls.write(&before, record);

  const std::vector<UrlId> links = txn.store.links(id);
  if (std::ranges::any_of(links, is_lost) ||
      (links.empty() && rebuild.losses.in(Table::Links) && may_have_had_links(txn.store, record)))
    return read_links_again(rebuild, txn, record);
  if (rebuild.rebuilt_urls.contains(record.target)) txn.queue.lower_depth(record.target, record.depth, id);
  for (const UrlId link : links) {
    if (rebuild.rebuilt_urls.contains(link)) txn.queue.lower_depth(link, record.depth.next(), id);
  }
}

}  // namespace

void relink(Rebuild& rebuild) {
  rebuild.for_each_id("relinking", [&](CrawlTransaction& txn, KeyValues& /*keys*/, UrlId id) {
    relink_url(rebuild, txn, id);
  });
  rebuild.write([&](CrawlTransaction& txn, KeyValues& /*keys*/) {
    for (const std::string& url : rebuild.crawl.start_urls) {
      // An import has a start URL but no record of it.
      if (txn.store.find_url(url) != 0 || txn.counters.requests > 0)
        txn.queue.discover(url, {Depth::start()});
    }
  });
}

}  // namespace wikicrawl
