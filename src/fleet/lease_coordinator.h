#pragma once

#include "fleet/poison_guard.h"

namespace wikicrawl {

/// Thrown instead of committing when another worker may have taken over this one's rate groups.
struct LeaseLost : Error {
  using Error::Error;
};

struct WorkerOptions {
  std::string name;
  Seconds lease;
  Seconds heartbeat;
  bool refreshes = false;
};

/// Divides the rate groups among the workers that share a store. Each commit renews this worker's lease. A
/// worker that reconnects to the store keeps the groups that are still leased to it.
class LeaseCoordinator final : public Coordinator {
 public:
  LeaseCoordinator(const Clock& clock, const Store& store, WorkerOptions options);

  void prepare() override;
  void merge_crawl(const Snapshot& store, CrawlRecord& crawl) override;
  /// Throws a usage Error if other workers are running with other settings.
  bool join(Transaction& store, const CrawlSettings& settings) override;
  /// Throws LeaseLost.
  void assign(Transaction& store, const WorkReport& report) override;
  void on_committed() override;
  [[nodiscard]] const Assignment& assignment() const override { return current_.assignment; }

  [[nodiscard]] Instant next_heartbeat() const override {
    return current_.last_balanced + options_.heartbeat;
  }
  [[nodiscard]] bool releases_own_groups() const override { return true; }

  [[nodiscard]] Seconds clock_offset() const override { return clock_offset_; }
  void take_over(RateGroupId group, PacerState& pacer, std::size_t most_uncommitted) override;
  void on_slowed(RateGroupId group, const PacerState& pacer) override { unsaved_pauses_[group] = pacer; }

  [[nodiscard]] bool may_send() const override;
  [[nodiscard]] bool is_poison(const UrlRecord& page, std::uint32_t max_attempts) const override {
    return poison_.is_poison(page, max_attempts);
  }
  bool admit(const PageTask& task, RateGroupId group, PendingBatch& batch) override {
    return poison_.admit(task, group, batch, clock_.now());
  }
  void on_finished(const PageTask& task, PendingBatch& batch) override { poison_.on_finished(task, batch); }

  [[nodiscard]] Instant last_renewal() const { return current_.renewed_at; }

 private:
  /// Times are by this process's clock.
  struct Membership {
    Assignment assignment{.fleet_has_work = true};
    std::uint64_t joins = 0;
    Instant renewed_at;
    Instant last_balanced;
  };

  [[nodiscard]] FleetRecord live_fleet(const Snapshot& store) const;
  WorkerRecord& renew(FleetRecord& fleet) const;
  void balance(const Snapshot& store, const WorkReport& report, FleetRecord& fleet, WorkerRecord& me);

  const Clock& clock_;
  const Store& store_;
  WorkerOptions options_;

  Instant prepared_at_;
  Instant store_time_;  ///< Read just after `prepared_at_`.
  Seconds clock_offset_{0};
  bool has_committed_ = false;

  Membership current_;
  Membership next_;  ///< Becomes current when its transaction is committed.
  std::map<RateGroupId, PacerState> unsaved_pauses_;
  PoisonGuard poison_;
  std::string merged_crawl_;  ///< The stored record's bytes, as last merged.
};

}  // namespace wikicrawl
