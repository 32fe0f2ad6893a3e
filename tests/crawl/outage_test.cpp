#include "frontier/review.h"
#include "support/check.h"
#include "support/world.h"

// A broken page, a broken site, and a site that refuses.
namespace wikicrawl::testing {
namespace {

using End = CrawlResult::End;

/// From `from` to `until`, every page gets this reply. robots.txt stays well.
void break_site(World& world, const Reply& reply, double from, double until = kNever) {
  world.override = [&world, reply, from, until](const Url& url) {
    return url.path != "/robots.txt" && world.time() >= from && world.time() < until ? std::optional(reply)
                                                                                     : std::nullopt;
  };
}

TEST(Outage, AnHourCostsOneProbeAMinuteAndNoPage) {
  for (const Reply& reply : {Reply{503}, Reply{0, "", {}, FetchError::Network, 30}}) {
    World world;
    world.add_star(60);
    world.options.max_attempts = 1;
    break_site(world, reply, 2, 3602);
    const CrawlResult result = world.crawl();
    EXPECT_EQ(result.totals.pages, 61);
    EXPECT_EQ(result.totals.failed, 0);
    const auto& visits = world.visits;
    for (std::size_t i = 1; i < visits.size(); ++i) {
      if (visits[i].time < 600 || visits[i].time > 3600) continue;
      EXPECT_NEAR(visits[i].time - visits[i - 1].time, 60, 0.01);
    }
    EXPECT_LT(visits.back().time, 3602 + 150);
    EXPECT_NEAR(visits.back().time - visits[visits.size() - 2].time, 0.2, 0.005);
  }
}

TEST(Outage, AWeekIsOutlasted) {
  World world;
  world.add_star(5);
  break_site(world, {502}, 0.5, 7 * 86400);
  EXPECT_EQ(world.crawl().totals.pages, 6);
}

TEST(Outage, WithNoPageThatEverAnsweredItIsAnOutage) {
  World world;
  world.replies["/robots.txt"] = {200, ""};
  break_site(world, {500}, 0);
  world.options.give_up_after = 1000;
  const CrawlResult result = world.crawl();
  EXPECT_EQ(result.end, End::Blocked);
  EXPECT_CONTAINS(result.reason, "HTTP 500");
  EXPECT_TRUE(result.totals.failed == 0 && result.totals.queued == 1);
  EXPECT_NEAR(world.time(), 1000, 31);
}

TEST(Outage, BrokenWitnessesDoNotKeepAHealthySiteDown) {
  World world;
  world.add_star(8);
  world.override = [&](const Url& url) {
    const bool broken =
        world.time() > 0.5 && (world.time() < 100 || url.path <= "/wiki/p0" || url.path == "/wiki/start");
    return broken ? std::optional(Reply{500}) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().totals.pages, 9);
}

TEST(Outage, ASiteThatAnswers404ToEverythingLosesNoPage) {
  World world;
  world.add_star(100);
  break_site(world, {404}, 1, 1000);
  EXPECT_EQ(world.crawl().totals.pages, 101);
  EXPECT_EQ(world.status().counters.gone, 0);
}

TEST(BrokenPage, IsGivenUpAfterItsAttemptsWhileTheOthersGoOn) {
  for (const int others : {1, 20}) {
    World world;
    world.add_star(others);
    world.replies["/wiki/p0"] = {500};
    const CrawlResult result = world.crawl();
    EXPECT_TRUE(result.end == End::Complete && result.totals.failed == 1);
    EXPECT_EQ(result.totals.pages, others);
    EXPECT_EQ(world.count("/wiki/p0"), 5);
    EXPECT_EQ(world.record("/wiki/p0").reason, "HTTP 500");
  }
}

TEST(BrokenPage, ManyInARowAreNotMistakenForAnOutage) {
  World world;
  world.add_star(10);
  world.override = [](const Url& url) {
    return url.path.starts_with("/wiki/p") ? std::optional(Reply{500}) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().totals.failed, 10);
  EXPECT_EQ(world.count("/wiki/p7"), 5);
}

TEST(BrokenPage, OneForbiddenPageDoesNotBlockTheCrawl) {
  World world;
  world.add_star(3);
  world.replies["/wiki/p2"] = {403};
  const CrawlResult result = world.crawl();
  EXPECT_TRUE(result.end == End::Complete && result.totals.failed == 1);
}

TEST(Refusal, AGateAtEveryUrlIsNotStoredAndKeepsTheQueue) {
  for (const Reply& gate : {Reply{200, "<title>One second</title><p>Hold on.</p>"}, Reply{403},
                            Reply{200, WikiPage{"Special:UserLogin", "Log in", -1}.html()},
                            Reply{200, WikiPage{"Members only", "Log in"}.html()},
                            redirect_to("/w/index.php?title=Special:UserLogin&returnto=x"),
                            redirect_to("https://gate.test/?from=x")}) {
    World world;
    world.add_star(12);
    world.options.max_pages = 4;
    world.crawl();
    const Strings before = world.corpus();
    world.options.max_pages.reset();
    break_site(world, gate, 0);
    for (int run = 0; run < 2; ++run) {
      EXPECT_EQ(world.crawl().end, End::Blocked) << gate.body;
      EXPECT_EQ(world.corpus(), before);
      EXPECT_GE(world.status().counters.queued, 9);
    }
    world.override = nullptr;
    const CrawlResult result = world.crawl();
    EXPECT_TRUE(result.end == End::Complete && result.totals.pages == 13 && result.totals.failed == 0)
        << gate.body;
  }
}

TEST(Refusal, AnUnknownGateOnAPlainSiteIsTakenBack) {
  World world;
  world.options.urls = {"https://wiki.test/"};
  for (int i = 0; i < 9; ++i) {
    world.replies["/"].body += "<a href=/" + std::to_string(i) + ">page</a>";
    world.replies["/" + std::to_string(i)].body = "<p>Text " + std::to_string(i);
  }
  break_site(world, {200, "<p>Hold on.</p>"}, 0.7);
  EXPECT_EQ(world.crawl().end, End::Blocked);
  EXPECT_EQ(world.titles().size(), 3);
  EXPECT_EQ(world.status().counters.queued, 7);
}

TEST(Refusal, AtTheStartUrlEndsTheRunAtOnce) {
  World world;
  break_site(world, {200, "<title>Just a moment...</title>"}, 0);
  EXPECT_CONTAINS(world.crawl().reason, "browser check");
  EXPECT_EQ(world.visits.size(), 2);
}

TEST(Refusal, PagesThatMerelyAreAlikeCostOneProbe) {
  World world;
  world.options.urls = {"https://wiki.test/"};
  for (int i = 0; i < 9; ++i) {
    world.replies["/"].body += "<a href=/" + std::to_string(i) + ">page</a>";
    world.replies["/" + std::to_string(i)].body = "<p>To be written.";
  }
  EXPECT_EQ(world.crawl().totals.pages, 10);
  EXPECT_EQ(world.count("/"), 2);
}

TEST(Refusal, ASlowGoodAnswerDoesNotHideTheStartOfAGate) {
  World world;
  world.add_star(9);
  world.replies["/wiki/p0"].latency = 0.52;
  break_site(world, redirect_to("https://gate.test/"), 0.5);
  EXPECT_EQ(world.crawl().end, End::Blocked);
  world.override = nullptr;
  EXPECT_EQ(world.crawl().totals.pages, 10);
}

TEST(Refusal, AGateIsKnownAgainThoughItShowsARequestId) {
  World world;
  world.options.urls = {"https://wiki.test/"};
  for (int i = 0; i < 9; ++i) world.replies["/"].body += "<a href=/" + std::to_string(i) + ">page</a>";
  world.override = [&](const Url&) {
    const Reply gate{200, "<p>Hold on. Request 8f3a10" + std::to_string(world.visits.size())};
    return world.visits.size() > 2 ? std::optional(gate) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().end, End::Blocked);
  EXPECT_EQ(world.titles().size(), 1);
}

TEST(Outage, ARunOfDeadLinksAtTheEndIsChecked) {
  World world;
  world.add_star(20);
  break_site(world, {404}, 1, 1000);
  EXPECT_EQ(world.crawl().totals.pages, 21);
}

TEST(BrokenPage, OneThatAlwaysAsksForAPauseDoesNotKeepTheCrawlAlive) {
  World world;
  world.add_star(2);
  world.replies["/wiki/p0"] = {503, "", {{"retry-after", "30"}}};
  EXPECT_EQ(world.crawl().totals.failed, 1);
}

TEST(BrokenPage, AnErrorTextInPlaceOfAnArticleIsTriedAgain) {
  World world;
  world.add_star(5);
  break_site(world, {200, "upstream busy", {{"content-type", "text/plain"}}}, 0.5, 0.7);
  EXPECT_EQ(world.crawl().totals.pages, 6);
}

TEST(BrokenPage, RetryAsksAgainForWhatRedirectedToIt) {
  World world;
  world.add_star(5);
  world.override = [](const Url& url) {
    return url.path == "/wiki/p1" ? std::optional(redirect_to("/works")) : std::nullopt;
  };
  world.replies["/works"].body = "<p>Back soon.";
  EXPECT_EQ(world.crawl().totals.failed, 1);
  open_store(world.options.store, Access::Write)->write([](Transaction& transaction) {
    const FrontierRules rules;
    CrawlTransaction txn(transaction, rules);
    retry(txn, UrlState::Failed);
    txn.save();
  });
  world.override = nullptr;
  EXPECT_EQ(world.crawl().totals.pages, 6);
}

}  // namespace
}  // namespace wikicrawl::testing
