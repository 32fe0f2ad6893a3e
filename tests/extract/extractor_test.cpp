#include "support/check.h"
#include "support/pages.h"

namespace wikicrawl::testing {
namespace {

TEST(Extractor, ReadsAWikiPagesFields) {
  const WikiPage source{"Tea: A History",
                        "<table><tr><td><p>Box</table><p>First <b>leaf</b>.</p><p>Second.</p>",
                        0,
                        "en",
                        "",
                        R"(<link rel="license" href="//licence.test/by-sa">)"};
  const std::string categories =
      R"(<div id="mw-normal-catlinks"><a>Categories</a><ul><li><a>Drinks</a></ul></div>)";
  const PageContent page = parse(source.html() + categories, "https://wiki.test/wiki/alias").article.page;
  EXPECT_EQ(page.url, "https://wiki.test/wiki/Tea:_A_History");
  EXPECT_EQ(page.title, "Tea: A History");
  EXPECT_EQ(page.description, "First leaf.");
  EXPECT_EQ(page.text, "Box\nFirst leaf.\nSecond.");
  EXPECT_EQ(page.lang, "en");
  EXPECT_EQ(page.revision, 7);
  EXPECT_EQ(page.licence, "https://licence.test/by-sa");
  EXPECT_EQ(page.categories, Strings{"Drinks"});
}

TEST(Extractor, GivesEachLinkOnceWithoutRedAndEditLinks) {
  const WikiPage source{
      "a", R"(<a href="/wiki/b%20c#x">1</a><a href="b_c">2</a><a class="new" href="/wiki/red">3</a>
    <a href="/w/index.php?title=a&amp;action=edit">4</a><a href="//other.test/">5</a><a href="mailto:a@b.test">6</a>)"};
  const std::vector<Link> links = parse(source.html()).links;
  ASSERT_EQ(links.size(), 2);
  EXPECT_TRUE(links[0].url == "https://wiki.test/wiki/b_c" && links[0].internal);
  EXPECT_TRUE(links[1].url == "https://other.test/" && !links[1].internal);
}

TEST(Extractor, ReadsAPlainPagesMainContent) {
  const PageContent page =
      parse(R"(<title>Oaks | Trees</title><meta name=description content="On oaks"><nav>Home</nav>
    <main><h1>Oaks</h1><p>They grow.</p><aside>Buy one</aside></main><footer>Imprint</footer>)")
          .article.page;
  EXPECT_EQ(page.title, "Oaks");
  EXPECT_EQ(page.description, "On oaks");
  EXPECT_EQ(page.text, "Oaks\nThey grow.");
}

TEST(Extractor, TellsAGateFromAPageAboutOne) {
  EXPECT_EQ(parse("<title>Just a moment...</title>Please wait").challenge, "a browser check");
  EXPECT_EQ(parse("<title>Sign in</title><input type=password>").challenge, "a login page");
  EXPECT_EQ(parse("<title>Oaks</title><p>Oaks grow.<form><input type=password></form>").challenge,
            std::nullopt);
  EXPECT_EQ(parse(WikiPage{"just a moment", "<p>Wait.</p>"}.html()).challenge, std::nullopt);
}

}  // namespace
}  // namespace wikicrawl::testing
