// The part of Ledger that takes what imported files say.
#include "base/hash.h"
#include "frontier/outcomes.h"
#include "model/rate_group.h"

namespace wikicrawl {

using Kind = Outcome::Kind;

UrlRecord Ledger::new_unlinked_record(const std::string& url) {
  if (last_site_.first.empty() || !url.starts_with(last_site_.first)) {
    const Url parsed = require_url(url);
    last_site_ = {parsed.origin() + "/", hash64(rate_group_of(parsed))};
  }
  return {++counters_.last_id, url, UrlState::Skipped, Depth::unlinked(), 0, last_site_.second};
}

UrlRecord Ledger::record_for_import(const std::string& url) {
  if (const UrlId id = transaction_.find_url(url)) return transaction_.url(id);
  UrlRecord record = new_unlinked_record(url);
  record.skip = SkipReason::NotImported;
  record.reason = "a redirect leads to it, but no imported file has it";
  write(nullptr, record);
  return record;
}

bool Ledger::knows_as_much(const UrlRecord& record, const Outcome& outcome) const {
  if (record.answered_at == 0) return record.state == UrlState::Stored;
  if (record.revision == 0 || outcome.revision == 0) return record.answered_at >= outcome.answered_at;
  if (record.revision != outcome.revision) return record.revision > outcome.revision;
  // Of one revision, HTML is better than wikitext, and a page better than none.
  const std::optional<PageHead> stored = transaction_.page(record.url);
  if (!outcome.page || !stored) return !outcome.page;
  // Two dumps differ in one revision only if one was damaged, and the good copy is imported last.
  return stored->source != Provenance::Dump ||
         (outcome.page->head.source == Provenance::Dump &&
          transaction_.page_part(record.id, PagePart::Original) == outcome.page->original);
}

bool Ledger::adopt(const std::string& url, const Outcome& outcome) {
  const bool is_alias = outcome.kind == Kind::Page && !outcome.target.empty() && outcome.target != url;
  if (is_alias) {
    Outcome alias = at_time_of(outcome);
    alias.kind = Kind::Redirect;
    alias.target = outcome.target;
    adopt(url, alias);
  }
  const std::string& own_url = is_alias ? outcome.target : url;
  if (outcome.page && outcome.links.empty() && outcome.outside_links.empty() &&
      transaction_.find_url(own_url) == 0) {
    // Nearly every page of a dump is new, and is written once.
    const UrlRecord record = as_stored(new_unlinked_record(own_url), outcome);
    write(nullptr, record);
    replace_page(record, &*outcome.page);
    return true;
  }
  const UrlRecord record = record_for_import(own_url);
  if (knows_as_much(record, outcome)) return false;
  if (outcome.page) {
    replace_page(mark_stored(record, outcome), &*outcome.page);
  } else if (outcome.kind != Kind::Redirect) {
    settle(record, outcome.kind == Kind::Gone ? UrlState::Gone : UrlState::Skipped, outcome);
  } else if (const auto target = Url::parse(outcome.target);
             target && target->host == require_url(url).host && outcome.target != url) {
    settle(record, UrlState::Redirect, outcome, record_for_import(outcome.target).id);
  } else {
    settle(record, UrlState::Skipped, because("it redirects to " + outcome.target, SkipReason::RedirectAway));
  }
  if (!outcome.links.empty() || !outcome.outside_links.empty()) record_links(record, outcome);
  return true;
}

}  // namespace wikicrawl
