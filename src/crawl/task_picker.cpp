#include "crawl/task_picker.h"

#include "engines/namespaces.h"
#include "model/rate_group.h"
#include "url/host.h"

namespace wikicrawl {

std::optional<Task> TaskPicker::next(const RateGroup& group, Site& site, Instant now) {
  // Keeps transactions small when new rules exclude much of the queue.
  constexpr std::size_t kMostUpdatesInACommit = 256;
  if (auto robots = awaited_robots(site, now)) return std::move(*robots);
  PendingBatch& batch = state_.batch;
  for (; batch.updates.size() < kMostUpdatesInACommit; ++batch.decisions) {
    std::optional<UrlRecord> queued = state_.queue.peek(site.queue());
    if (!queued || group.listing_pacer.next_start() <= now) {
      if (auto listing = state_.queue.peek(listing_queue(site.queue()))) queued = std::move(listing);
    }

    if (const ProbePage* probe = site.outages.probe_due(queued.has_value())) {
      Url url = require_url(probe->url);
      if (state_.judge(url, Depth::start()).accepted())
        return ProbeTask{{.url = std::move(url), .expects_wiki = probe->is_wiki}, pipeline_};
      site.outages.forget_probe_page(probe->url, batch.updates);
      continue;
    }

    if (!queued) break;
    Url url = require_url(queued->url);
    std::optional<FetchResult> result = check(*queued, url);
    if (!result && queued->listing != ListingKind::None) return listing_task(*queued, std::move(url));
    if (!result) return page_task(*queued, std::move(url));
    state_.queue.claim(queued->id, site.queue());
    batch.updates.push_back({queued->id, std::move(*result)});
  }
  return std::nullopt;
}

std::optional<RobotsTask> TaskPicker::awaited_robots(const Site& site, Instant now) const {
  for (const std::string& origin : state_.awaiting_robots) {
    const Url url = require_url(origin);
    if (site_of(url) == site.name() && state_.robots.rules(url) == nullptr)
      return state_.robots.task_before(url, now);
  }
  return std::nullopt;
}

ListingTask TaskPicker::listing_task(const UrlRecord& queued, Url url) const {
  const CrawlSettings& settings = state_.crawl.settings;
  const PageListing* listing = find_source<PageListing>(
      state_.counters.sources, [&](const PageListing& one) { return one.run.number == queued.run; });
  const ChangeFeed* feed = find_source<ChangeFeed>(
      state_.counters.sources, [&](const ChangeFeed& one) { return one.run.number == queued.run; });
  return {queued.id,
          {std::move(url), queued.listing, state_.crawl.wikis, settings.scope, settings.agent,
           feed != nullptr ? feed->since : 0, listing != nullptr && listing->kind == SourceKind::Api}};
}

PageTask TaskPicker::page_task(const UrlRecord& queued, Url url) const {
  PageRequest page{std::move(url), queued.depth.is_start(), queued.expects_wiki, queued.times_put_back()};
  page.named_namespaces = named_namespaces(state_.crawl, page.url);
  if (const auto stored =
          queued.answered_at != 0 ? world_.store.snapshot()->page_of(queued.id) : std::nullopt) {
    // A wiki's page must not be replaced by something that is not one.
    page.expects_wiki |= stored->revision.has_value();
    if (queued.conditional) page.validators = stored->validators;
  }
  return {queued.id, std::move(page), queued.is_outside(), queued.unanswered_tries > 0, pipeline_};
}

std::optional<FetchResult> TaskPicker::check(const UrlRecord& queued, const Url& url) const {
  if (Decision decision = judge(queued, url); !decision.accepted())
    return Rejected{{decision.skip, std::move(decision.reason)}};
  if (world_.coordinator.is_poison(queued, state_.crawl.settings.max_attempts))
    return Failed{counted(queued.unanswered_tries, "worker") + " died or froze while fetching it", true};
  return std::nullopt;
}

Decision TaskPicker::judge(const UrlRecord& queued, const Url& url) const {
  if (queued.listing != ListingKind::None) return state_.judge_listing(url, queued.listing);
  Decision decision = state_.judge(url, queued.depth);
  if (!queued.is_outside() || !decision.accepted()) return decision;
  if (!is_loopback(url.host) && state_.crawl.settings.contact.empty())
    return {SkipReason::Unreachable, "a host that is not loopback takes --contact"};
  const std::string trouble = state_.outside_hosts.why_given_up(url);
  return trouble.empty() ? decision : Decision{SkipReason::Unreachable, trouble};
}

}  // namespace wikicrawl
