#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "crawl/crew.h"
#include "crawl/listings/listing_planner.h"
#include "crawl/listings/titles_file.h"
#include "crawl/robots_cache.h"
#include "crawl/tasks/listing_response.h"
#include "crawl/tasks/page_response.h"
#include "frontier/crawl_transaction.h"

namespace wikicrawl {

/// The crawl loop's view of the store: it leases queued URLs and takes their outcomes. A lease is not
/// written down, so after a kill every URL without a committed outcome is simply still queued.
class Frontier {
 public:
  /// Joins the crew, and commits the crawl's settings, its start URLs and any titles.
  Frontier(Store& store, CrawlRecord crawl, const RobotsCache& robots, ListingPlanner plan,
           const std::optional<TitleList>& titles, Crew& crew);
  Frontier(const Frontier&) = delete;
  Frontier& operator=(const Frontier&) = delete;

  [[nodiscard]] const CrawlRecord& crawl() const { return crawl_; }
  [[nodiscard]] const Counters& counters() const { return counters_; }
  [[nodiscard]] std::uint64_t pages() const { return pages_; }
  [[nodiscard]] std::uint64_t pages_stored_in_last_commit() const { return pages_stored_; }
  [[nodiscard]] std::unique_ptr<Snapshot> snapshot() const { return store_.snapshot(); }

  /// By the crawl's scope and by robots.txt, as far as that has arrived.
  [[nodiscard]] Decision judge(const Url& url, Depth depth) const;
  /// By robots.txt alone, which --allow-api overrides for the API's own address.
  [[nodiscard]] Decision judge_listing(const Url& url, ListingKind kind) const;
  [[nodiscard]] ListingRequest listing_context(const UrlRecord& record) const;
  [[nodiscard]] const ListingPlanner& plan() const { return plan_; }
  /// Whether a commit would get on with the listings, even with nothing else pending.
  [[nodiscard]] bool has_plans() const { return plan_is_due_; }

  /// The first queued URL of a site, or of its listing lane, that is not leased.
  std::optional<UrlRecord> next(SiteId lane);
  void lease(UrlId id, SiteId site);
  /// next() remembers what it found until a commit changes that queue, or until this.
  void forget_queue() { next_.clear(); }

  void plan_again() { plan_is_due_ = true; }
  void take_site(SiteId site);
  /// Also ends the leases of its URLs.
  void give_up_site(SiteId site);

  /// Learns what an answer tells about the site, and gives a redirect's target its one spelling.
  void learn_from(const PageRequest& request, ClassifiedResponse& answer);

  // All of these take effect at the next commit, which also ends the outcomes' leases.
  std::vector<UrlUpdate>& outcomes() { return outcomes_; }
  Traffic& traffic() { return traffic_; }
  /// Notes where one of the crawl's sites first answered from.
  void learn_address(const Url& url, const std::string& address);
  void count_request() { ++requests_; }
  void count_rate_limit() { ++rate_limits_; }
  void add_robots(RobotsCache::Update update) { robots_updates_.push_back(std::move(update)); }
  void set_blocked(std::string reason) { crawl_.blocked = std::move(reason); }

  /// One transaction for all that is pending, and for what `also` writes.
  void commit(const std::function<void(Transaction&)>& also);

 private:
  /// Like Store::write, which may run `change` again.
  void write(const std::function<void(Transaction&)>& change);

  /// Adds what other workers have learnt.
  void merge_stored_crawl(const Snapshot& snapshot);

  Store& store_;
  CrawlRecord crawl_;
  const RobotsCache& robots_;
  Scope scope_;
  SeenUrls seen_;
  FrontierRules rules_;
  ListingPlanner plan_;
  bool plan_is_due_ = true;

  std::unordered_map<UrlId, SiteId> leased_;
  std::unordered_map<SiteId, std::optional<UrlRecord>> next_;
  std::string stored_crawl_;  ///< Its bytes, as this worker last saw them.
  std::vector<UrlUpdate> outcomes_;
  std::vector<RobotsCache::Update> robots_updates_;
  bool met_new_wiki_ = false;
  Traffic traffic_;
  std::uint64_t requests_ = 0;
  std::uint64_t rate_limits_ = 0;

  Counters counters_;
  std::uint64_t pages_ = 0;
  std::uint64_t pages_stored_ = 0;
};

}  // namespace wikicrawl
