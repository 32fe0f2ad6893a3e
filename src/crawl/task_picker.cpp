#include "crawl/task_picker.h"

#include <fmt/format.h>

#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "frontier/edit_age.h"
#include "model/rate_group.h"
#include "url/host.h"

namespace wikicrawl {

namespace {

Url api_of(const Wiki& wiki) { return require_url(wiki.origin() + wiki.api_path + "?action=query"); }

}  // namespace

std::optional<Task> TaskPicker::next(const RateGroup& group, Site& site, Instant now) {
  if (auto robots = awaited_robots(site, now)) return std::move(*robots);
  std::optional<Task> task = next_in_queue(group, site, now);
  if (!task || !state_.session.covers(subject_of(*task))) return task;
  if (const LoginAttempt* attempt = state_.session.login_before(subject_of(*task))) {
    LoginTask login{attempt->request()};
    const bool is_api = attempt->login() != nullptr && attempt->login()->uses_api();
    return may_log_in_at(login.step.url, is_api, site) ? std::optional<Task>(std::move(login)) : std::nullopt;
  }
  if (auto* page = std::get_if<PageTask>(&*task); page != nullptr && !route(page->page, site))
    return std::nullopt;
  if (auto* probe = std::get_if<ProbeTask>(&*task); probe != nullptr && !route(probe->page, site))
    return std::nullopt;
  return task;
}

bool TaskPicker::may_log_in_at(const Url& url, bool is_api, Site& site) const {
  if ((is_api && state_.crawl.settings.allow_api) || state_.judge_listing(url, ListingKind::View).accepted())
    return true;
  site.block(fmt::format("the login needs {}{}, which robots.txt disallows. {}", url.origin(), url.path,
                         is_api ? "Add --allow-api if the site's API rules admit you."
                                : "Ask the site's operators to allow it."));
  return false;
}

bool TaskPicker::route(PageRequest& page, Site& site) const {
  if (const auto api = state_.session.page_api(page.url)) {
    page.through = api->url_for(page.url, page.variant);
    if (page.through) page.api = api;
    return !page.through || may_log_in_at(*page.through, true, site);
  }
  if (page.variant.empty()) return true;
  // An account's own choice of variant overrides the header, but not the parameter.
  Url url = page.url;
  url.query = (url.query ? *url.query + "&" : "") + "variant=" + page.variant;
  if (state_.judge_listing(url, ListingKind::View).accepted()) page.through = std::move(url);
  return true;
}

std::optional<Task> TaskPicker::next_in_queue(const RateGroup& group, Site& site, Instant now) {
  // Keeps transactions small when new rules exclude much of the queue.
  constexpr std::size_t kMostUpdatesInACommit = 256;
  PendingBatch& batch = state_.batch;
  for (; batch.updates.size() < kMostUpdatesInACommit; ++batch.decisions) {
    std::optional<UrlRecord> queued = state_.queue.peek(site.queue());
    if (queued && awaits_changes(*queued)) queued.reset();
    if (!queued || group.listing_pacer.next_start() <= now) {
      if (auto listing = state_.queue.peek(listing_queue(site.queue()))) queued = std::move(listing);
    }

    if (const ProbePage* probe = site.outages.probe_due(queued.has_value())) {
      Url url = require_url(probe->url);
      if (state_.judge(url, Depth::start()).accepted())
        return ProbeTask{
            {.url = std::move(url), .expects_wiki = probe->is_wiki, .variant = state_.crawl.settings.variant},
            pipeline_};
      site.outages.forget_probe_page(probe->url, batch.updates);
      continue;
    }

    if (!queued) break;
    Url url = require_url(queued->url);
    std::optional<FetchResult> result = check(*queued, url);
    if (!result && queued->listing)
      return may_try_again(*queued, site) ? std::optional<Task>(listing_task(*queued, std::move(url)))
                                          : std::nullopt;
    if (const Wiki* wiki = result ? nullptr : wiki_for_text(*queued, url))
      return text_task(*wiki, *queued, site, group.listing_pacer.next_start() <= now + Seconds(0.05));
    if (!result) return page_task(*queued, std::move(url));
    state_.queue.claim(queued->id, site.queue());
    batch.updates.push_back({queued->id, std::move(*result)});
  }
  return std::nullopt;
}

bool TaskPicker::awaits_changes(const UrlRecord& page) const {
  const ChangeFeed* feed = state_.crawl.settings.min_edit_age > 0
                               ? unfinished_refresh(state_.counters.sources, page.url)
                               : nullptr;
  if (feed == nullptr || page.depth.is_start())
    return false;  // The refresh may need the start page to find the API.
  return feed->run.state == SourceState::Running || has(state_.awaiting_robots, feed->origin);
}

bool TaskPicker::may_try_again(const UrlRecord& listing, Site& site) {
  constexpr std::uint64_t kRoundsInARun = 4;
  if (listing.attempts == 0) return true;
  const std::uint32_t earlier =
      attempts_before_run_.try_emplace(listing.id, listing.attempts - 1).first->second;
  if (listing.attempts < earlier + (kRoundsInARun * state_.crawl.settings.max_attempts)) return true;
  site.block(
      fmt::format("the API of {} keeps failing ({}), so the refresh is unfinished. The next one goes on from "
                  "the same place.",
                  site.name(), listing.reason));
  return false;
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
      state_.counters.sources, [&](const PageListing& one) { return one.run.number == queued.listing->run; });
  const ChangeFeed* feed = find_source<ChangeFeed>(
      state_.counters.sources, [&](const ChangeFeed& one) { return one.run.number == queued.listing->run; });
  return {queued.id,
          {std::move(url), queued.listing->kind, state_.crawl.wikis, settings.scope, settings.agent,
           feed != nullptr ? feed->since : 0, listing != nullptr && listing->kind == SourceKind::Api,
           keeps_templates(settings, state_.counters), settings.fetches_wikitext}};
}

PageTask TaskPicker::page_task(const UrlRecord& queued, Url url) const {
  PageRequest page{std::move(url), queued.depth.is_start(), queued.expects_wiki, queued.times_put_back()};
  page.is_outside = queued.is_outside();
  if (!page.is_outside) page.variant = state_.crawl.settings.variant;
  page.named_namespaces = named_namespaces(state_.crawl, page.url);
  if (const auto stored =
          queued.answered_at != 0 ? world_.store.snapshot()->page_of(queued.id) : std::nullopt) {
    // A wiki's page must not be replaced by something that is not one.
    page.expects_wiki |=
        stored->revision.has_value() || (queued.expected && find_wiki(state_.crawl.wikis, page.url));
    page.was_open_to_login = state_.session.covers(page.url);
    if (queued.conditional) page.validators = stored->validators;
  }
  return {queued.id, std::move(page), queued.unanswered_tries > 0, pipeline_};
}

const Wiki* TaskPicker::wiki_for_text(const UrlRecord& queued, const Url& url) const {
  const auto match = state_.crawl.settings.fetches_wikitext || queued.is_text_request()
                         ? find_wiki(state_.crawl.wikis, url)
                         : std::nullopt;
  if (!match || match->address.view != PageAddress::View::Page || match->address.title.empty() ||
      contains(match->address.title, "|"))
    return nullptr;
  // A start page's HTML tells where the API is.
  return queued.depth.is_start() && match->wiki->api_path.empty() ? nullptr : match->wiki;
}

std::optional<Task> TaskPicker::text_task(const Wiki& wiki, const UrlRecord& first, Site& site,
                                          bool is_due) const {
  const TextApi* api = wiki.api_path.empty() ? nullptr : engine_of(wiki).text_api();
  if (api == nullptr && site.is_busy()) return std::nullopt;  // The start page may yet name it.
  if (api == nullptr) {
    site.block(fmt::format("--fetch wikitext needs an API, and {} names none. Go on with --fetch html.",
                           site.name()));
  } else if (!state_.judge_listing(api_of(wiki), ListingKind::Api).accepted()) {
    site.block(
        fmt::format("--fetch wikitext needs the API, which the robots.txt of {} disallows. Add --allow-api "
                    "if the site's API rules admit you, or go on with --fetch html.",
                    site.name()));
  }
  if (api == nullptr || !site.blocked().empty()) return std::nullopt;

  // Each time that pages are put back, their request halves, until one that always fails is alone.
  const std::size_t most = is_due && first.attempts == 0
                               ? api->titles_in_a_request(wiki) >> std::min(first.times_put_back(), 16U)
                               : 1;
  TextTask task{wiki, require_url(first.url), {}, pipeline_};
  for (const UrlRecord& queued : most > 1 ? state_.queue.peek(site.queue(), most) : std::vector{first}) {
    const Url url = require_url(queued.url);
    const bool may_join = queued.attempts == 0 && wiki_for_text(queued, url) == &wiki && !check(queued, url);
    if (queued.id == first.id || may_join)
      task.pages.push_back({queued.id, queued.url, engine_of(wiki).address_of(wiki, url).value().title,
                            !judge(queued, url).links_only, queued.is_text_request()});
  }
  if (task.pages.empty()) state_.queue.invalidate(site.queue());  // Another worker has changed the queue.
  return task.pages.empty() ? std::nullopt : std::optional<Task>(std::move(task));
}

std::optional<FetchResult> TaskPicker::check(const UrlRecord& queued, const Url& url) const {
  if (Decision decision = judge(queued, url); !decision.accepted())
    return Rejected{{decision.skip, std::move(decision.reason)}};
  if (queued.is_listing_of(ListingKind::CategoryPage) && state_.session.page_api(url))
    return Failed{"this login opens only the API, which lists no member; check the category's spelling",
                  true};
  if (const std::int64_t now =
          queued.pending.time != 0 ? time_of_listing(state_.counters.sources, queued.url) : 0;
      now != 0 && is_too_new(queued, state_.crawl.settings, now))
    return HeldBack{};
  constexpr std::int64_t kLongestWaitForApi = 7 * 86400;
  if (queued.is_listing_of(ListingKind::Api) && queued.attempts >= state_.crawl.settings.max_attempts) {
    const ChangeFeed* feed = unfinished_refresh(state_.counters.sources, queued.url);
    // This run's own failures must show that the API is still broken.
    const auto earlier = attempts_before_run_.find(queued.id);
    if (feed != nullptr && world_.clock.unix_time() - feed->refresh_began_here_at > kLongestWaitForApi &&
        earlier != attempts_before_run_.end() &&
        queued.attempts > earlier->second + 1 + state_.crawl.settings.max_attempts)
      return Failed{queued.reason, true};
  }
  if (world_.coordinator.is_poison(queued, state_.crawl.settings.max_attempts))
    return Failed{counted(queued.unanswered_tries, "worker") + " died or froze while fetching it", true};
  return std::nullopt;
}

Decision TaskPicker::judge(const UrlRecord& queued, const Url& url) const {
  if (queued.listing) return state_.judge_listing(url, queued.listing->kind);
  if (queued.is_text_request()) {
    const Wiki* wiki = wiki_for_text(queued, url);
    return wiki == nullptr || wiki->api_path.empty()
               ? Decision{SkipReason::NotAnArticle, "no API gives its wikitext"}
               : state_.judge_listing(api_of(*wiki), ListingKind::Api);
  }
  Decision decision = state_.judge(url, queued.depth);
  if (!queued.is_outside() || !decision.accepted()) return decision;
  if (!is_loopback(url.host) && state_.crawl.settings.contact.empty())
    return {SkipReason::Unreachable, "a host that is not loopback takes --contact"};
  const std::string trouble = state_.outside_hosts.why_given_up(url);
  return trouble.empty() ? decision : Decision{SkipReason::Unreachable, trouble};
}

}  // namespace wikicrawl
