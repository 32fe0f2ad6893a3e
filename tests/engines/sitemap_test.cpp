#include "engines/sitemap.h"

#include "support/check.h"

namespace wikicrawl::testing {
namespace {

ListingBatch read(const std::string& xml) {
  return read_sitemap(xml, require_url("https://wiki.test/map/index.xml"), {}, {0});
}

TEST(Sitemap, GivesPagesWithTheirLatestPossibleTime) {
  const ListingBatch batch =
      read(R"(<s:urlset xmlns:s="x"><s:url><s:loc> https://wiki.test/a?b=1&amp;c=2 </s:loc>
    <s:lastmod>1970-01-01T02:00:05.5+01:30</s:lastmod></s:url><s:url><s:loc><![CDATA[https://wiki.test/é]]></s:loc>
    <s:lastmod>1970-01-02</s:lastmod></s:url></s:urlset>)");
  ASSERT_EQ(batch.pages.size(), 2);
  EXPECT_TRUE(batch.pages[0].url == "https://wiki.test/a?b=1&c=2" && batch.pages[0].time == 1805);
  EXPECT_TRUE(batch.pages[1].url == "https://wiki.test/%C3%A9" && batch.pages[1].time >= 2 * 86400);
}

TEST(Sitemap, AnIndexLeadsToTheWantedNamespacesOnly) {
  const ListingBatch batch = read(
      "<sitemapindex><sitemap><loc>s-NS_0-0.xml.gz</loc></sitemap><sitemap><loc>s-NS_1-0.xml.gz</loc></"
      "sitemap></sitemapindex>");
  ASSERT_EQ(batch.more.size(), 1);
  EXPECT_EQ(batch.more[0].url, "https://wiki.test/map/s-NS_0-0.xml.gz");
}

TEST(Sitemap, ACutOneOrAnErrorPageIsNoShortList) {
  EXPECT_CONTAINS(error_of([] { read("<urlset><url><loc>https://wiki.test/a</loc></url><url>"); }), "cut");
  EXPECT_CONTAINS(error_of([] { read("<html><body>Not here</body></html>"); }), "no sitemap");
}

}  // namespace
}  // namespace wikicrawl::testing
