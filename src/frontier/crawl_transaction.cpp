#include "frontier/crawl_transaction.h"

#include "engines/wikis.h"
#include "model/accounting.h"

namespace wikicrawl {
namespace {

void mark_stored(UrlRecord& record, std::int64_t answered_at) {
  record.state = UrlState::Stored;
  record.answered = true;
  record.answered_at = answered_at;
  record.conditional = false;
  record.pending = {};
  record.unconfirmed_reason = MissingReason::None;
  record.target = record.last_target = 0;
  record.skip = SkipReason::None;
  record.reason.clear();
}

}  // namespace

CrawlTransaction::CrawlTransaction(Transaction& transaction, const FrontierRules& frontier_rules)
    : store(transaction), rules(frontier_rules), counters(transaction.counters()) {}

void CrawlTransaction::store_page(const UrlRecord* before, UrlRecord record, const Fetched& fetched,
                                  std::int64_t answered_at) {
  mark_stored(record, answered_at);
  const auto& page = std::get<PackedPage>(fetched.content);
  record.revision = fetched.revision;
  if (is_from_wikitext(page.head.source)) record.awaits_renewal_since = 0;
  urls.write(before, record);
  pages.put(record, page);
  note_article_change(record);
  if (page.head.source == Provenance::Wikitext) render_inputs.note_edit(page.head.fetched_at.value_or(0));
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
  after.unconfirmed_reason = final.unconfirmed_reason;
  const bool wiki_says_no_page = final.unconfirmed_reason == MissingReason::None &&
                                 (final.state == UrlState::Gone || final.state == UrlState::Redirect);
  if (after.expected && wiki_says_no_page) note_existence(after, false, final.answered_at);
  const bool keeps_page = after.state == UrlState::Failed || after.state == UrlState::Missing;
  if (!keeps_page) {
    after.last_target = after.awaits_renewal_since = 0;
    after.pending = {};
  }
  urls.write(&before, after);
  if (keeps_page || after.is_text_request()) return;
  pages.erase(after.id);
  links.erase(after.id);
  note_article_change(after);
}

void CrawlTransaction::note_article_change(const UrlRecord& record) {
  if (const auto match =
          keeps_templates() ? find_wiki(rules.crawl->wikis, require_url(record.url)) : std::nullopt)
    render_inputs.note_change(RenderInputs::Anything, hash_of_page(0, match->address.title));
}

}  // namespace wikicrawl
