#pragma once

#include <list>
#include <map>

#include "base/clock.h"
#include "crawl/frontier.h"
#include "crawl/outside_hosts.h"
#include "crawl/page_reader.h"
#include "crawl/rate_meter.h"
#include "crawl/site.h"
#include "http/fetcher.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// All that the crawl loop knows of the world. Tests put fakes here.
struct CrawlSeams {
  const Clock& clock;
  Fetcher& fetcher;
  PageReader& reader;
  Store& store;
  Seconds tick{0.2};  ///< The longest time between two looks at `stop`, and two reports of progress.
};

/// The crawl loop: start what the pacers allow, wait, read the answers, commit.
class Crawler {
 public:
  /// `crawl` comes from plan_crawl(). Of `options`, only the limits of this run and the hooks are used.
  Crawler(const CrawlSeams& seams, CrawlRecord crawl, const CrawlOptions& options);

  CrawlResult run();

 private:
  struct Job {
    enum class Kind : std::uint8_t { Page, Probe, Robots, Listing };

    Kind kind = Kind::Page;
    PageRequest request;  ///< For Robots, the page that needs the rules.
    UrlId url_id = 0;
    Site* site = nullptr;
    Instant started;
    Instant not_before;
    // Of a listing.
    std::optional<ListingContext> listing;
    Seconds took{0};
    bool limit_was_counted = false;
    bool is_outside = false;
    Url asked;  ///< Once it is started.

    [[nodiscard]] bool goes_alone() const { return kind == Kind::Probe || kind == Kind::Robots; }
  };

  void add_new_sites();
  void add_outside_sites();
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
  void start(Job job, const Url& url);
  [[nodiscard]] bool has_pages_to_spend() const;

  void wait_until(Instant moment);
  void on_error_head(const Response& head);
  void on_response(Response response);
  void on_robots(const Job& job, const Response& response);
  void on_answer(RequestId id, Answer answer);

  [[nodiscard]] bool commit_is_due() const;
  void commit(bool closing);
  [[nodiscard]] std::optional<CrawlResult::End> reason_to_stop() const;
  CrawlResult finish(CrawlResult::End end);
  CrawlProgress progress();

  CrawlSeams seams_;
  const CrawlOptions& options_;
  RobotsKeeper robots_;
  Frontier frontier_;
  CrawlSettings polite_settings_;
  std::list<Site> sites_;  ///< The crawl's own first.
  OutsideHosts outside_;
  bool queue_may_have_new_sites_ = true;
  std::size_t authorities_seen_ = 0;
  std::map<RequestId, Job> jobs_;
  RequestId last_request_ = 0;
  std::size_t answers_since_commit_ = 0;
  bool must_commit_ = false;
  Instant planned_start_ = Instant::max();  ///< Of the next request that waits only for its pacer.
  Instant deadline_;
  RateMeter rate_;
};

/// Runs a crawl on the real clock, network and store.
CrawlResult run_crawl(const CrawlOptions& options);

}  // namespace wikicrawl
