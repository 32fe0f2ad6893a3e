#include "frontier/crawl_transaction.h"

#include "model/accounting.h"

namespace wikicrawl {
namespace {

void mark_stored(UrlRecord& record, std::int64_t answered_at) {
  record.state = UrlState::Stored;
  record.answered = true;
  record.answered_at = answered_at;
  record.conditional = false;
  record.doubt = MissingReason::None;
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
  after.doubt = final.doubt;
  const bool wiki_says_no_page = final.doubt == MissingReason::None &&
                                 (final.state == UrlState::Gone || final.state == UrlState::Redirect);
  if (after.expected && wiki_says_no_page) note_existence(after, false, final.answered_at);
  urls.write(&before, after);
  if (after.state == UrlState::Failed || after.state == UrlState::Missing) return;
  pages.erase(after.id);
  links.erase(after.id);
}

}  // namespace wikicrawl
