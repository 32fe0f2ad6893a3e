#include <gtest/gtest.h>

#include "support/check.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

const Reply kRules{200, "User-agent: *\nCrawl-delay: 2\nDisallow: /wiki/p1"};
const Reply kChallenge{200, "<html><title>Just a moment...</title></html>"};

class RobotsOutage : public ::testing::Test {
 protected:
  RobotsOutage() {
    world.add_star(20);
    world.replies["/robots.txt"] = kRules;
  }

  void start_a_crawl() {
    world.options.max_pages = 2;
    world.crawl();
    world.options.max_pages.reset();
    world.pass(60);
    world.visits.clear();
  }

  void expect_rules_held() {
    for (const Visit& visit : world.visits)
      EXPECT_FALSE(visit.target.starts_with("/wiki/p1")) << visit.target;
    EXPECT_GE(world.least_gap(), 2);
  }

  World world;
};

TEST_F(RobotsOutage, TheLastGoodRulesHoldWhileTheWholeSiteGives404) {
  start_a_crawl();
  world.override = [&, end = world.time() + 3](const Url&) {
    return world.time() < end ? std::optional(Reply{404}) : std::nullopt;
  };
  world.crawl();
  expect_rules_held();
  EXPECT_EQ(world.count("/robots.txt"), 2);
}

TEST_F(RobotsOutage, NeitherAChallengePageNorARefusalEverDropsThem) {
  start_a_crawl();
  for (const Reply& reply : {kChallenge, Reply{403}}) {
    world.replies["/robots.txt"] = reply;
    world.crawl();
    expect_rules_held();
    EXPECT_EQ(world.status().pages, 10);
    world.options.refresh = true;
  }
}

TEST_F(RobotsOutage, ADeletedFileOpensTheSiteOnceThatIsSeenToWork) {
  start_a_crawl();
  world.replies.erase("/robots.txt");
  EXPECT_EQ(world.crawl().totals.pages, 21);
}

TEST_F(RobotsOutage, AFirstRunThatMeetsAChallengePageReadsTheFileAgain) {
  world.override = [&](const Url&) {
    return world.visits.size() == 1 ? std::optional(kChallenge) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().totals.pages, 10);
  EXPECT_EQ(world.count("/wiki/p1"), 0);
}

TEST_F(RobotsOutage, RulesThatCloseEverythingOutlastAShortOutage) {
  world.replies["/robots.txt"].body = "User-agent: *\nDisallow: /";
  world.crawl();
  world.pass(60);
  world.override = [&, end = world.time() + 3](const Url&) {
    return world.time() < end ? std::optional(Reply{404}) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().end, CrawlResult::End::Blocked);
  EXPECT_EQ(world.count("/robots.txt"), world.visits.size());
}

TEST(LongPause, EndsEveryRunAtGiveUpAfter) {
  World world;
  world.add_star(3);
  world.replies["/wiki/p0"] = {429, "", {{"retry-after", "31536000"}}};
  world.options.give_up_after = 600;
  for (int run = 1; run <= 2; ++run) {
    EXPECT_CONTAINS(world.crawl().reason, "a pause of another 364 d");
    EXPECT_LT(world.time(), run * 700);
  }
  EXPECT_EQ(world.count("/wiki/p0"), 1);
}

}  // namespace
}  // namespace wikicrawl::testing
