#include "crawl/settings.h"
#include "support/check.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

using End = CrawlResult::End;

/// Answers the first request for p1 with `reply`, and returns how long the site is then left alone.
double pause_after(const Reply& reply) {
  World world;
  world.add_star(4);
  world.options.max_attempts = 1;
  world.override = [&](const Url& url) {
    return url.path == "/wiki/p1" && world.count(url.path) == 1 ? std::optional(reply) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().totals.pages, 5);
  EXPECT_EQ(world.status().counters.rate_limited, 1);
  return world.visits.at(4).time - world.visits.at(3).time - reply.latency;
}

TEST(Politeness, RetryAfterHoldsTheWholeSiteAndUsesNoAttempt) {
  const Header date{"date", "Mon, 01 Jan 2001 00:00:00 GMT"};
  for (const int status : {429, 503}) {
    EXPECT_NEAR(pause_after({status, "", {{"retry-after", "900"}}}), 900, 0.001);
    EXPECT_NEAR(pause_after({status, "", {date, {"retry-after", "Mon, 01 Jan 2001 00:02:00 GMT"}}}), 120,
                0.001);
  }
  EXPECT_NEAR(pause_after({429}), 5, 0.001);
}

TEST(Politeness, AKillDuringARetryAfterDoesNotShortenIt) {
  World world;
  world.add_star(1);
  world.override = [&](const Url&) {
    return world.visits.size() == 3 ? std::optional(Reply{429, "", {{"retry-after", "600"}}}) : std::nullopt;
  };
  world.options.on_progress = [&](const CrawlProgress& progress) {
    if (contains(progress.waiting, "asked for a pause") && world.time() < 500) throw Crash();
  };
  while (world.time() < 500) {
    EXPECT_THROW(world.crawl(), Crash);
    world.pass(100);
  }
  EXPECT_EQ(world.crawl().end, End::Complete);
  EXPECT_GE(world.visits.at(3).time - world.visits.at(2).time, 600);
}

TEST(Politeness, RestartsInALoopKeepTheCrawlDelay) {
  World world;
  world.add_star(3);
  world.replies["/robots.txt"].body = "User-agent: *\nCrawl-delay: 7.5";
  for (std::size_t run = 1; run <= 3; ++run) {
    world.crashes = [&] { return world.visits.size() >= 2 * run; };
    EXPECT_THROW(world.crawl(), Crash);
  }
  world.crashes = nullptr;
  EXPECT_EQ(world.crawl().totals.pages, 4);
  EXPECT_GE(world.least_gap(), 7.5);
  EXPECT_EQ(world.status().interval, Seconds(7.5));
}

TEST(Politeness, SitesOfOneFarmShareTheIntervalAndOthersDoNot) {
  for (const auto& [other, shared] : {std::pair("de.wikipedia.org", true), std::pair("wiki.test", false)}) {
    World world;
    world.add_star(3);
    world.options.urls = {"https://en.wiktionary.org/wiki/start",
                          std::string("https://") + other + "/wiki/start"};
    EXPECT_EQ(world.crawl().totals.pages, 8);
    EXPECT_EQ(world.least_gap() >= 0.2, shared);
  }
}

TEST(Politeness, NoMoreRequestsAreOpenThanConcurrency) {
  World world;
  world.add_star(12);
  for (auto& [path, reply] : world.replies) reply.latency = 10;
  world.options.concurrency = 3;
  world.crawl();
  for (std::size_t i = 5; i < world.visits.size(); ++i)
    EXPECT_NEAR(world.visits[i].time - world.visits[i - 3].time, 10, 0.01);
}

TEST(Politeness, NothingIsFetchedWhileRobotsTxtFails) {
  for (const Reply& failure : {Reply{500}, Reply{429}, Reply{0, "", {}, FetchError::Network}}) {
    World world;
    world.add_page("start");
    world.override = [&](const Url& url) {
      return url.path == "/robots.txt" && world.time() < 300 ? std::optional(failure) : std::nullopt;
    };
    EXPECT_EQ(world.crawl().totals.pages, 1);
    EXPECT_GT(world.visits.back().time, 300);
    EXPECT_EQ(world.count("/wiki/start"), 1);
  }
}

TEST(Politeness, RobotsTxtIsFollowedThroughFiveRedirects) {
  World world;
  world.add_star(2);
  world.replies["/robots.txt"] = redirect_to("/r1");
  for (int i = 1; i < 5; ++i)
    world.replies["/r" + std::to_string(i)] = redirect_to("r" + std::to_string(i + 1));
  world.replies["/r5"].body = "User-agent: *\nDisallow: /wiki/p0";
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"p1", "start"}));
  EXPECT_GE(world.least_gap(), 0.2);
}

TEST(Politeness, NewRulesHoldForWhatIsAlreadyQueued) {
  World world;
  world.add_star(40);
  world.override = [&](const Url& url) -> std::optional<Reply> {
    if (url.path != "/robots.txt") return std::nullopt;
    return Reply{200, std::string("User-agent: *\nCrawl-delay: 3600\nDisallow: ") +
                          (world.time() > 0 ? "/wiki/p3" : "/wiki/p0")};
  };
  world.crawl();
  EXPECT_EQ(world.count("/wiki/p35"), 0);
  EXPECT_EQ(world.count("/wiki/p0"), 1);
  EXPECT_GE(world.count("/robots.txt"), 3);
}

TEST(Politeness, AClosedStartUrlBlocksTheCrawlAndKeepsTheQueue) {
  World world;
  world.add_star(5);
  world.options.max_pages = 2;
  world.crawl();
  world.options.max_pages.reset();
  world.replies["/robots.txt"].body = "User-agent: wikicrawl\nDisallow: /";
  EXPECT_CONTAINS(world.crawl().reason, "Disallow: /");
  EXPECT_EQ(world.status().state, RunState::Blocked);
  EXPECT_EQ(world.status().counters.queued, 4);
  world.replies.erase("/robots.txt");
  EXPECT_EQ(world.crawl().totals.pages, 6);
  EXPECT_EQ(world.status().state, RunState::Complete);
}

TEST(Settings, APublicSiteGetsThePoliteLimits) {
  const auto error_with = [](auto change) {
    CrawlOptions options;
    options.urls = {"http://127.0.0.1/", "https://wiki.test/"};
    options.contact = "me@wiki.test";
    change(options);
    return error_of([&] { plan_crawl({}, options); });
  };
  EXPECT_EQ(error_with([](CrawlOptions&) {}), "(no error)");
  EXPECT_CONTAINS(error_with([](CrawlOptions& o) { o.contact = " "; }), "--contact is required");
  EXPECT_CONTAINS(error_with([](CrawlOptions& o) { o.contact = "a@b\r\nCookie: c"; }), "--contact");
  EXPECT_CONTAINS(error_with([](CrawlOptions& o) { o.min_interval = 0.19; }), "--min-interval");
  EXPECT_CONTAINS(error_with([](CrawlOptions& o) { o.max_interval = 61; }), "--max-interval");
  EXPECT_CONTAINS(error_with([](CrawlOptions& o) { o.concurrency = 9; }), "--concurrency");
  EXPECT_CONTAINS(error_with([](CrawlOptions& o) { o.agent = "Mozilla/5.0"; }), "--agent");
  EXPECT_CONTAINS(error_with([](CrawlOptions& o) { o.exclude = Strings{"("}; }), "--exclude");
}

}  // namespace
}  // namespace wikicrawl::testing
