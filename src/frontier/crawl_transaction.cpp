#include "frontier/crawl_transaction.h"

namespace wikicrawl {
namespace {

void mark_stored(UrlRecord& record, std::int64_t answered_at) {
  record.state = UrlState::Stored;
  record.answered = true;
  record.answered_at = answered_at;
  record.conditional = false;
  record.target = 0;
  record.skip = SkipReason::None;
  record.reason.clear();
}

}  // namespace

CrawlTransaction::CrawlTransaction(Transaction& transaction, const FrontierRules& frontier_rules)
    : store(transaction), rules(frontier_rules), counters(transaction.counters()) {}

void CrawlTransaction::store_page(const UrlRecord* before, UrlRecord record, const Fetched& fetched,
                                  std::int64_t answered_at) {
  mark_stored(record, answered_at);
  record.revision = fetched.revision;
  urls.write(before, record);
  pages.put(record, std::get<PackedPage>(fetched.content));
  ++pages_stored;
}

void CrawlTransaction::keep_page(const UrlRecord& before, std::int64_t answered_at) {
  UrlRecord after = before;
  mark_stored(after, answered_at);
  urls.write(&before, after);
}

void CrawlTransaction::set_final_state(const UrlRecord& before, FinalState final) {
  UrlRecord after = before;
  after.state = final.state;
  after.skip = final.skip;
  after.reason = std::move(final.reason);
  after.target = final.target;
  after.answered = final.answered;
  after.answered_at = std::max(before.answered_at, final.answered_at);
  after.revision = final.revision;
  after.conditional = false;
  urls.write(&before, after);
  if (after.state == UrlState::Failed) return;
  pages.erase(after.id);
  links.erase(after.id);
}

}  // namespace wikicrawl
