#include <fmt/format.h>

#include "engines/mediawiki/titles.h"
#include "engines/script_config.h"
#include "engines/wikis.h"
#include "frontier/scope.h"
#include "support/check.h"
#include "support/pages.h"

namespace wikicrawl::testing {
namespace {

Wiki wiki_at(const char* example, const char* language = "en") {
  return {
      mediawiki::layout_from_example(require_url(example), "Some page").value(), language, "Testwiki", {}};
}

TEST(Layout, EveryTitleSurvivesEveryLayout) {
  std::string long_title;
  for (int i = 0; i < 127; ++i) long_title += "я";
  for (const char* example :
       {"http://w.test/wiki/Some_page", "http://w.test/Some_page", "http://w.test/index.php/Some_page",
        "http://w.test/w/index.php?title=Some+page"}) {
    const WikiLayout layout = wiki_at(example).layout;
    for (const std::string& title :
         Strings{"Tea: A History", "12:30", "and/or", "C++", "100%", "%41", "what?", "photo.jpg", "AT&T",
                 "can't", "a=b", "index.php", "a\\b", long_title}) {
      const Url url = require_url(mediawiki::url_of(layout, title));
      EXPECT_EQ(url.str(), mediawiki::url_of(layout, title));
      EXPECT_EQ(mediawiki::address_of(layout, url).value().title, title) << example;
    }
  }
}

TEST(Layout, AllSpellingsOfATitleAreOneUrl) {
  const Wikis wikis{wiki_at("https://w.test/wiki/Some_page")};
  for (const char* path : {"/wiki/A_%C3%A9", "/wiki/A%20%c3%a9", "/wiki/A__é#x", "/wiki/A_e%CC%81",
                           "/w/index.php?title=A+é", "/wiki/A_é?PHPSESSID=1"}) {
    EXPECT_EQ(canonical_url(wikis, require_url(std::string("http://w.test") + path)),
              "https://w.test/wiki/A_%C3%A9");
  }
}

TEST(Namespaces, AreKnownInTheWikisLanguageOnly) {
  const Wiki german = wiki_at("http://w.test/wiki/Some_page", "de");
  EXPECT_EQ(mediawiki::namespace_of(german, "Diskussion:Baum"), 1);
  EXPECT_EQ(mediawiki::namespace_of(german, "talk:Baum"), 1);
  EXPECT_EQ(mediawiki::namespace_of(german, "Testwiki Diskussion:Baum"), 5);
  EXPECT_EQ(mediawiki::namespace_of(wiki_at("http://w.test/wiki/Some_page", "uk"), "Категория:Слова"), 14);
  const Wiki english = wiki_at("http://w.test/wiki/Some_page");
  for (const char* title : {"Diskussion:Baum", "Tea: A History", "12:30", "Small talk: a guide", "Talk"}) {
    EXPECT_EQ(mediawiki::namespace_of(english, title), 0) << title;
  }
}

TEST(ScriptConfig, ReadsOldAndNewSpellings) {
  for (const char* script : {R"({"wgPageName":"a\"\u00e9\/\ud83d\ude00","wgNamespaceNumber":-1})",
                             R"(var wgPageName = 'a"é/😀'; var wgNamespaceNumber = "-1";)"}) {
    EXPECT_EQ(ScriptConfig(script).string("wgPageName"), "a\"é/😀");
    EXPECT_EQ(ScriptConfig(script).number("wgNamespaceNumber"), -1);
  }
  EXPECT_EQ(ScriptConfig(R"("wgCategories":["a", "b]"],"x":"c")").strings("wgCategories"),
            (Strings{"a", "b]"}));
}

TEST(PageFacts, FindTheLayoutWithoutACanonicalLink) {
  const auto page =
      R"(<script>wgPageName="Main_Page"</script><a href="/index.php?title=Other_page" title="Other page">)";
  EXPECT_EQ(parse(page, "http://w.test/").article.page.url, "http://w.test/index.php?title=Main_Page");
}

TEST(PageFacts, AMirrorKeepsItsOwnHost) {
  const auto page =
      R"(<script>wgPageName="a"</script><link rel=canonical href="https://origin.test/wiki/a">)";
  EXPECT_EQ(parse(page, "http://mirror.test/wiki/alias").article.page.url, "http://mirror.test/wiki/a");
}

std::string verdict(const std::string& path, const Wikis& wikis = {}, const ScopeSettings& settings = {}) {
  return std::string(
      name_of(Scope(settings).decide(require_url("http://w.test" + path), {1}, {"w.test"}, wikis).skip));
}

TEST(Scope, OnAWikiOnlyArticlesAndCategoriesAreFetched) {
  const Wikis wikis{wiki_at("http://w.test/wiki/Some_page")};
  for (const char* path : {"/wiki/login", "/wiki/photo.jpg", "/wiki/calendar/2020", "/wiki/Category:A",
                           "/w/index.php?title=Category:A&pagefrom=B"}) {
    EXPECT_EQ(verdict(path, wikis), "") << path;
  }
  for (const char* path : {"/wiki/a?action=edit", "/w/index.php?title=a&oldid=1", "/w/index.php?diff=2",
                           "/wiki/a?printable=yes"}) {
    EXPECT_EQ(verdict(path, wikis), "not-an-article") << path;
  }
  for (const char* path :
       {"/wiki/Special:UserLogin", "/wiki/Talk:a", "/wiki/File:a.png", "/wiki/Testwiki:About"}) {
    EXPECT_EQ(verdict(path, wikis), "namespace") << path;
  }
}

TEST(Scope, ElsewhereTrapsAreKnownByTheirShape) {
  for (const char* path :
       {"/p?do=edit", "/p?action=diff", "/p?rev=3", "/login", "/calendar/2031/05", "/events?month=5",
        "/e?d=2031-05", "/a/b/a/b/a/b/a/b", "/edit/Page", "/docs/Page/history", "/p?print=1"}) {
    EXPECT_EQ(verdict(path), "not-an-article") << path;
  }
  for (const char* path : {"/history", "/history/rome", "/about/history", "/calendar", "/2020/05/post",
                           "/doku.php?id=a:b", "/list?page=2", "/p?do=show"}) {
    EXPECT_EQ(verdict(path), "") << path;
  }
}

TEST(Scope, PatternsSeeTheDecodedUrl) {
  ScopeSettings settings;
  settings.include = {"/é", "ice cream"};
  settings.exclude = {"x$"};
  EXPECT_EQ(verdict("/%C3%A9t", {}, settings), "");
  EXPECT_EQ(verdict("/ice_cream", {}, settings), "");
  EXPECT_EQ(verdict("/%C3%A9x", {}, settings), "excluded");
  EXPECT_EQ(verdict("/other", {}, settings), "not-included");
}

}  // namespace
}  // namespace wikicrawl::testing
