#include "frontier/ledger.h"

#include <fmt/core.h>

#include <list>

#include "base/hash.h"
#include "frontier/outcomes.h"
#include "model/rate_group.h"

namespace wikicrawl {
namespace {

using Kind = Outcome::Kind;

constexpr std::uint32_t kMaxHops = 10;

/// A redirect and its target are one page, so they are equally deep.
UrlRecord reached_through(const UrlRecord& alias) {
  UrlRecord record;
  record.depth = alias.depth;
  record.referrer = alias.id;
  record.hops = alias.hops + 1;
  record.expects_wiki = alias.expects_wiki;
  return record;
}

}  // namespace

Ledger::Ledger(Transaction& transaction, const LedgerRules& rules)
    : transaction_(transaction), rules_(rules), counters_(transaction.counters()) {}

void Ledger::add_start(const std::string& url) {
  const UrlRecord landing = transaction_.resolve_redirects(discover(url, {}));
  // An imported page does not tell where the wiki's API is.
  const bool imported =
      landing.state == UrlState::Stored &&
      transaction_.page(landing.url).value_or(PageHead{.source = Provenance::File}).source !=
          Provenance::Crawl;
  if (imported || landing.state == UrlState::Gone || landing.skip == SkipReason::Robots ||
      landing.skip == SkipReason::RedirectAway) {
    requeue(landing);
  }
}

void Ledger::record(const Outcome& outcome) {
  UrlRecord record = transaction_.url(outcome.id);
  if (record.state != UrlState::Queued && outcome.kind != Kind::Undone) return;
  if (record.unanswered_tries > 0 || outcome.kind == Kind::Trying) {
    const UrlRecord before = record;
    record.unanswered_tries = outcome.kind == Kind::Trying ? record.unanswered_tries + 1 : 0;
    write(&before, record);
  }
  switch (outcome.kind) {
    case Kind::Trying:
      break;
    case Kind::Page:
      record_page(record, outcome);
      break;
    case Kind::Redirect:
      record_redirect(record, outcome);
      break;
    case Kind::Gone:
      settle(record, UrlState::Gone, outcome);
      break;
    case Kind::Refused:
      record_refusal(record, outcome);
      break;
    case Kind::Undone:
      undo(record);
      break;
    case Kind::Unchanged:
      mark_stored(record, outcome);
      break;
    case Kind::Listed:
    case Kind::Failed:
    case Kind::GivenUp:
    case Kind::Deferred:
      record_failure(record, outcome);
  }
}

void Ledger::revise(const Outcome& outcome) {
  const UrlRecord record = transaction_.url(outcome.id);
  replace_page(record, &outcome.page.value());
  record_links(record, outcome);
}

UrlId Ledger::add_unlinked(const std::string& url, bool expects_wiki) {
  const auto parsed = Url::parse(url);
  const Decision decision =
      parsed ? rules_.judge(*parsed, Depth::unlinked()) : Decision{SkipReason::OtherSite};
  if (decision.links_only || decision.outside || decision.skip == SkipReason::Namespace) return 0;
  UrlRecord prototype;
  prototype.depth = Depth::unlinked();
  prototype.expects_wiki = expects_wiki;
  return discover(url, prototype);
}

UrlRecord Ledger::recheck(const UrlRecord& before) {
  UrlRecord after = before;
  enqueue(after);
  after.conditional = true;
  after.preferred = false;
  after.rank = kRecheckRank;
  write(&before, after);
  return after;
}

void Ledger::drop(const UrlRecord& record, SkipReason skip, const char* reason) {
  settle(record, UrlState::Skipped, because(reason, skip));
}

UrlRecord Ledger::mark_stored(const UrlRecord& before, const Outcome& outcome) {
  UrlRecord after = as_stored(before, outcome);
  write(&before, after);
  return after;
}

UrlId Ledger::discover(const std::string& url, const UrlRecord& prototype) {
  if (rules_.seen == nullptr) return look_up_or_add(url, prototype);
  return rules_.seen->id_of(url, prototype.depth, [&] { return look_up_or_add(url, prototype); });
}

UrlId Ledger::look_up_or_add(const std::string& url, const UrlRecord& prototype) {
  if (const UrlId id = transaction_.find_url(url)) {
    lower_depth(id, prototype.depth, prototype.referrer);
    return id;
  }
  const auto parsed = Url::parse(url);
  if (!parsed) return 0;
  const Decision decision = rules_.judge(*parsed, prototype.depth);
  if (decision.skip == SkipReason::OtherSite) return 0;

  UrlRecord record = prototype;
  record.id = ++counters_.last_id;
  record.url = url;
  record.depth = record.depth.on_side(decision.outside);
  record.expects_wiki &= !decision.outside;
  record.site = hash64(rate_group_of(*parsed));
  place(record, decision);
  write(nullptr, record);
  return record.id;
}

/// A shorter way to a page is also one to all that it links to, whether fetched yet or not.
void Ledger::lower_depth(UrlId id, Depth depth, UrlId referrer) {
  struct Step {
    UrlId id;
    Depth depth;
    UrlId referrer;
  };
  for (std::list<Step> steps{{id, depth, referrer}}; !steps.empty();) {
    Step step = steps.front();
    steps.pop_front();
    const UrlRecord record = transaction_.url(step.id);
    step.depth = step.depth.on_side(record.is_outside());
    if (step.depth >= record.depth) continue;
    UrlRecord after = record;
    after.depth = step.depth;
    after.referrer = step.referrer;
    const bool untried = record.state == UrlState::Queued && record.rank == record.depth.value;
    if (untried || (record.state == UrlState::Skipped && !record.answered)) place(after, judge(after));
    write(&record, after);
    if (record.state == UrlState::Redirect) steps.push_front({record.target, step.depth, record.id});
    for (const UrlId link : transaction_.links(record.id))
      steps.push_back({link, step.depth.next(), record.id});
  }
}

void Ledger::place(UrlRecord& record, const Decision& decision) {
  if (decision.accepted()) {
    record.preferred = decision.preferred;
    enqueue(record);
  } else {
    record.state = UrlState::Skipped;
    record.skip = decision.skip;
    record.reason = decision.reason;
  }
}

void Ledger::enqueue(UrlRecord& record) {
  record.state = UrlState::Queued;
  record.rank = record.depth.value;
  record.sequence = ++counters_.last_sequence;
  record.attempts = 0;
  record.answered = false;
  record.conditional = false;
  record.target = 0;
  record.skip = SkipReason::None;
  record.reason.clear();
}

UrlRecord Ledger::requeue(const UrlRecord& before) {
  UrlRecord after = before;
  enqueue(after);
  write(&before, after);
  return after;
}

void Ledger::record_page(const UrlRecord& fetched, const Outcome& outcome) {
  UrlRecord own = fetched;
  if (!outcome.target.empty() && outcome.target != fetched.url) {
    // A wiki's redirect brings the target's text along, which spares a request.
    const UrlId target = discover(outcome.target, reached_through(fetched));
    if (target != 0) settle(transaction_.url(fetched.id), UrlState::Redirect, at_time_of(outcome), target);
    own = transaction_.url(target != 0 ? target : fetched.id);
    if (own.state == UrlState::Stored || own.state == UrlState::Skipped) return;
    if (own.depth.is_start() && outcome.skip == SkipReason::Namespace)
      return;  // As a start URL, it gives its links.
  }

  if (outcome.page) {
    replace_page(mark_stored(own, outcome), &*outcome.page);
    ++pages_stored_;
  } else {
    settle(own, UrlState::Skipped, outcome);
  }

  record_links(own, outcome);
}

void Ledger::record_links(const UrlRecord& page, const Outcome& outcome) {
  UrlRecord prototype;
  prototype.depth = page.depth.next();
  prototype.referrer = page.id;
  prototype.expects_wiki = outcome.links_are_wiki_pages;
  Strings unseen;
  for (const Strings* urls : {&outcome.links, &outcome.outside_links}) {
    std::ranges::copy_if(*urls, std::back_inserter(unseen), [&](const std::string& url) {
      return rules_.seen == nullptr || !rules_.seen->knows(url, prototype.depth);
    });
  }
  transaction_.prefetch_urls(unseen);
  std::vector<UrlId> links;
  for (const std::string& link : outcome.links) {
    if (const UrlId id = discover(link, prototype)) links.push_back(id);
  }
  prototype.expects_wiki = false;
  for (const std::string& link : outcome.outside_links) {
    if (const UrlId id = discover(link, prototype)) links.push_back(id);
  }
  replace_links(page.id, links);
}

void Ledger::replace_links(UrlId id, const std::vector<UrlId>& links) {
  if (links == transaction_.links(id)) return;
  transaction_.put_links(id, links);
  note_change(id);
}

void Ledger::note_change(UrlId id) {
  if (std::exchange(last_changed_, id) != id) transaction_.put_change(++counters_.last_change, id);
}

void Ledger::record_redirect(const UrlRecord& source, const Outcome& outcome) {
  if (source.hops >= kMaxHops) {
    settle(source, UrlState::Failed, because(fmt::format("over {} redirects in a row", kMaxHops)));
    return;
  }
  const UrlId target = discover(outcome.target, reached_through(source));
  if (target == 0) {
    settle(source, UrlState::Skipped,
           because(fmt::format("it redirects to {}, which is not on the site", outcome.target),
                   SkipReason::RedirectAway));
  } else if (transaction_.resolve_redirects(target).id == source.id) {
    settle(source, UrlState::Failed, because("redirect loop through " + outcome.target));
  } else {
    settle(source, UrlState::Redirect, at_time_of(outcome), target);
  }
}

void Ledger::record_failure(const UrlRecord& before, const Outcome& outcome) {
  UrlRecord after = before;
  after.reason = outcome.reason;
  if (outcome.kind != Kind::Deferred) ++after.attempts;
  if (outcome.kind == Kind::GivenUp ||
      (outcome.kind == Kind::Failed && after.attempts >= rules_.max_attempts)) {
    if (before.is_outside()) return give_up_outside(before, outcome.reason);
    after.state = UrlState::Failed;
    after.conditional = false;
    given_up_.push_back(after);
  } else {
    // Behind the next level too, or the last page of a level would hold up all the rest.
    after.preferred = false;
    ++after.rank;
    after.sequence = ++counters_.last_sequence;
  }
  write(&before, after);
}

/// The web is full of broken links, and they make the wiki's corpus no less complete.
void Ledger::give_up_outside(const UrlRecord& record, const std::string& reason) {
  record_refusal(record, because(reason, SkipReason::Unreachable));
}

void Ledger::record_refusal(const UrlRecord& record, const Outcome& outcome) {
  if (transaction_.page_of(record.id)) {  // It may not be fetched again, but what was stored stays.
    Outcome kept;
    kept.answered_at = record.answered_at;
    mark_stored(record, kept);
  } else {
    settle(record, UrlState::Skipped, outcome);
  }
}

void Ledger::undo(const UrlRecord& record) {
  if (record.state == UrlState::Redirect) {
    const UrlRecord target = transaction_.url(record.target);
    if (target.referrer == record.id && target.state == UrlState::Stored) undo(target);
  }
  replace_page(record, nullptr);
  replace_links(record.id, {});
  requeue(record);
}

void Ledger::settle(const UrlRecord& before, UrlState state, const Outcome& outcome, UrlId target) {
  if (state == UrlState::Failed && before.is_outside()) return give_up_outside(before, outcome.reason);
  UrlRecord after = before;
  after.state = state;
  after.answered = outcome.kind != Kind::Refused;
  after.answered_at = std::max(before.answered_at, outcome.answered_at);
  after.revision = outcome.revision;
  after.conditional = false;
  after.target = target;
  after.skip = outcome.skip;
  after.reason = outcome.reason;
  write(&before, after);
  if (state == UrlState::Failed) {
    given_up_.push_back(after);
    return;
  }
  replace_page(after, nullptr);
  replace_links(after.id, {});
}

void Ledger::replace_page(const UrlRecord& record, const PackedPage* page) {
  const std::optional<PageHead> old = transaction_.page_of(record.id);
  if (old) count_page(*old, old->outside, -1);
  if (old || page != nullptr) note_change(record.id);
  if (page != nullptr) {
    transaction_.put_page(old ? &*old : nullptr, record, *page);
    count_page(page->head, record.is_outside(), 1);
  } else if (old) {
    transaction_.erase_page(*old);
  }
}

void Ledger::count_page(const PageHead& head, bool is_outside, int change) {
  if (is_outside) counters_.outside_pages += change;
  if (head.entry_count > 0 && !is_outside) counters_.dictionary_pages += change;
  if (head.extractor_version <= 1) return;
  std::vector<std::uint64_t>& pages = counters_.pages_by_extractor;
  pages.resize(std::max<std::size_t>(pages.size(), head.extractor_version + 1));
  pages[head.extractor_version] += change;
}

void Ledger::write(const UrlRecord* before, const UrlRecord& after) {
  if (std::uint64_t* counter = before != nullptr ? counter_of(*before) : nullptr) --*counter;
  if (std::uint64_t* counter = counter_of(after)) ++*counter;
  if (before != nullptr && before->conditional) --counters_.rechecks;
  if (after.conditional) ++counters_.rechecks;
  transaction_.put_url(before, after);
  if (after.state == UrlState::Queued || (before != nullptr && before->state == UrlState::Queued))
    changed_queues_.insert(after.site);
  if ((before != nullptr ? before->target : 0) != after.target) note_change(after.id);
}

std::uint64_t* Ledger::counter_of(const UrlRecord& record) {
  switch (record.state) {
    case UrlState::Queued:
      return &counters_.queued;
    case UrlState::Redirect:
      return &counters_.redirects;
    case UrlState::Gone:
      return &counters_.gone;
    case UrlState::Failed:
      return &counters_.failed;
    case UrlState::Skipped: {
      auto found = std::ranges::lower_bound(counters_.skipped, name_of(record.skip), {},
                                            [](const SkipCount& count) { return name_of(count.skip); });
      if (found == counters_.skipped.end() || found->skip != record.skip) {
        found = counters_.skipped.insert(found, {record.skip, 0});
      }
      return &found->count;
    }
    case UrlState::Stored:
    case UrlState::Read:
      break;
  }
  return nullptr;
}

Decision Ledger::judge(const UrlRecord& record) const {
  return rules_.judge(require_url(record.url), record.depth);
}

}  // namespace wikicrawl
