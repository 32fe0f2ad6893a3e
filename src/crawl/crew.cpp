#include "crawl/crew.h"

#include <unistd.h>

#include <array>
#include <random>

#include "base/error.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

/// Further outside sites wait in the store until one of a worker's is done.
constexpr std::size_t kMostOutsideSites = 2000;
/// For the last request to arrive, and for clocks that run at different speeds.
constexpr double kUsableShareOfALease = 0.9;

/// The sites with a queue, and the crawl's own that nobody has looked at since they last had one.
std::set<SiteId> sites_with_work(const Snapshot& snapshot, const std::set<SiteId>& own, FleetRecord& fleet) {
  std::set<SiteId> queued;
  for (const auto& [lane, id] : snapshot.queue_heads())
    queued.insert(own.contains(listing_queue(lane)) ? listing_queue(lane) : lane);
  std::erase_if(fleet.finished, [&](const FleetRecord::Finished& site) {
    return !own.contains(site.site) || (site.refusal.empty() && queued.contains(site.site));
  });
  queued.insert(own.begin(), own.end());
  for (const FleetRecord::Finished& site : fleet.finished) queued.erase(site.site);
  for (const WorkerRecord& worker : fleet.workers) queued.insert(worker.sites.begin(), worker.sites.end());
  return queued;
}

}  // namespace

Crew::Crew(const Clock& clock, const Store& store, std::string name, Seconds lease, Seconds heartbeat,
           bool refreshes, bool rejoins)
    : clock_(clock),
      store_(store),
      name_(std::move(name)),
      lease_(lease),
      heartbeat_(std::min(heartbeat, lease / 5)),
      is_shared_(store.shared_time().has_value()),
      refreshes_(refreshes),
      rejoins_(rejoins) {}

bool Crew::join(Transaction& transaction, const CrawlSettings& settings) {
  if (!is_shared_) return false;
  FleetRecord fleet = transaction.fleet();
  drop_the_expired(fleet);
  const bool differs = encode(CrawlRecord{.settings = settings}) !=
                       encode(CrawlRecord{.settings = transaction.crawl().settings});
  bool is_under_way = rejoins_;
  for (const WorkerRecord& worker : fleet.workers) {
    if (differs && worker.name != name_)
      fail_usage(
          "the worker {} is running with other settings. Give the same flags or only --resume. To change "
          "them, stop every worker; a killed one counts until its lease ends.",
          worker.name);
    is_under_way |= worker.refreshes;
  }
  if (std::ranges::find(fleet.workers, name_, &WorkerRecord::name) == fleet.workers.end())
    fleet.workers.push_back({.name = name_, .refreshes = refreshes_});
  renew(fleet);
  fleet.finished.clear();  // A new run tries every site again.
  state_.joins = ++fleet.joins;
  transaction.put_fleet(fleet);
  return is_under_way;
}

void Crew::prepare() {
  asked_at_ = clock_.now();
  if (!is_shared_) return;
  shared_time_ = store_.shared_time().value();
  const Seconds took = clock_.now() - asked_at_;
  // A slow answer would make the estimate worse.
  if (constexpr Seconds kQuick{0.05}; !has_committed_ || took < kQuick)
    skew_ = shared_time_ - asked_at_ - (took / 2);
}

void Crew::drop_the_expired(FleetRecord& fleet) const {
  std::erase_if(fleet.workers, [&](const WorkerRecord& worker) { return worker.expires <= shared_time_; });
}

WorkerRecord& Crew::renew(FleetRecord& fleet) const {
  const auto me = std::ranges::find(fleet.workers, name_, &WorkerRecord::name);
  if (me == fleet.workers.end())
    throw LeaseLost("this worker's lease ran out, as it was frozen or cut off for longer than --lease");
  me->expires = shared_time_ + lease_;
  return *me;
}

void Crew::take_part(Transaction& transaction, const Report& report, bool looks_for_work) {
  FleetRecord fleet = is_shared_ ? transaction.fleet()
                                 : FleetRecord{{{name_, {}, {state_.sites.begin(), state_.sites.end()}}}};
  if (is_shared_) drop_the_expired(fleet);
  WorkerRecord& me = is_shared_ ? renew(fleet) : fleet.workers[0];
  me.activity = report.activity;
  std::erase_if(me.sites, [&](SiteId site) { return has(report.given_back, site); });
  next_ = state_;
  next_.met_newcomer = std::exchange(next_.joins, fleet.joins) != fleet.joins;
  if (!next_.met_newcomer)
    fleet.finished.insert(fleet.finished.end(), report.finished.begin(), report.finished.end());
  next_.surplus -= std::min(next_.surplus, report.given_back.size());
  next_.has_looked =
      !has_committed_ || looks_for_work || !report.given_back.empty() || asked_at_ >= next_heartbeat();
  if (next_.has_looked && !report.leaves) {
    std::set<SiteId> wanted = sites_with_work(transaction, report.own_sites, fleet);
    std::size_t outside = 0;
    std::erase_if(wanted, [&](SiteId site) {
      return !report.own_sites.contains(site) && !has(me.sites, site) &&
             ++outside + me.sites.size() > kMostOutsideSites * fleet.workers.size();
    });
    take_share(fleet, me, wanted);
  }
  next_.sites = {me.sites.begin(), me.sites.end()};
  next_.refusals.clear();
  for (const FleetRecord::Finished& site : fleet.finished) add_once(next_.refusals, site.refusal);
  if (report.leaves)
    std::erase_if(fleet.workers, [&](const WorkerRecord& worker) { return worker.name == name_; });
  if (is_shared_) transaction.put_fleet(fleet);
  if (!is_shared_ || report.leaves) transaction.put_activity(report.activity);
}

void Crew::take_share(FleetRecord& fleet, WorkerRecord& me, const std::set<SiteId>& wanted) {
  std::set<SiteId> free = wanted;
  std::size_t rank = 0;  // Those who have the most keep the remainder, so that no site moves in vain.
  for (const WorkerRecord& worker : fleet.workers) {
    for (const SiteId site : worker.sites) free.erase(site);
    rank += std::pair(worker.sites.size(), worker.name) > std::pair(me.sites.size(), me.name) ? 1 : 0;
  }
  const std::size_t share =
      (wanted.size() / fleet.workers.size()) + (rank < wanted.size() % fleet.workers.size() ? 1 : 0);
  for (auto site = free.begin(); site != free.end() && me.sites.size() < share; ++site)
    me.sites.push_back(*site);
  next_.surplus = me.sites.size() - std::min(me.sites.size(), share);
  next_.is_busy = !wanted.empty();
}

void Crew::on_committed() {
  state_ = next_;
  has_committed_ = true;
  valid_until_ = asked_at_ + (lease_ * kUsableShareOfALease);
  if (state_.has_looked) last_look_ = asked_at_;
}

std::string new_worker_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("{}:{}:{:04x}", host.data(), getpid(), std::random_device()() & 0xFFFFU);
}

}  // namespace wikicrawl
