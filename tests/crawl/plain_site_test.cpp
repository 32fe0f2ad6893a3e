#include <fmt/format.h>
#include <gtest/gtest.h>

#include "crawl/explain.h"
#include "support/check.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

Reply page(const std::string& text, const Strings& links = {}) {
  std::string html = "<html><title>Site</title><body><p>" + text + "</p>";
  for (const std::string& link : links) html += fmt::format(R"(<a href="{}"></a>)", link);
  return {200, html + "</body></html>"};
}

std::string spelled(std::int64_t number) {
  std::string word = std::to_string(number);
  for (char& digit : word) digit = static_cast<char>(digit - '0' + 'a');
  return word;
}

class PlainSite : public ::testing::Test {
 protected:
  PlainSite() { world.options.urls = {"https://wiki.test/"}; }

  /// Serves /list?page=N without end.
  void add_series(const std::function<Reply(std::int64_t, const std::string& next)>& make) {
    world.replies["/"] = page("Home", {"/list?page=1"});
    world.override = [=](const Url& url) -> std::optional<Reply> {
      const auto number = parse_integer(after(url.target(), "/list?page="));
      return number ? std::optional(make(*number, fmt::format("/list?page={}", *number + 1))) : std::nullopt;
    };
  }

  World world;
};

TEST_F(PlainSite, AMetaRefreshIsARedirect) {
  for (const char* content : {"0;url=/home", "1; URL='home'", "0,/home"}) {
    World fresh;
    fresh.options.urls = world.options.urls;
    fresh.replies["/"] = {200, fmt::format(R"(<meta http-equiv="Refresh" content="{}"><p>Moved.)", content)};
    fresh.replies["/home"] = page("Welcome");
    EXPECT_EQ(fresh.crawl().totals.pages, 1) << content;
    EXPECT_EQ(fresh.record("/").state, UrlState::Redirect) << content;
  }
}

TEST_F(PlainSite, AReloadIsNoRedirect) {
  for (const char* content : {"5", "0;url=/", "1800;url=/home"}) {
    World fresh;
    fresh.options.urls = world.options.urls;
    fresh.replies["/"] = {200, fmt::format(R"(<meta http-equiv="refresh" content="{}"><p>News.)", content)};
    fresh.crawl();
    EXPECT_EQ(fresh.record("/").state, UrlState::Stored) << content;
  }
}

TEST_F(PlainSite, AnErrorPageThatQuotesItsPathIsADeadLink) {
  world.replies["/"] = page("Home", {"/a", "/caf%C3%A9", "/lost-and-found", "/self"});
  world.replies["/a"] = page("The requested URL /a was not found on this server.", {"/a/more"});
  world.replies["/caf%C3%A9"] = page("Sorry, we couldn’t find /café.");
  world.replies["/lost-and-found"] = page("Keys that were not found go to the porter.");
  world.replies["/self"] = page("This page is /self.");
  EXPECT_EQ(world.crawl().totals.pages, 3);
  EXPECT_EQ(world.status().counters.gone, 2);
}

TEST_F(PlainSite, ASeriesThatBringsNothingNewEndsAndStaysEnded) {
  add_series([](std::int64_t n, const std::string& next) {
    return page(fmt::format("Month {} of {}. No posts.", spelled(n % 12), n / 12), {next, "/"});
  });
  const std::uint64_t pages = world.crawl().totals.pages;
  EXPECT_LT(pages, 70);
  const auto snapshot = world.read()->snapshot();
  const Url next = require_url(fmt::format("https://wiki.test/list?page={}", pages));
  EXPECT_CONTAINS(explain_url(next, snapshot.get(), {}, std::nullopt).reason, "endless series");
  EXPECT_TRUE(world.status().is_complete());
}

TEST_F(PlainSite, ARefreshDoesNotLengthenAnEndedSeries) {
  add_series([](std::int64_t n, const std::string& next) { return page(fmt::format("Page {}", n), {next}); });
  const std::uint64_t pages = world.crawl().totals.pages;
  world.pass(3600);
  world.options.refresh = true;
  EXPECT_EQ(world.crawl().totals.pages, pages);
}

TEST_F(PlainSite, ASeriesThatLinksToNewPagesIsFollowedToItsEnd) {
  add_series([](std::int64_t n, const std::string& next) {
    return page(fmt::format("Page {}", n), {n < 80 ? next : "/", fmt::format("/post/{}", n)});
  });
  EXPECT_EQ(world.crawl().totals.pages, 81);
}

TEST_F(PlainSite, ASeriesThatIsCutWhileItBringsTextLeavesTheCorpusPartial) {
  add_series(
      [](std::int64_t n, const std::string& next) { return page(spelled(n), {n < 510 ? next : "/"}); });
  world.crawl();
  EXPECT_CONTAINS(world.status().why_incomplete, "--prefer");
  world.options.prefer = Strings{"page="};
  EXPECT_EQ(world.crawl().totals.pages, 511);
  EXPECT_TRUE(world.status().is_complete());
}

}  // namespace
}  // namespace wikicrawl::testing
