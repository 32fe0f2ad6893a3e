#pragma once

#include <list>
#include <map>

#include "base/clock.h"
#include "crawl/frontier.h"
#include "crawl/parser_pool.h"
#include "crawl/policies/outside_hosts.h"
#include "crawl/rate_meter.h"
#include "crawl/site.h"
#include "http/fetcher.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// All that the crawl loop knows of the world. Tests put fakes here.
struct CrawlDependencies {
  const Clock& clock;
  Fetcher& fetcher;
  ParserPool& reader;
  Store& store;
  Seconds tick{0.2};  ///< The longest time between two looks at `stop`, and two reports of progress.
};

/// What a worker keeps when it has to start over without its store.
struct WorkerMemory {
  std::string name = new_worker_name();
  std::map<SiteId, PacerState> pauses;  ///< That sites have asked for since the last commit.
  bool has_joined = false;
  std::uint64_t pages_stored = 0;
  CrawlProgress totals;
};

/// The crawl loop: start what the pacers allow, wait, read the answers, commit.
class Crawler {
 public:
  /// `crawl` comes from plan_crawl(). Of `options`, only the limits of this run and the hooks are used.
  Crawler(const CrawlDependencies& seams, CrawlRecord crawl, const CrawlOptions& options,
          WorkerMemory& memory);

  CrawlResult run();

 private:
  struct Job {
    enum class Kind : std::uint8_t { Page, Probe, Robots, Listing };

    Kind kind = Kind::Page;
    PageRequest request;  ///< For Robots, the page that needs the rules.
    UrlId url_id = 0;
    Site* site = nullptr;
    Instant started;
    std::int64_t unix_time = 0;
    Instant not_before;
    // Of a listing.
    std::optional<ListingRequest> listing;
    Seconds took{0};
    bool limit_was_counted = false;
    bool is_outside = false;
    bool is_in_doubt = false;
    Url asked;  ///< Once it is started.

    [[nodiscard]] bool goes_alone() const { return kind == Kind::Probe || kind == Kind::Robots; }
  };

  void learn_own_sites();
  /// Opens and closes sites as the last commit has settled.
  void follow_crew();
  // A robots.txt can redirect to another site, whose interval then holds for that request too.
  [[nodiscard]] Instant earliest_hop_to(const std::string& budget) const;
  void note_hop(const Job& job);
  void open_site(SiteId id, const Snapshot& snapshot);
  /// Starts what all sites allow. False if none has work left.
  bool take_turns();
  [[nodiscard]] Decision judge(const Job& job, const UrlRecord& queued) const;
  [[nodiscard]] ActivityRecord activity() const;
  /// Returns when to look again, or nothing if the site has no work left.
  std::optional<Instant> start_requests(Site& site);
  /// The next page, listing or probe, passing over what the rules have closed since it was queued.
  std::optional<Job> next_job(Site& site);
  [[nodiscard]] Job job_for(const UrlRecord& queued, Site& site) const;
  [[nodiscard]] std::optional<Job> awaited_robots_job(Site& site) const;
  /// A page in doubt is noted in the store first, and is this worker's only such one until it has answered.
  bool is_cleared(const Job& job);
  void start(Job job, const Url& url);
  [[nodiscard]] bool has_pages_to_spend() const;

  void wait_until(Instant moment);
  void on_error_head(const Response& head);
  void on_response(Response response);
  void on_robots(const Job& job, const Response& response);
  void on_answer(RequestId id, ClassifiedResponse answer);

  [[nodiscard]] bool commit_is_due() const;
  void commit(bool closing);
  [[nodiscard]] std::optional<CrawlResult::End> reason_to_stop() const;
  CrawlResult finish(CrawlResult::End end);
  CrawlProgress progress();

  CrawlDependencies seams_;
  const CrawlOptions& options_;
  WorkerMemory& memory_;
  Crew crew_;
  RobotsCache robots_;
  Frontier frontier_;
  std::shared_ptr<const PagePipeline> pipeline_ = std::make_shared<PagePipeline>(frontier_.crawl().settings);
  CrawlSettings polite_settings_;
  std::list<Site> sites_;  ///< The crawl's own first.
  OutsideHosts outside_;
  std::map<SiteId, std::string> own_sites_;  ///< The crawl's budgets, whoever has them.
  std::vector<SiteId> unopened_;             ///< Taken, but with nothing queued after all.
  StringMap<Instant> last_hops_;
  bool looks_for_work_ = true;
  struct {
    SiteId site = 0;
    UrlId page = 0;
    Instant since;
  } doubted_;
  Instant oldest_uncommitted_;
  std::size_t authorities_seen_ = 0;
  std::map<RequestId, Job> jobs_;
  RequestId last_request_ = 0;
  std::size_t answers_since_commit_ = 0;
  bool must_commit_ = false;
  Instant planned_start_ = Instant::max();  ///< Of the next request that waits only for its pacer.
  Instant deadline_;
  RateMeter rate_;
};

}  // namespace wikicrawl
