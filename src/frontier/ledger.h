#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "frontier/scope.h"
#include "frontier/seen_urls.h"
#include "store/store.h"

namespace wikicrawl {

/// What became of a queued URL.
struct Outcome {
  enum class Kind : std::uint8_t {
    Page,      ///< The page at `target` answered: `page` is stored, or else `skip` says why not.
    Redirect,  ///< To `target`.
    Gone,
    Refused,    ///< A rule closed it before any request.
    Failed,     ///< It uses up an attempt.
    GivenUp,    ///< Another attempt would not help.
    Deferred,   ///< Not the page's fault: it waits its turn again.
    Undone,     ///< Its earlier outcome was false, so it is queued again.
    Unchanged,  ///< The stored page still holds.
    Listed,     ///< A listing's URL gave `batch`.
    Trying,     ///< It is about to be asked for, and may have ended a worker before.
  };

  UrlId id = 0;
  Kind kind = Kind::Deferred;
  std::string reason;
  SkipReason skip = SkipReason::None;
  std::string target;
  std::optional<PackedPage> page;
  Strings links;
  bool links_are_wiki_pages = false;
  std::int64_t answered_at = 0;
  std::int64_t revision = 0;
  ListingBatch batch;
  Strings outside_links;  ///< To other sites than the page's.
};

struct LedgerRules {
  std::function<Decision(const Url& url, Depth depth)> judge;
  std::uint32_t max_attempts = 1;
  SeenUrls* seen = nullptr;  ///< Its owner clears it when a transaction is not committed.
};

/// The crawl's bookkeeping within one transaction: the queue, depths, aliases, attempts and counters.
/// The pages that it arrives at do not depend on the order of the outcomes.
class Ledger {
 public:
  Ledger(Transaction& transaction, const LedgerRules& rules);

  /// Also queues a start URL again that led to nothing before.
  void add_start(const std::string& url);
  /// An outcome for a URL that is no longer queued changes nothing.
  void record(const Outcome& outcome);
  /// Asks the rules again about the skipped URLs that `select` picks.
  void reconsider(const std::function<bool(const UrlRecord&)>& select);
  /// Asks the rules again which queued URLs are preferred.
  void reorder_queue();
  /// Queues the URLs that are Failed or Gone with fresh attempts, and returns their number.
  std::uint64_t retry(UrlState state);
  /// The same for the outside pages that could not be fetched.
  std::uint64_t retry_unreachable();
  /// Replaces a stored page and its links by a new extraction of the same answer.
  void revise(const Outcome& outcome);

  /// Queues a page that no link has led to. Returns 0 if the crawl has no use for it.
  UrlId add_unlinked(const std::string& url, bool expects_wiki);
  /// Takes what an imported file says of a URL. False if the store knows something as new.
  bool adopt(const std::string& url, const Outcome& outcome);
  /// A stored page stays in the corpus while it waits.
  UrlRecord requeue(const UrlRecord& before);
  /// Queues it behind all else, for a conditional request.
  UrlRecord recheck(const UrlRecord& before);
  /// Takes a page out of the corpus.
  void drop(const UrlRecord& record, SkipReason skip, const char* reason);
  /// Stores a record and keeps the counters right.
  void write(const UrlRecord* before, const UrlRecord& after);

  [[nodiscard]] std::uint32_t max_attempts() const { return rules_.max_attempts; }
  Counters& counters() { return counters_; }
  [[nodiscard]] std::uint64_t pages_stored() const { return pages_stored_; }
  /// The URLs that were given up in this transaction.
  [[nodiscard]] const std::vector<UrlRecord>& given_up() const { return given_up_; }

  /// The queues that this transaction has changed.
  [[nodiscard]] const std::set<SiteId>& changed_queues() const { return changed_queues_; }

  /// Call it last.
  void save() { transaction_.put_counters(counters_); }

 private:
  /// Returns 0 for a URL on another site.
  UrlId discover(const std::string& url, const UrlRecord& prototype);
  UrlRecord new_unlinked_record(const std::string& url);
  /// The URL's record; a new one is skipped as not imported.
  UrlRecord record_for_import(const std::string& url);
  [[nodiscard]] bool knows_as_much(const UrlRecord& record, const Outcome& outcome) const;
  UrlId look_up_or_add(const std::string& url, const UrlRecord& prototype);
  void lower_depth(UrlId id, Depth depth, UrlId referrer);
  void place(UrlRecord& record, const Decision& decision);
  void enqueue(UrlRecord& record);

  void record_page(const UrlRecord& fetched, const Outcome& outcome);
  /// Returns the record as it then is.
  UrlRecord mark_stored(const UrlRecord& before, const Outcome& outcome);
  void record_links(const UrlRecord& page, const Outcome& outcome);
  void record_redirect(const UrlRecord& source, const Outcome& outcome);
  void record_failure(const UrlRecord& before, const Outcome& outcome);
  void record_refusal(const UrlRecord& record, const Outcome& outcome);
  void give_up_outside(const UrlRecord& record, const std::string& reason);
  void undo(const UrlRecord& record);

  /// Ends a URL's wait in a state other than Stored.
  void settle(const UrlRecord& before, UrlState state, const Outcome& outcome, UrlId target = 0);
  void replace_page(const UrlRecord& record, const PackedPage* page);
  void count_page(const PageHead& head, bool is_outside, int change);
  void replace_links(UrlId id, const std::vector<UrlId>& links);
  void note_change(UrlId id);
  std::uint64_t* counter_of(const UrlRecord& record);
  [[nodiscard]] Decision judge(const UrlRecord& record) const;

  Transaction& transaction_;
  const LedgerRules& rules_;
  Counters counters_;
  std::uint64_t pages_stored_ = 0;
  std::vector<UrlRecord> given_up_;
  std::set<SiteId> changed_queues_;
  UrlId last_changed_ = 0;
  std::pair<std::string, SiteId> last_site_;  ///< The origin of the last imported URL, with a slash.
};

}  // namespace wikicrawl
