#include "frontier/index_delay.h"

namespace wikicrawl {
namespace {

constexpr std::int64_t kUsualDelay = 5 * 86400;

std::vector<UrlRecord> delayed_pages(const CrawlTransaction& txn) {
  std::vector<UrlRecord> records;
  txn.store.for_each_in_state(UrlState::Missing, [&](const UrlRecord& record) {
    if (record.unconfirmed_reason == MissingReason::IndexDelay) records.push_back(record);
  });
  return records;
}

UrlRecord with_existence(CrawlTransaction& txn, const UrlRecord& before, bool exists, std::int64_t time) {
  UrlRecord after = before;
  after.expected = exists;
  after.expected_at = time;
  txn.urls.write(&before, after);
  return after;
}

/// Skips a page that the index hides. It is queued again if a listing names it later.
void skip_as_hidden(CrawlTransaction& txn, const UrlRecord& record, std::int64_t answered_at) {
  txn.set_final_state(record, {.skip = SkipReason::Noindex,
                               .reason = "the page says noindex",
                               .answered_at = answered_at,
                               .unconfirmed_reason = MissingReason::IndexDelay});
}

}  // namespace

void record_delayed(CrawlTransaction& txn, const UrlRecord& record, const Fetched& fetched,
                    std::int64_t answered_at) {
  const PageListing* index = txn.listings.find_listing(require_url(record.url).origin(), SourceKind::Index);
  const bool is_unlisted = !record.expected && index != nullptr && index->run.state == SourceState::Done;
  if (is_unlisted || record.is_outside()) return skip_as_hidden(txn, record, answered_at);

  const UrlRecord expected = record.expected ? record : with_existence(txn, record, true, answered_at);
  txn.set_final_state(expected, {.state = UrlState::Missing,
                                 .reason = "it says noindex, as DokuWiki's pages do for 5 days after an edit",
                                 .answered_at = answered_at,
                                 .unconfirmed_reason = MissingReason::IndexDelay});
  txn.links.put(expected, fetched.links);
}

void skip_hidden_pages(CrawlTransaction& txn, const PageListing& index) {
  for (const UrlRecord& record : delayed_pages(txn)) {
    if (record.listed_in_run != index.run.number && record.url.starts_with(index.origin + "/"))
      skip_as_hidden(txn, with_existence(txn, record, false, index.run.began_at), 0);
  }
}

void retry_delayed(CrawlTransaction& txn, bool includes_noindex, std::int64_t unix_time) {
  // The wiki does not tell its delay, so a run with nothing else to do asks too.
  const bool asks_for_all = includes_noindex || txn.counters.queued == 0;
  for (const UrlRecord& record : delayed_pages(txn)) {
    if (asks_for_all || unix_time - record.answered_at >= kUsualDelay) txn.queue.requeue(record);
  }
}

}  // namespace wikicrawl
