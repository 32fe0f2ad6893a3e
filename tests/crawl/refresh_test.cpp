#include "support/api_wiki.h"
#include "support/check.h"

namespace wikicrawl::testing {
namespace {

enum class Way : std::uint8_t { Api, Sitemap };

class Refresh : public ::testing::TestWithParam<Way> {
 protected:
  Refresh() {
    wiki.has_api = GetParam() == Way::Api;
    if (!wiki.has_api) wiki.robots = "Sitemap: https://wiki.test/sitemap.xml";
    world.crawl();
    world.options.refresh = true;
    world.pass(86400);
  }

  void have_a_night() {
    wiki.edit("p0");
    wiki.edit("new");
    wiki.remove("p1");
    wiki.move("p2", "q2", true);
    wiki.move("p3", "q3", false);
    world.pass(100);
  }

  std::size_t requests_of_a_refresh() {
    world.visits.clear();
    world.crawl();
    return world.visits.size();
  }

  World world;
  ApiWiki wiki{world};
};

INSTANTIATE_TEST_SUITE_P(By, Refresh, ::testing::Values(Way::Api, Way::Sitemap));

TEST_P(Refresh, FollowsEditsDeletionsMovesAndRestores) {
  have_a_night();
  EXPECT_LE(requests_of_a_refresh(), 12);
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_EQ(world.count("/wiki/p5"), 0);
  EXPECT_LE(requests_of_a_refresh(), 4);

  world.pass(100);
  wiki.restore("p1");
  wiki.edit("p2");
  world.crawl();
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_EQ(world.status().coverage, Coverage::Listed);
}

TEST_P(Refresh, AKillAtAnyCommitMissesNoChange) {
  for (std::uint64_t fatal = 1; fatal < 14; ++fatal) {
    wiki.edit("p4");
    wiki.move(fatal == 1 ? "p5" : "m" + std::to_string(fatal - 1), "m" + std::to_string(fatal), false);
    world.pass(1000);
    std::uint64_t commits = 0;
    world.crashes = [&] { return ++commits == fatal; };
    while (!world.survives()) world.pass(1000);
    ASSERT_EQ(wiki.stored(), wiki.truth()) << fatal;
  }
}

TEST_P(Refresh, AnOutageDeletesNothingAndMissesNothing) {
  const Strings before = wiki.stored();
  have_a_night();
  wiki.fault = [](const Url& url) {
    return url.path == "/robots.txt" ? std::nullopt : std::optional(Reply{503});
  };
  world.options.give_up_after = 600;
  EXPECT_EQ(world.crawl().end, CrawlResult::End::Blocked);
  EXPECT_EQ(wiki.stored(), before);
  wiki.fault = nullptr;
  world.pass(86400);
  world.crawl();
  EXPECT_EQ(wiki.stored(), wiki.truth());
}

TEST_P(Refresh, AGateOverwritesNothing) {
  have_a_night();
  const Strings before = wiki.stored();
  wiki.fault = [](const Url& url) {
    return url.path.starts_with("/wiki/") ? std::optional(Reply{200, "<p>Hold on."}) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().end, CrawlResult::End::Blocked);
  EXPECT_EQ(wiki.stored(), before);
}

TEST_P(Refresh, ChangesOlderThanTheChangeListAreFound) {
  have_a_night();
  wiki.forget_changes();
  world.pass(86400);
  wiki.edit("p7");
  world.pass(100);
  world.crawl();
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_EQ(world.count("/wiki/p5"), 1);
  EXPECT_EQ(world.status().coverage, Coverage::Listed);
}

TEST_P(Refresh, MaxAgeRevalidatesOnlyOlderPages) {
  wiki.edit("p0");
  world.pass(100);
  world.crawl();
  world.options.max_age = 3600;
  requests_of_a_refresh();
  EXPECT_EQ(world.count("/wiki/p0"), 0);
  EXPECT_EQ(world.count("/wiki/p5"), 1);
  requests_of_a_refresh();
  EXPECT_EQ(world.count("/wiki/p5"), 0);
}

TEST_P(Refresh, WithNoListEveryPageIsAskedConditionallyAndOldestFirst) {
  wiki.fault = [](const Url& url) {
    return url.path == "/w/api.php" || url.path == "/sitemap.xml" ? std::optional(Reply{403}) : std::nullopt;
  };
  wiki.edit("p0");
  wiki.remove("p1");
  world.options.max_pages = 1;
  requests_of_a_refresh();
  EXPECT_EQ(std::ranges::find_if(world.visits,
                                 [](const Visit& visit) { return visit.target.starts_with("/wiki/"); })
                ->target,
            "/wiki/start");
  EXPECT_NE(world.status().coverage, Coverage::Partial);
  world.options.max_pages.reset();
  world.crawl();
  EXPECT_EQ(world.count("/wiki/start"), 1);
  EXPECT_EQ(world.request_headers, Strings{"If-None-Match: p7-9"});
  EXPECT_EQ(wiki.stored(), wiki.truth());
}

TEST_P(Refresh, OneThatAnOutagePausesIsPartialAndResumeFinishesIt) {
  have_a_night();
  wiki.fault = [](const Url&) { return Reply{503}; };
  world.options.max_time = 5;
  world.crawl();
  EXPECT_EQ(world.status().coverage, Coverage::Partial);
  wiki.fault = nullptr;
  world.options.max_time = 1e6;
  world.options.refresh = false;
  world.crawl();
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_EQ(world.status().coverage, Coverage::Listed);
}

class FailingApi : public ::testing::Test {
 protected:
  FailingApi() {
    world.crawl();
    world.options.refresh = true;
    world.pass(86400);
    wiki.edit("p0");
    world.pass(100);
    world.visits.clear();
    wiki.fault = [this](const Url& url) {
      return url.path == "/w/api.php" && failures_left-- > 0 ? std::optional(Reply{503}) : std::nullopt;
    };
  }

  [[nodiscard]] bool has_compared_all_pages() const {
    return world.count("/wiki/p5") > 0 || std::ranges::any_of(world.visits, [](const Visit& visit) {
             return contains(visit.target, "allpages");
           });
  }

  World world;
  ApiWiki wiki{world};
  int failures_left = INT32_MAX;
};

TEST_F(FailingApi, IsWaitedFor) {
  failures_left = 15;
  EXPECT_EQ(world.crawl().end, CrawlResult::End::Complete);
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_FALSE(has_compared_all_pages());
}

TEST_F(FailingApi, LeavesTheRefreshToTheNextNight) {
  EXPECT_CONTAINS(world.crawl().reason, "keeps failing");
  EXPECT_FALSE(world.status().is_complete());
  failures_left = 0;
  world.pass(10 * 86400);
  world.crawl();
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_FALSE(has_compared_all_pages());
}

TEST_F(FailingApi, IsDoneWithoutAfterAWeek) {
  for (int night = 0; night < 7; ++night, world.pass(86400))
    EXPECT_EQ(world.crawl().end, CrawlResult::End::Blocked);
  EXPECT_EQ(world.crawl().end, CrawlResult::End::Complete);
  EXPECT_EQ(wiki.stored(), wiki.truth());
}

}  // namespace
}  // namespace wikicrawl::testing
