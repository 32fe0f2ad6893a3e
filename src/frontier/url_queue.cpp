#include "frontier/url_queue.h"

#include <list>

namespace wikicrawl {

UrlId UrlQueue::discover(const std::string& url, const Discovery& how) {
  if (rules_.seen == nullptr) return look_up_or_add(url, how);
  return rules_.seen->id_of(url, how.depth, [&] { return look_up_or_add(url, how); });
}

void UrlQueue::prefetch(const Strings& urls, Depth depth) const {
  Strings unseen;
  std::ranges::copy_if(urls, std::back_inserter(unseen), [&](const std::string& url) {
    return rules_.seen == nullptr || !rules_.seen->knows(url, depth);
  });
  store_.prefetch_urls(unseen);
}

UrlId UrlQueue::add_unlinked(const std::string& url, bool expects_wiki) {
  const auto parsed = Url::parse(url);
  if (!parsed) return 0;
  const Decision decision = rules_.judge(*parsed, Depth::unlinked());
  if (decision.links_only || decision.outside || decision.skip == SkipReason::Namespace) return 0;
  return discover(url, {.depth = Depth::unlinked(), .expects_wiki = expects_wiki});
}

void UrlQueue::add_start(const std::string& url) {
  const UrlId id = discover(url, {Depth::start()});
  const UrlRecord end = store_.resolve_redirects(id);
  // An imported page does not tell where the wiki's API is.
  const auto head = end.state == UrlState::Stored ? store_.page_of(end.id) : std::nullopt;
  const bool is_from_file = head && is_imported(head->source);
  const bool is_dead_end = end.state == UrlState::Gone || end.skip == SkipReason::Robots ||
                           end.skip == SkipReason::RedirectAway || end.skip == SkipReason::NotHtml;
  if (is_from_file || is_dead_end) requeue(end);
  // The redirect itself may have been the fault.
  if (is_dead_end && end.id != id) requeue(store_.url(id));
}

UrlRecord UrlQueue::requeue(const UrlRecord& before) {
  UrlRecord after = before;
  reset_to_queued(after);
  urls_.write(&before, after);
  return after;
}

UrlRecord UrlQueue::recheck(const UrlRecord& before) {
  UrlRecord after = before;
  reset_to_queued(after);
  after.conditional = true;
  after.preferred = false;
  after.rank = kRecheckRank;
  urls_.write(&before, after);
  return after;
}

void UrlQueue::put_back(const UrlRecord& before, UrlRecord after) {
  // Behind the next depth too, or the last page of one depth would hold up all the rest.
  after.preferred = false;
  ++after.rank;
  after.sequence = ++counters_.last_sequence;
  urls_.write(&before, after);
}

Decision UrlQueue::judge(const UrlRecord& record) const {
  return rules_.judge(require_url(record.url), record.depth);
}

void UrlQueue::apply(const Decision& decision, UrlRecord& record) {
  if (decision.accepted()) {
    record.preferred = decision.preferred;
    reset_to_queued(record);
  } else {
    record.state = UrlState::Skipped;
    record.skip = decision.skip;
    record.reason = decision.reason;
  }
}

UrlId UrlQueue::look_up_or_add(const std::string& url, const Discovery& how) {
  if (const UrlId id = store_.find_url(url)) {
    lower_depth(id, how.depth, how.referrer);
    return id;
  }
  const auto parsed = Url::parse(url);
  if (!parsed) return 0;
  const Decision decision = rules_.judge(*parsed, how.depth);
  if (decision.skip == SkipReason::OtherSite) return 0;

  UrlRecord record = urls_.new_record(url, how.depth.on_side(decision.outside));
  record.referrer = how.referrer;
  record.hops = how.hops;
  record.expects_wiki = how.expects_wiki && !decision.outside;
  apply(decision, record);
  urls_.write(nullptr, record);
  return record.id;
}

/// Lowers a page's depth, and that of all that it links to.
void UrlQueue::lower_depth(UrlId id, Depth depth, UrlId referrer) {
  struct Step {
    UrlId id;
    Depth depth;
    UrlId referrer;
  };
  for (std::list<Step> steps{{id, depth, referrer}}; !steps.empty();) {
    Step step = steps.front();
    steps.pop_front();
    const UrlRecord record = store_.url(step.id);
    step.depth = step.depth.on_side(record.is_outside());
    if (step.depth >= record.depth) continue;

    UrlRecord after = record;
    after.depth = step.depth;
    after.referrer = step.referrer;
    const bool is_untried = record.state == UrlState::Queued && record.rank == record.depth.value;
    if (is_untried || (record.state == UrlState::Skipped && !record.answered)) apply(judge(after), after);
    urls_.write(&record, after);

    if (record.state == UrlState::Redirect) steps.push_front({record.target, step.depth, record.id});
    for (const UrlId link : store_.links(record.id)) steps.push_back({link, step.depth.next(), record.id});
  }
}

void UrlQueue::reset_to_queued(UrlRecord& record) {
  // A site that is no wiki has no other way than a plain 404 to say that a page is gone.
  const bool has_wiki_page =
      record.state == UrlState::Stored && !record.is_outside() && record.is_wiki_page();
  if (has_wiki_page && record.answered_at >= record.expected_at) {
    record.expected = true;
    record.expected_at = record.answered_at;
  }
  if (record.state == UrlState::Redirect) record.last_target = record.target;
  record.preferred |= record.is_text_request();  // So they stand together, and share requests.
  record.state = UrlState::Queued;
  record.unconfirmed_reason = MissingReason::None;
  record.rank = record.depth.value;
  record.sequence = ++counters_.last_sequence;
  record.attempts = 0;
  record.answered = false;
  record.conditional = false;
  record.has_old_templates = false;
  record.target = 0;
  record.skip = SkipReason::None;
  record.reason.clear();
}

}  // namespace wikicrawl
