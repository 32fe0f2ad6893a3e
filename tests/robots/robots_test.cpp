#include "base/files.h"
#include "robots/page_directives.h"
#include "robots/robots_txt.h"
#include "support/check.h"
#include "support/files.h"

// The public conformance cases run through the program, in tests/system/test_commands.py.
namespace wikicrawl::testing {
namespace {

bool allows(std::string_view robots, std::string_view target) {
  return RobotsTxt(robots, "wikicrawl").check(target).allowed;
}

TEST(Robots, Section221MergesTheGroupsOfOneAgent) {
  const char* robots =
      "User-agent: WikiCrawl/2\nDisallow: /a\nUser-agent: *\nDisallow: /\nUser-agent: wikicrawl\nDisallow: "
      "/b";
  EXPECT_FALSE(allows(robots, "/a"));
  EXPECT_FALSE(allows(robots, "/b"));
  EXPECT_TRUE(allows(robots, "/c"));
}

TEST(Robots, Section221MatchesTheWholeToken) {
  EXPECT_TRUE(allows("User-agent: wiki\nUser-agent: wikicrawler\nDisallow: /", "/a"));
}

TEST(Robots, Section222TheLongestMatchWinsAndAllowATie) {
  const char* robots = "\uFEFFUser-agent: *\nDisallow: /w/\nAllow: /w/load\nDisallow: /t\nAllow: /t";
  EXPECT_TRUE(allows(robots, "/w/load.php"));
  EXPECT_TRUE(allows(robots, "/t"));
  EXPECT_EQ(RobotsTxt(robots, "x").check("/w/api.php").rule, "Disallow: /w/ (line 2)");
}

TEST(Robots, Section222ComparesEscapedAndPlainSpellings) {
  EXPECT_FALSE(allows("User-agent: *\nDisallow: /é", "/%C3%A9t"));
  EXPECT_FALSE(allows("User-agent: *\nDisallow: /%c3%a9", "/%C3%A9t"));
  EXPECT_FALSE(allows("User-agent: *\nDisallow: /%7Ejo", "/~jo"));
  EXPECT_FALSE(allows("User-agent: *\nDisallow: /can't", "/can%27t"));
}

TEST(Robots, Section223KnowsStarAndDollar) {
  const char* robots = "User-agent: *\nDisallow: /*.php$\nDisallow: /a*b*c\nDisallow: /star-%2A";
  EXPECT_FALSE(allows(robots, "/x.php.php"));
  EXPECT_TRUE(allows(robots, "/x.php?y"));
  EXPECT_FALSE(allows(robots, "/a-b-b-c-"));
  EXPECT_TRUE(allows(robots, "/a-c-b"));
  EXPECT_FALSE(allows(robots, "/star-*"));
}

TEST(Robots, Section25ReadsPastHalfAMegabyte) {
  EXPECT_FALSE(allows("User-agent: *\n#" + std::string(600'000, 'x') + "\nDisallow: /late", "/late"));
}

TEST(Robots, CrawlDelayIsThatOfTheAgentsOwnGroup) {
  EXPECT_EQ(RobotsTxt("User-agent: *\nCrawl-delay: 1.5\n\nUser-agent: other\nCrawl-delay: 30", "wikicrawl")
                .crawl_delay(),
            Seconds(1.5));
  EXPECT_EQ(RobotsTxt("User-agent: *\nCrawl-delay: soon", "wikicrawl").crawl_delay(), Seconds(0));
}

TEST(Robots, ReadsWikimediasFile) {
  const std::string path = shared_data("robots/wikimedia-base-2026.txt");
  if (path.empty()) GTEST_SKIP() << "no shared data";
  const std::string robots = read_file(path);
  EXPECT_TRUE(allows(robots, "/wiki/seed"));
  EXPECT_FALSE(allows(robots, "/w/api.php?action=query"));
  EXPECT_FALSE(RobotsTxt(robots, "Wget").check("/wiki/seed").allowed);
}

TEST(PageDirectives, HoldOnlyForTheAgentThatTheyName) {
  PageDirectives directives;
  directives.add("otherbot: noindex, nofollow", "wikicrawl");
  directives.add("max-image-preview:none, unavailable_after: 25 Jun 2030 15:00:00 PST", "wikicrawl");
  EXPECT_FALSE(directives.noindex || directives.nofollow);
  directives.add("WikiCrawl: NOINDEX", "wikicrawl");
  EXPECT_TRUE(directives.noindex && !directives.nofollow);
  directives.add("none", "wikicrawl");
  EXPECT_TRUE(directives.nofollow);
}

}  // namespace
}  // namespace wikicrawl::testing
