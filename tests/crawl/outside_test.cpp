#include "crawl/settings.h"
#include "support/check.h"
#include "support/world.h"
#include "url/host.h"

namespace wikicrawl::testing {
namespace {

Reply linking_to(const std::string& name, const Strings& urls, double latency = 0.05) {
  std::string html = "<p>" + name;
  for (const std::string& url : urls) html += "<a href='" + url + "'></a>";
  return {200, html, {}, FetchError::None, latency};
}

TEST(PrivateAddresses, AreKnownInEverySpelling) {
  for (const char* host : {"localhost",      "a.localhost",
                           "127.9.0.1",      "0x7f.1",
                           "2130706433",     "0",
                           "10.255.0.1",     "172.16.0.0",
                           "172.31.255.255", "192.168.1.1",
                           "169.254.0.1",    "100.64.0.1",
                           "224.0.0.1",      "255.255.255.255",
                           "[::]",           "[::1]",
                           "[fe80::1]",      "[fd00::1]",
                           "[ff02::1]",      "[::ffff:10.0.0.1]",
                           "[::10.0.0.1]",   "[64:ff9b::a00:1]",
                           "[2002:7f00:1::]"})
    EXPECT_TRUE(is_private_address(parse_host(host).value())) << host;
  for (const char* host : {"a.test", "10.a.test", "9.255.255.255", "172.15.255.255", "172.32.0.0",
                           "192.169.0.1", "100.128.0.1", "2600::1", "::ffff:9.9.9.9", "64:ff9b::909:909"})
    EXPECT_FALSE(is_private_address(host)) << host;
  EXPECT_TRUE(is_private_address("fe80::1%eth0"));
}

TEST(PrivateAddresses, AreOpenOnlyToACrawlThatStartedOnOne) {
  CrawlRecord crawl{{"https://a.test/", "https://b.test/"}, {"a.test", "b.test", "www.a.test"}};
  const auto guarded = [&] {
    std::string letters;
    for (const char* host : {"a.test", "b.test", "www.a.test", "other.test"})
      letters += must_be_public(require_url("https://" + std::string(host)), crawl) ? 'y' : 'n';
    return letters;
  };
  EXPECT_EQ(guarded(), "nnyy");
  crawl.private_sites = {"b.test"};
  EXPECT_EQ(guarded(), "nnnn");
  crawl.public_sites = {"a.test"};
  EXPECT_EQ(guarded(), "ynyy");
}

class Follow : public ::testing::Test {
 protected:
  Follow() { world.options.scope = LinkScope::Follow; }
  void link_from_start(const Strings& urls) {
    world.replies["https://wiki.test/wiki/start"] = linking_to("start", urls);
  }

  World world;
};

TEST_F(Follow, TheDistanceIsTheShortestWhicheverWayIsFoundFirst) {
  world.options.external_depth = 2;
  link_from_start({"https://a.test/1", "/slow"});
  world.replies["https://wiki.test/slow"] = linking_to("slow", {"https://b.test/2"}, 20);
  world.replies["https://a.test/1"] = linking_to("one", {"https://b.test/2"});
  world.replies["https://b.test/2"] = linking_to("two", {"/3"});
  world.replies["https://b.test/3"] = linking_to("three", {"/4"});
  world.crawl();
  EXPECT_EQ(std::pair(world.count("/3"), world.count("/4")), std::pair(1, 0));
}

TEST_F(Follow, EndsWhateverTheOutsideHostsDo) {
  link_from_start({"https://down.test/1", "https://down.test/2", "https://busy.test/",
                   "https://wiki.test:81/", "https://slow.test/", "https://fine.test/"});
  world.override = [](const Url& url) -> std::optional<Reply> {
    if (url.host == "down.test" || url.port == "81") return Reply{0, "", {}, FetchError::Network};
    if (url.host == "busy.test") return Reply{429, "", {{"retry-after", "86400"}}};
    if (url.host == "slow.test") return Reply{200, "User-agent: *\nCrawl-delay: 9999"};
    return url.host == "fine.test" ? std::optional(linking_to("fine", {})) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().end, CrawlResult::End::Complete);
  const Counters counters = world.status().counters;
  EXPECT_TRUE(counters.outside_pages == 1 && counters.failed == 0 && counters.skipped.at(0).count == 5);
  EXPECT_LT(world.time(), 300);
}

TEST_F(Follow, AHostThatRefusesEveryPageIsSoonLeftAlone) {
  Strings urls;
  for (int i = 0; i < 30; ++i)
    world.replies[urls.emplace_back("https://a.test/" + std::to_string(i))] = {i % 2 == 0 ? 403 : 500};
  link_from_start(urls);
  world.crawl();
  EXPECT_LT(world.visits.size(), 12);
}

TEST_F(Follow, RedirectsOfRobotsTxtKeepTheTargetsInterval) {
  Strings urls;
  for (int i = 0; i < 6; ++i) {
    urls.push_back("https://h" + std::to_string(i) + ".test/");
    world.replies[urls.back() + "robots.txt"] = redirect_to("https://rules.test/rules.txt");
  }
  link_from_start(urls);
  world.crawl();
  std::erase_if(world.visits, [](const Visit& visit) { return !contains(visit.url, "rules.test"); });
  EXPECT_EQ(world.visits.size(), 6);
  EXPECT_GE(world.least_gap(), 0.2);
}

TEST_F(Follow, MaxAgeRevalidatesOutsidePages) {
  link_from_start({"https://a.test/1"});
  world.replies["https://a.test/1"] = linking_to("one", {});
  world.crawl();
  world.replies.erase("https://a.test/1");
  world.pass(100);
  world.options.refresh = true;
  world.options.max_age = 10;
  world.crawl();
  EXPECT_EQ(std::pair(world.count("/1"), world.status().counters.outside_pages),
            std::pair(2, std::uint64_t{0}));
}

TEST_F(Follow, ALoopbackCrawlIsPoliteToPublicHosts) {
  world.options.urls = {"http://127.0.0.1/"};
  world.options.min_interval = 0;
  world.replies["/"] = linking_to("start", {"https://a.test/1", "https://a.test/2"});
  world.options.contact = "";
  world.crawl();
  EXPECT_EQ(world.visits.size(), 2);

  world.options.contact = "tests@wiki.test";
  world.options.refresh = true;
  world.crawl();
  std::erase_if(world.visits, [](const Visit& visit) { return !contains(visit.url, "a.test"); });
  EXPECT_EQ(world.visits.size(), 3);
  EXPECT_GE(world.least_gap(), 0.2);
}

TEST_F(Follow, ThousandsOfHostsAreAllReached) {
  Strings urls;
  for (int i = 0; i < 2100; ++i) urls.push_back("https://h" + std::to_string(i) + ".test/a");
  link_from_start(urls);
  world.crawl();
  EXPECT_EQ(world.count("/a"), 2100);
}

}  // namespace
}  // namespace wikicrawl::testing
