#include "engines/mediawiki/site_info.h"
#include "engines/mediawiki/wikimedia.h"
#include "support/check.h"
#include "support/wikitext.h"

namespace wikicrawl::testing {
namespace {

SmallWiki wiki_of(const std::string& database, const SmallWiki::Pages& pages = {}) {
  return SmallWiki(pages, "en", "", {.database = database});
}

SmallWiki wiki_with_info(const std::string& query, const SmallWiki::Pages& pages = {}) {
  return SmallWiki(pages, "en", "",
                   mediawiki::read_saved_site_info(R"({"query": {"general": {}, )" + query + "}}")->settings);
}

const SmallWiki::Pages& probe() {
  static const SmallWiki::Pages pages{
      {"Template:probe", "{{#invoke:probe|f}}"},
      {"Module:probe", "return {f = function(frame) return frame:getParent():getTitle() end}"}};
  return pages;
}

TEST(WikiSettings, AnAliasFindsItsNamespaceAndDoesNotRenameIt) {
  const Article article = wiki_of("enwiktionary", probe()).read("{{T:probe}} [[CAT:Nouns]]");
  EXPECT_EQ(article.page.text, "Template:probe");
  EXPECT_EQ(article.page.categories, Strings{"Nouns"});
  EXPECT_EQ(
      wiki_with_info(
          R"("namespaces": {"10": {"id": 10, "*": "Template"}}, "namespacealiases": [{"id": 10, "*": "Tpl"}])",
          probe())
          .text("{{tpl:probe}}"),
      "Template:probe");
}

TEST(WikiSettings, AStoreWithoutThemTakesNoAliasForAName) {
  Wiki wiki = small_wiki();
  wiki.own_namespaces = {{"Module", 828}, {"Appendix", 100}, {"T", 10}, {"MOD", 828}, {"AP", 100}};
  const wikitext::SiteConfig site(wiki);
  for (const auto& [typed, title] :
       {std::pair("T:a", "Template:a"), {"MOD:a", "Module:a"}, {"AP:a", "Appendix:a"}})
    EXPECT_EQ(site.full_text(site.parse_title(typed).value()), title);
}

TEST(WikiSettings, EachNamespaceHasItsOwnCaseRule) {
  EXPECT_EQ(wiki_of("zhwiktionary", {{"Template:Box", "found"}, {"page", "too"}}).text("{{box}} {{:page}}"),
            "found too");
  EXPECT_TRUE(wiki_of("enwiktionary", {{"Template:Box", "found"}}).read("{{box}}").is_degraded);
}

TEST(WikiSettings, SubpagesAreRelativeWhereTheWikiHasThem) {
  const std::string text = "{{SUBPAGENAME}} {{/Box}} [[../]] [[../Bread/]] [[/Salt]] [[../Pie#Crust]]";
  const Article article = wiki_of("enwikibooks", {{"Cookbook/Soup/Box", "box"}}).read(text, "Cookbook/Soup");
  EXPECT_EQ(article.page.text, "Soup box Cookbook Bread /Salt Cookbook/Pie#Crust");
  EXPECT_EQ(article.linked_titles,
            (Strings{"Cookbook", "Cookbook/Bread", "Cookbook/Pie", "Cookbook/Soup/Salt"}));
  EXPECT_EQ(wiki_of("enwiki").text("{{SUBPAGENAME}} [[../]]", "AC/DC"), "AC/DC [[../]]");
}

TEST(WikiSettings, TheInterwikiMapIsTheWikis) {
  const SmallWiki::Pages pages{{"Module:m",
                                "return {f = function() return mw.site.interwikiMap('local').wikipedia.url, "
                                "' ', mw.title.new('w:a b'):fullUrl(), ' ', mw.site.wikiId end}"}};
  EXPECT_EQ(wiki_of("frwiktionary", pages).text("{{#invoke:m|f}}"),
            "https://en.wikipedia.org/wiki/$1 https://fr.wikipedia.org/wiki/a_b frwiktionary");
  EXPECT_EQ(wiki_of("frwiktionary").text("a [[fr:b]] [[de:c]]"), "a fr:b");
  EXPECT_EQ(wiki_with_info(R"("interwikimap": [{"prefix": "xx", "language": "X", "url": "//x/$1"}])")
                .text("a [[xx:b]] [[de:c]]"),
            "a de:c");
}

TEST(WikiSettings, TheWikiHasItsOwnMagicWordsAndTags) {
  SmallWiki wiki = wiki_with_info(R"("extensiontags": ["<nowiki>", "<recipe>"], "magicwords": [
      {"name": "if", "aliases": ["if", "wenn"]}, {"name": "uc", "aliases": ["UC:", "GROSS:"]},
      {"name": "nomap", "aliases": ["__NOMAP__"], "case-sensitive": ""}])",
                                  {{"Template:USERLANGUAGE", "own"}});
  EXPECT_EQ(wiki.text("{{#wenn:a|b}} {{gross:c}} __NOMAP__ {{USERLANGUAGE}} <quiz>d</quiz>"),
            "b C own <quiz>d</quiz>");
  const Article article = wiki.read("a <recipe>b</recipe>");
  EXPECT_TRUE(article.is_degraded);
  EXPECT_EQ(article.render_problems.at(0).detail, "<recipe>");
}

TEST(WikiSettings, ALessTrustedSourceOnlyAddsNamespaces) {
  using Source = WikiSettings::Source;
  const WikiSettings api{Source::Api, "", {{10, "Template", "", {"T"}}}};
  const WikiSettings header{Source::DumpHeader, "", {{10, "Old"}, {100, "Portal"}}};
  EXPECT_EQ(updated_settings(api, header),
            (WikiSettings{Source::Api, "", {{10, "Template", "", {"T"}}, {100, "Portal"}}}));
  EXPECT_EQ(updated_settings(header, api), api);
}

TEST(WikiSettings, WikimediasTableKnowsOddDatabases) {
  EXPECT_EQ(mediawiki::wikimedia_database("be-tarask.wikipedia.org"), "be_x_oldwiki");
  EXPECT_EQ(mediawiki::wikimedia_database("wikisource.org"), "sourceswiki");
}

SmallWiki wikisource() {
  const auto page = [](int level, const std::string& text) {
    return "<noinclude><pagequality level=\"" + std::to_string(level) + "\" user=\"\" />Head</noinclude>" +
           text + "<noinclude>Foot</noinclude>";
  };
  return SmallWiki(
      {{"Seite:T.djvu/1", page(3, "<section begin=a />Oaks grow<section end=a /> <section begin=b />slow-")},
       {"Seite:T.djvu/2", page(4, "ly, and")},
       {"Seite:T.djvu/3", page(0, "blank")},
       {"Seite:T.djvu/4", page(1, "live long.<section end=b /> Elms")},
       {"Seite:a.png", "One"},
       {"Seite:b.png", "two"},
       {"Seite:c.png", "three"},
       {"Index:Leaves", "[[Seite:a.png|1]] [[Seite:b.png|2]] [[Seite:c.png|3]]"}},
      "en", "", {WikiSettings::Source::DumpHeader, "dewikisource", {{102, "Seite"}, {104, "Index"}}});
}

TEST(ProofreadPages, JoinsTheTextOfTheNamedPages) {
  SmallWiki wiki = wikisource();
  for (const auto& [attributes, text] : std::vector<std::pair<std::string, std::string>>{
           {"index=\"T.djvu\" from=1 to=2", "Oaks grow slowly, and"},
           {"index=T.djvu from=2", "ly, and live long. Elms"},
           {"index=T.djvu include=\"1-4\" exclude=2 onlysection=a", "Oaks grow"},
           {"index=T.djvu from=1 to=4 fromsection=b tosection=b", "slowly, and live long."},
           {"index=T.djvu from=2 to=4 step=2", "ly, and live long. Elms"},
           {"index=Leaves from=b.png to=c.png", "two three"}}) {
    const Article article = wiki.read("<pages " + attributes + " />");
    EXPECT_EQ(article.page.text, text) << attributes;
    EXPECT_FALSE(article.is_degraded) << attributes;
  }
}

TEST(ProofreadPages, AMissingPageDegradesTheWork) {
  const Article article = wikisource().read("<pages index=T.djvu from=4 to=5 />");
  EXPECT_TRUE(article.is_degraded);
  EXPECT_EQ(article.render_problems.at(0).detail, "Seite:T.djvu/5");
}

TEST(PortableInfobox, ShowsTheRowsThatHaveAValue) {
  SmallWiki wiki({{"Template:box", R"(<infobox><title source="name"><default>{{PAGENAME}}</default></title>
      <group><header>Empty</header><data source="none"><label>None</label></data></group>
      <group><header>Body</header><data source="size"><label>Size</label><format>{{{size}}} <b>cm</b></format></data>
      <data source="food"><label>Food &amp; drink</label></data></group></infobox>)"}},
                 "en");
  const Article article = wiki.read("{{box|size=90|food=[[fish]]}}", "Otter");
  EXPECT_EQ(replace_all(replace_all(article.page.text, "\n\n", "\n"), "\n", "|"),
            "Otter|Body|Size|90 cm|Food & drink|fish");
  EXPECT_FALSE(article.is_degraded);
}

}  // namespace
}  // namespace wikicrawl::testing
