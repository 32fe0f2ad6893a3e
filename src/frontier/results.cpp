#include "frontier/results.h"

#include "engines/wikis.h"
#include "frontier/doubts.h"
#include "frontier/edit_age.h"
#include "frontier/index_delay.h"
#include "frontier/series_limit.h"
#include "frontier/text_requests.h"
#include "model/accounting.h"

namespace wikicrawl {
namespace {

/// Returns how often a URL may be tried. A refresh waits for a failing API, as each other way to the changes
/// costs far more requests. The TaskPicker decides for how long.
std::uint32_t attempts_for(const CrawlTransaction& txn, const UrlRecord& record) {
  const bool waits = record.is_listing_of(ListingKind::Api) &&
                     unfinished_refresh(txn.counters.sources, record.url) != nullptr;
  return waits ? UINT32_MAX : txn.rules.max_attempts;
}

/// Applies each kind of FetchResult to one URL.
class Recorder {
 public:
  Recorder(CrawlTransaction& txn, UrlRecord record, std::int64_t answered_at, MissingReason doubt)
      : txn_(txn), record_(std::move(record)), answered_at_(answered_at), doubt_(doubt) {}

  void operator()(const Fetched& fetched) {
    if (record_.is_text_request()) return record_text(txn_, record_, fetched.raw.value(), answered_at_);
    if (fetched.raw) txn_.render_inputs.put(*fetched.raw);
    UrlRecord own = record_;
    const Skip* skip = std::get_if<Skip>(&fetched.content);
    if (!fetched.url.empty() && fetched.url != record_.url) {
      // A wiki redirect comes with the target's content, which saves a request.
      const UrlId target = discover_target(fetched.url);
      if (target != 0) set_redirect(txn_.store.url(record_.id), target);
      own = txn_.store.url(target != 0 ? target : record_.id);
      if (own.state == UrlState::Stored || own.state == UrlState::Skipped) return;
      if (own.id != record_.id &&
          (own.state == UrlState::Held || hold_back(txn_, own, fetched, answered_at_)))
        return;
      // As a start URL, the target must still be fetched for its links.
      if (own.depth.is_start() && skip != nullptr && skip->reason == SkipReason::Namespace) return;
    }
    if (fetched.may_be_indexed_later) return record_delayed(txn_, own, fetched, answered_at_);
    if (skip == nullptr) {
      txn_.store_page(&own, own, fetched, answered_at_);
    } else {
      txn_.set_final_state(own, {.skip = skip->reason,
                                 .reason = skip->detail,
                                 .answered_at = answered_at_,
                                 .revision = fetched.revision,
                                 .unconfirmed_reason = own.id == record_.id ? doubt_ : MissingReason::None});
    }
    txn_.links.put(own, fetched.links);
    limit_series(txn_, own.id, fetched);
  }

  void operator()(const Redirected& redirect) {
    if (record_.hops >= kMaxHops && redirect.revision == 0)
      return give_up(fmt::format("over {} redirects in a row", kMaxHops));
    const UrlId target = discover_target(redirect.target);
    if (target == 0) {
      txn_.set_final_state(
          record_, {.skip = SkipReason::RedirectAway,
                    .reason = fmt::format("it redirects to {}, which is not on the site", redirect.target),
                    .unconfirmed_reason = doubt_});
    } else if (redirect.revision != 0) {
      set_redirect(record_, target, redirect.revision);  // A wiki's own redirects can form a loop.
      if (record_.expected && target != record_.id) expect_in_its_place(target);
    } else if (target == record_.id) {
      (*this)(Failed{"a redirect loop to its own address"});  // Some servers do that once.
    } else if (txn_.store.resolve_redirects(target).id == record_.id) {
      give_up("redirect loop through " + redirect.target);
    } else {
      set_redirect(record_, target);
      if (record_.expected) expect_in_its_place(target);
    }
  }

  void operator()(const Gone& gone) {
    txn_.set_final_state(record_, {.state = UrlState::Gone,
                                   .reason = gone.reason,
                                   .answered_at = answered_at_,
                                   .unconfirmed_reason = doubt_});
  }

  void operator()(const Rejected& rejected) {
    if (record_.is_text_request())
      return txn_.set_final_state(record_, {.state = UrlState::Wanted, .reason = rejected.skip.detail});
    FinalState skipped{.skip = rejected.skip.reason, .reason = rejected.skip.detail, .answered = false};
    if (skipped.skip == SkipReason::Robots && txn_.store.page_of(record_.id)) {
      // The wiki has said that the stored page is deleted, or has changed, and no request may confirm it.
      if (!record_.expected && record_.expected_at != 0)
        return txn_.set_final_state(record_, std::move(skipped));
      if (record_.expected && !record_.conditional) {
        return txn_.set_final_state(record_, {.state = UrlState::Missing,
                                              .reason = "it has changed, but " + skipped.reason,
                                              .revision = record_.revision,
                                              .unconfirmed_reason = MissingReason::Robots});
      }
    }
    // It was stored before its site was known to be a wiki, as a DokuWiki's image pages were by release
    // 0.1.0.
    if (skipped.skip == SkipReason::NotAnArticle && txn_.rules.crawl != nullptr &&
        find_wiki(txn_.rules.crawl->wikis, require_url(record_.url)))
      return txn_.set_final_state(record_, std::move(skipped));
    skip_unless_stored(std::move(skipped));
  }

  void operator()(const Failed& failure) {
    UrlRecord after = record_;
    after.reason = failure.reason;
    ++after.attempts;
    if (!failure.is_final && after.attempts < attempts_for(txn_, record_))
      return txn_.queue.put_back(record_, after);
    if (record_.is_outside()) return give_up(failure.reason);
    after.state = UrlState::Failed;
    after.conditional = false;
    txn_.urls.write(&record_, after);
    log_given_up(failure.reason);
  }

  void operator()(const Deferred& deferred) {
    if (deferred.keeps_place) return txn_.urls.write(&record_, record_);  // That marks its queue as changed.
    UrlRecord after = record_;
    after.reason = deferred.reason;
    txn_.queue.put_back(record_, after);
  }

  void operator()(const Unchanged& /*result*/) { txn_.keep_page(record_, answered_at_); }
  void operator()(const Retracted& /*result*/) { retract(record_); }

  // record_result() handles these.
  void operator()(const HeldBack& /*result*/) {}
  void operator()(const Listed& /*result*/) {}
  void operator()(const Attempting& /*result*/) {}

 private:
  /// Adds a redirect's target. A redirect and its target are one page, so they have one depth.
  UrlId discover_target(const std::string& url) {
    return txn_.queue.discover(url, {record_.depth, record_.id, record_.expects_wiki, record_.hops + 1});
  }

  void set_redirect(const UrlRecord& source, UrlId target, std::int64_t revision = 0) {
    txn_.set_final_state(source, {.state = UrlState::Redirect,
                                  .target = target,
                                  .answered_at = answered_at_,
                                  .revision = revision,
                                  .unconfirmed_reason = doubt_});
  }

  void expect_in_its_place(UrlId target) {
    const UrlRecord before = txn_.store.url(target);
    UrlRecord after = before;
    note_existence(after, true, answered_at_);
    txn_.urls.write(&before, after);
    if (after.unconfirmed_reason != MissingReason::None && !before.expected) txn_.queue.requeue(after);
  }

  void give_up(const std::string& reason) {
    // A broken link to another site makes the wiki's corpus no less complete.
    if (record_.is_outside()) return skip_unless_stored({.skip = SkipReason::Unreachable, .reason = reason});
    txn_.set_final_state(record_, {.state = UrlState::Failed, .reason = reason});
    log_given_up(reason);
  }

  void log_given_up(const std::string& reason) {
    txn_.log_lines.emplace_back(log::Level::Warning, fmt::format("gave up on {}: {}", record_.url, reason));
  }

  /// Skips the URL, unless it has a page: one that can no longer be fetched stays in the corpus.
  void skip_unless_stored(FinalState skipped) {
    if (txn_.store.page_of(record_.id)) return txn_.keep_page(record_, record_.answered_at);
    txn_.set_final_state(record_, std::move(skipped));
  }

  void retract(const UrlRecord& record) {
    if (record.state == UrlState::Redirect) {
      const UrlRecord target = txn_.store.url(record.target);
      if (target.referrer == record.id && target.state == UrlState::Stored) retract(target);
    }
    if (record.state != UrlState::Missing) {  // A missing page still has its earlier, good content.
      txn_.pages.erase(record.id);
      txn_.links.erase(record.id);
    }
    const UrlRecord queued = txn_.queue.requeue(record);
    UrlRecord after = queued;
    after.expected = record.expected;  // A page from a broken site is no evidence that one exists.
    after.expected_at = record.expected_at;
    txn_.urls.write(&queued, after);
  }

  CrawlTransaction& txn_;
  const UrlRecord record_;
  std::int64_t answered_at_;
  MissingReason doubt_;  ///< Kept in case a listing names the URL later.
};

/// Returns whether the URL stays queued. A listing's URL is put back like a page's, for as long as it has
/// attempts.
bool will_be_retried(const CrawlTransaction& txn, const UrlRecord& record, const FetchResult& result) {
  const auto* failure = std::get_if<Failed>(&result);
  return std::holds_alternative<Deferred>(result) ||
         (failure != nullptr && !failure->is_final && record.attempts + 1 < attempts_for(txn, record));
}

}  // namespace

void record_result(CrawlTransaction& txn, const UrlUpdate& update) {
  UrlRecord record = txn.store.url(update.id);
  const bool is_listing = record.listing.has_value();
  if (record.state != UrlState::Queued && (is_listing || !std::holds_alternative<Retracted>(update.result)))
    return;
  if (is_listing && !will_be_retried(txn, record, update.result))
    return txn.listings.finish_url(record, update);

  const bool is_attempt = std::holds_alternative<Attempting>(update.result);
  if (is_attempt || record.unanswered_tries > 0) {
    const UrlRecord before = record;
    record.unanswered_tries = is_attempt ? record.unanswered_tries + 1 : 0;
    txn.urls.write(&before, record);
  }
  const MissingReason doubt = doubt_about(record, update.result);
  if (record.expected && doubt != MissingReason::None) {
    return txn.set_final_state(record, {.state = UrlState::Missing,
                                        .reason = describe_doubt(update.result),
                                        .revision = record.revision,
                                        .unconfirmed_reason = doubt});
  }
  if (hold_back(txn, record, update.result, update.answered_at)) return;
  std::visit(Recorder(txn, std::move(record), update.answered_at, doubt), update.result);
}

}  // namespace wikicrawl
