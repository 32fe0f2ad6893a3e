#pragma once

#include "crawl/login/session.h"
#include "crawl/pending_batch.h"
#include "crawl/policies/outside_hosts.h"
#include "crawl/queue_reader.h"
#include "crawl/tasks/classified_response.h"

namespace wikicrawl {

/// What one run knows, shared by the parts of the crawl loop.
struct CrawlState {
  CrawlState(const Store& store, CrawlRecord record, Credentials credentials);

  /// By the crawl's scope and by robots.txt, as far as that has arrived.
  [[nodiscard]] Decision judge(const Url& url, Depth depth) const;
  /// By robots.txt alone, which --allow-api overrides for the API's own address.
  [[nodiscard]] Decision judge_listing(const Url& url, ListingKind kind) const;

  /// Notes whether one of the crawl's sites first responded from a public or a private address.
  void learn_address(const Url& url, const std::string& address);
  /// Notes what a response tells of its wiki and its site, and makes a redirect's target canonical.
  void learn_from(const Url& url, bool is_start, ClassifiedResponse& response);

  CrawlRecord crawl;  ///< Saved by every commit.
  const Scope scope;
  RobotsCache robots;
  OutsideHosts outside_hosts;
  QueueReader queue;
  Session session;
  /// By site, what to tell the user of each wiki whose API has asked for a login in vain.
  std::map<std::string, std::string> private_wikis;
  PendingBatch batch{.plan_is_due = true};

  // As of the last commit.
  Counters counters;
  std::uint64_t pages = 0;
  Strings awaiting_robots;  ///< The origins whose refresh waits for a current robots.txt.
};

}  // namespace wikicrawl
