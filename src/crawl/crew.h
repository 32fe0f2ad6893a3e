#pragma once

#include <set>
#include <string>

#include "store/store.h"

namespace wikicrawl {

/// Thrown in place of a commit by a worker whose sites may be another's by now.
struct LeaseLost : Error {
  using Error::Error;
};

/// Divides the sites among the workers that share a store, and renews this worker's lease with each of its
/// commits. In a store of its own, a worker has every site, and nothing is written.
class Crew {
 public:
  /// What a worker has to tell at a commit.
  struct Report {
    std::set<SiteId> own_sites;  ///< The crawl's, as opposed to outside ones.
    std::vector<SiteId> given_back;
    std::vector<FleetRecord::Finished> finished;  ///< Given back for lack of work, or because they refuse.
    ActivityRecord activity;
    bool leaves = false;
  };

  /// A worker that keeps its `name` after losing the store takes up the sites that are still its own.
  Crew(const Clock& clock, const Store& store, std::string name, Seconds lease, Seconds heartbeat,
       bool refreshes = false, bool rejoins = false);

  [[nodiscard]] bool is_shared() const { return is_shared_; }
  /// In a worker's first transaction, after prepare(). Returns whether a refresh that it was asked for is
  /// under way already. Throws a usage Error if other workers are running with other settings.
  bool join(Transaction& transaction, const CrawlSettings& settings);

  // A commit calls these in turn. take_part() may be run again, as a transaction may.
  void prepare();
  void take_part(Transaction& transaction, const Report& report, bool looks_for_work);
  void on_committed();

  /// When a commit is due even if there is nothing else to write.
  [[nodiscard]] Instant next_heartbeat() const {
    return is_shared_ ? last_look_ + heartbeat_ : Instant::max();
  }
  /// Whether no other worker can have this one's sites yet.
  [[nodiscard]] bool may_send() const { return !is_shared_ || clock_.now() < valid_until_; }
  /// What to add to this process's time to have the store's.
  [[nodiscard]] Seconds skew() const { return skew_; }

  [[nodiscard]] const std::set<SiteId>& sites() const { return state_.sites; }
  /// How many of those it should give back, for an even spread.
  [[nodiscard]] std::size_t surplus() const { return state_.surplus; }
  /// Whether any site has work left, or may have.
  [[nodiscard]] bool fleet_is_busy() const { return state_.is_busy; }
  /// Whether the last commit found that a worker has joined.
  [[nodiscard]] bool must_plan_again() const { return state_.met_newcomer; }
  [[nodiscard]] const Strings& refusals() const { return state_.refusals; }

 private:
  struct State {
    std::set<SiteId> sites;
    std::size_t surplus = 0;
    bool is_busy = true;
    Strings refusals;
    bool has_looked = false;
    std::uint64_t joins = 0;
    bool met_newcomer = false;
  };

  void drop_the_expired(FleetRecord& fleet) const;
  WorkerRecord& renew(FleetRecord& fleet) const;
  void take_share(FleetRecord& fleet, WorkerRecord& me, const std::set<SiteId>& wanted);

  const Clock& clock_;
  const Store& store_;
  std::string name_;
  Seconds lease_;
  Seconds heartbeat_;
  bool is_shared_;
  bool refreshes_;
  bool rejoins_;
  bool has_committed_ = false;
  Instant asked_at_;     ///< By this process's clock, just before
  Instant shared_time_;  ///< the store's was read.
  Seconds skew_{0};
  Instant valid_until_;
  Instant last_look_;
  State state_;
  State next_;
};

/// The host, the process and a random part.
std::string new_worker_name();

}  // namespace wikicrawl
