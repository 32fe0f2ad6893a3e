#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engines/dokuwiki/layout.h"
#include "engines/dokuwiki/listings.h"

namespace wikicrawl::testing {
namespace {

WikiLayout dokuwiki_like(const std::string& path) {
  return dokuwiki::layout_from_example(require_url("https://wiki.test" + path), "/w/").value();
}

/// The page's canonical path, "view" for anything else of the wiki's, or "outside".
std::string dokuwiki_path(const WikiLayout& layout, const std::string& path) {
  const auto address = dokuwiki::address_of(layout, require_url("https://wiki.test" + path));
  if (!address) return "outside";
  return address->view == PageAddress::View::Page
             ? require_url(dokuwiki::url_of(layout, address->title)).target()
             : "view";
}

TEST(DokuWikiUrls, EverySpellingLeadsToTheWikisOwn) {
  for (const char* own : {"/w/doku.php?id=a:b", "/w/doku.php/a:b", "/w/a:b"}) {
    const WikiLayout layout = dokuwiki_like(own);
    for (const char* path :
         {own, "/w/doku.php?id=a%3Ab", "/w/doku.php/a:b?do=show", "/w/?id=a:b&DokuWiki=123"})
      EXPECT_EQ(dokuwiki_path(layout, path), own) << path;
    for (const char* path :
         {"/w/doku.php?id=a&rev=5", "/w/doku.php?do=index", "/w/lib/exe/detail.php?id=a&media=b.png",
          "/w/_media/b.png", "/w/_export/raw/a", "/w/feed.php"})
      EXPECT_EQ(dokuwiki_path(layout, path), "view") << path;
    EXPECT_EQ(dokuwiki_path(layout, "/blog/a"), "outside");
  }
  EXPECT_EQ(dokuwiki_path(dokuwiki_like("/w/doku.php?id=a"), "/w/imprint"), "outside");
}

TEST(DokuWikiUrls, AnIdIsTheSameWhateverTheWikiCleansAway) {
  EXPECT_TRUE(dokuwiki::is_same_id("Ops/Café menu", "ops:cafe_menu"));
  EXPECT_TRUE(dokuwiki::is_same_id("ops:", "ops:start"));
  EXPECT_FALSE(dokuwiki::is_same_id("ops:page1", "ops:page2"));
  EXPECT_FALSE(dokuwiki::is_same_id("ops", "start"));
}

constexpr std::int64_t kFeedTime = 1577934245;  // That of the feed below.

/// `ages` are in seconds, newest first.
ListingBatch feed_with(const std::vector<int>& ages, int seconds_since_refresh) {
  std::string feed = "<rss><channel><lastBuildDate>Thu, 02 Jan 2020 04:04:05 +0100</lastBuildDate>";
  for (const int age : ages)
    feed += fmt::format("<item><link>http://backend/w/p{}?rev={}</link></item>", age, kFeedTime - age);
  const WikiLayout layout = dokuwiki_like("/w/start");
  const Url url = require_url(dokuwiki::first_urls(layout, SourceKind::Changes).at(0).url);
  return dokuwiki::read_listing(layout, url, feed + "</channel></rss>", kFeedTime - seconds_since_refresh)
      .batch;
}

TEST(DokuWikiFeed, GivesTheChangesSinceTheLastRefresh) {
  const ListingBatch batch = feed_with({10, 900'000}, 800'000);
  ASSERT_EQ(batch.pages.size(), 1U);
  EXPECT_EQ(batch.pages[0].url, "https://wiki.test/w/p10");
  EXPECT_EQ(batch.pages[0].time, kFeedTime - 10);
  EXPECT_FALSE(batch.changes_are_lost);
}

TEST(DokuWikiFeed, MayHaveLostChangesOnlyAfterADay) {
  EXPECT_FALSE(feed_with({10}, 86'000).changes_are_lost);
  EXPECT_TRUE(feed_with({10}, 87'000).changes_are_lost);
}

TEST(DokuWikiFeed, IsRequestedLongerIfItIsFull) {
  const ListingBatch batch = feed_with(std::vector(50, 10), 3600);
  ASSERT_EQ(batch.more.size(), 1U);
  EXPECT_TRUE(batch.more[0].url.ends_with("&num=500"));
}

}  // namespace
}  // namespace wikicrawl::testing
