#include <fmt/format.h>

#include "support/check.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

/// Wikis that share a rate limit: the last has 50 pages, and the others give `fault` to `path`.
void set_up(World& world, const Strings& hosts, const std::string& path, const Reply& fault) {
  world.add_star(49);
  world.options.urls.clear();
  for (const std::string& host : hosts) world.options.urls.push_back("https://" + host + "/wiki/start");
  world.override = [=](const Url& url) {
    return url.authority() != hosts.back() && url.path.starts_with(path) ? std::optional(fault)
                                                                         : std::nullopt;
  };
}

TEST(Farm, AWikiWhoseRobotsTxtKeepsFailingHoldsUpNoOther) {
  for (const Strings& hosts :
       {Strings{"a.miraheze.org", "b.miraheze.org"}, Strings{"wiki.test:81", "wiki.test"}}) {
    World world;
    set_up(world, hosts, "/robots.txt", {503});
    world.options.max_time = 30;
    EXPECT_EQ(world.crawl().totals.pages, 50);
    EXPECT_EQ(world.status().coverage, Coverage::Partial);
    EXPECT_GE(world.least_gap(), 0.2);
    EXPECT_LT(world.count("/robots.txt"), 10);
  }
}

TEST(Farm, ManyWikisThatAreDownDoNotStarveTheOneThatWorks) {
  World world;
  Strings hosts;
  for (int i = 0; i < 12; ++i) hosts.push_back(fmt::format("w{}.miraheze.org", i));
  set_up(world, hosts, "/wiki/", {500});
  world.options.max_time = 900;
  const CrawlResult result = world.crawl();
  EXPECT_EQ(result.totals.pages, 50);
  EXPECT_EQ(result.totals.failed, 0);
}

TEST(Farm, OneWikisRefusalStopsOnlyThatWiki) {
  World world;
  set_up(world, {"a.miraheze.org", "b.miraheze.org"}, "/wiki/", {403});
  const CrawlResult result = world.crawl();
  EXPECT_EQ(result.totals.pages, 50);
  EXPECT_EQ(result.end, CrawlResult::End::Blocked);
  EXPECT_CONTAINS(result.reason, "a.miraheze.org refuses");
}

}  // namespace
}  // namespace wikicrawl::testing
