#include "support/wikitext.h"

#include "store/record_format.h"
#include "support/check.h"

namespace wikicrawl::testing {
namespace {

TEST(Wikitext, GivesTheArticlesThatItLinksTo) {
  const PackedPage packed = pack_page(
      SmallWiki().read(
          "[[b_c#d|e]] [[a]]s [[a]] {{plural of|en|f}} [[#g]] [[w:H]] [[fr:i]] [[Talk:j]] [[Category:K]]"),
      1);
  EXPECT_EQ(unpack_text(packed.head, packed.text).linked_titles, (Strings{"a", "b c", "f"}));
}

TEST(Wikitext, ShowsWhatAReaderSees) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"a {{{1|b}}} [https://c.test/ ''d'' {{nowrap|e}}] [//f.test] [g]", "a b d e [g]"},
      {"The ''Heron'''s mast", "The Heron's mast"},
      {"[[File:Otter.jpg|thumb|left|An otter eats]]", "An otter eats"},
      {"a <templatestyles src=\"x\" /><math>x^2</math> <poem>b</poem>", "a $x^2$\nb"},
      {"{{formatnum:42}} this&nothing", "42 this&nothing"},
  };
  for (const auto& [wikitext, text] : cases) EXPECT_EQ(SmallWiki().text(wikitext), text);
}

TEST(Wikitext, ShowsOneVariantOnlyWhereTheLanguageHasThem) {
  EXPECT_EQ(SmallWiki({}, "zh").text("-{H|zh-cn:甲; zh-tw:乙;}--{zh-tw:軟體; zh-cn:软件;}-"), "软件");
  EXPECT_EQ(SmallWiki({}, "sr").text("-{Paris}-"), "Paris");
  EXPECT_EQ(SmallWiki().text("-{a}-"), "-{a}-");
}

TEST(Wikitext, StandInsShowWhatTheirTemplatesWould) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"{{w|Domestic goat|goats}} {{w|Sheep}}", "goats Sheep"},
      {"{{convert|87|e6acre}}, {{convert|3|km2}}, {{convert|2|xy9z}} wide",
       "87 million acres, 3 km², 2 wide"},
      {"{{convert|5|to|8|km|mi}} long", "5 to 8 km long"},
      {"{{convert|6|ft|4|in}}, {{convert|6|ft|2}}, {{cvt|1|-|2|m|ft|0}}", "6 ft 4 in, 6 ft, 1–2 m"},
      {"{{as of|2010}}, {{as of|2011|lc=y}}{{snd}}{{sic|con|census}}", "As of 2010, as of 2011 – concensus"},
      {"{{ill|Berg|de|lt=hill}} {{nihongo||東京|Tōkyō}} {{unité|3|km}}", "hill Tōkyō 3 km"},
      {"{{l|en|cat<t:a pet>}}", "cat"},
      {"Andorra ({{unknown}}; {{unknown}}, {{unknown}}) is", "Andorra is"},
      {"{{start table}}\n|-\n| colspan=\"2\" style=\"text-align: center\" | a || b\n|}", "a\nb"},
  };
  for (const auto& [wikitext, text] : cases) EXPECT_EQ(SmallWiki().text(wikitext), text);
}

TEST(Wikitext, ACallThatShowsNothingLeavesNoQuotes) {
  EXPECT_EQ(SmallWiki().text("a ''{{nope}}'' b ('''{{nope}}''') ''c{{nope}}''"), "a b c");
}

TEST(Wikitext, ALinkToAnotherSiteIsNoRelatedWord) {
  const Article article = SmallWiki().read(
      "==English==\n===Noun===\n# A word.\n====Derived terms====\n* [[wordy]]\n* [https://example.org/ "
      "More]");
  ASSERT_EQ(article.entries.at(0).relations.size(), 1);
  EXPECT_EQ(article.entries[0].relations[0].word, "wordy");
}

TEST(Wikitext, ATemplateOfTheSourceBeatsItsStandIn) {
  EXPECT_EQ(SmallWiki(SmallWiki::Pages{{"Template:w", "own"}}).text("{{w|a}} {{nowrap|b}}"), "own b");
}

TEST(Wikitext, TranscludesLabelledSectionsAndThoseUnderAHeading) {
  SmallWiki wiki(
      SmallWiki::Pages{{"other", "a <section begin=s />b<section end=s /> c\n==H==\nd\n==I==\ne"}});
  EXPECT_EQ(wiki.text("{{#lst:other|s}}"), "b");
  EXPECT_EQ(wiki.text("{{#lstx:other|s|x}}"), "a x c\nH\nd\nI\ne");
  EXPECT_EQ(wiki.text("{{#lsth:other|H}}"), "d");
}

TEST(Wikitext, LeavesOutHiddenCategories) {
  SmallWiki wiki(SmallWiki::Pages{
      {"Category:a", "{{hide}}"}, {"Category:b", "Shown."}, {"Template:hide", "__HIDDENCAT__"}});
  EXPECT_EQ(wiki.read("[[Category:a]][[Category:b]][[Category:c]]").page.categories, (Strings{"b", "c"}));
}

TEST(Wikitext, RendersOnlyTheWantedLanguageOfADictionary) {
  const SmallWiki::Pages pages{{"Template:x", "rendered"}, {"Template:langue", "{{{1}}}"}};
  EXPECT_EQ(SmallWiki(pages, "en", "fr").text("==English==\na {{x}}\n==French==\nb {{x}}"),
            "English\na\nFrench\nb rendered");
  EXPECT_EQ(SmallWiki(pages, "fr", "fr").text("== {{langue|fr}} ==\n{{x}}\n== {{langue|it}} ==\n{{x}}"),
            "fr\nrendered\nItalien");
}

TEST(Wikitext, ALoopOrABombCostsOnlyItsCall) {
  SmallWiki::Pages pages{{"Template:loop", "{{loop}}"}, {"Template:t0", std::string(1000, 'x')}};
  for (int level = 1; level < 40; ++level) {
    const std::string inner = "{{t" + std::to_string(level - 1) + "}}";
    pages["Template:t" + std::to_string(level)] = inner + inner;
  }
  const Article article = SmallWiki(pages).read("a {{loop}} b {{t39}} c {{uc:d}}");
  EXPECT_EQ(article.page.text, "a b c D");
  EXPECT_EQ(std::ranges::count(article.render_problems, RenderProblem::Kind::Limit, &RenderProblem::kind), 2);
}

TEST(Wikitext, TellsWhatAPageDependsOn) {
  SmallWiki wiki;
  EXPECT_EQ(wiki.read("[[a]] {{uc:b}}").render_inputs, RenderInputs::Nothing);
  EXPECT_EQ(wiki.read("{{a}}").render_inputs, RenderInputs::NonArticles);
  EXPECT_EQ(wiki.read("{{#ifexist:a}}").render_inputs, RenderInputs::Anything);
  EXPECT_EQ(wiki.read("{{CURRENTYEAR}}").render_inputs, RenderInputs::Anything);
}

TEST(Wikitext, AHeadingsLanguageWinsOverAGuess) {
  const Article page =
      SmallWiki().read("==English==\n===Initialism===\n{{rfc-header|Initialism}}\n# An agency.");
  EXPECT_EQ(page.entries.at(0).lang_code, "en");
}

TEST(Wikitext, AFailedCallFallsBackToItsStandInAndDegradesThePage) {
  const std::string invoke = "{{#invoke:m|f}}";
  for (const SmallWiki::Pages& pages : std::vector<SmallWiki::Pages>{
           {},
           {{"Template:w", invoke}},
           {{"Template:w", "{{w/core}}"}},
           {{"Template:w", "{{w}}"}},
           {{"Template:w", "<b>" + invoke + "</b>"}, {"Module:m", "error()"}},
           {{"Template:w", invoke}, {"Module:m", "return {f = function() return ('x'):rep(5e6) end}"}},
           {{"Template:w", "{{big}}{{big}}{{big}}"}, {"Template:big", std::string(2 << 20, 'x')}}}) {
    const Article page = SmallWiki(pages).read("Some {{w|goat|goats}}.");
    EXPECT_EQ(page.page.text, "Some goats.");
    EXPECT_TRUE(page.is_degraded);
  }
}

TEST(Wikitext, WhatOnlyWikidataCouldAnswerIsCountedApart) {
  SmallWiki wiki(
      SmallWiki::Pages{{"Module:m", "return {f = function() return mw.wikibase.getEntity().id end}"}});
  for (const char* text : {"{{#invoke:m|f}}", "{{#property:P1}}"}) {
    const Article page = wiki.read(text);
    EXPECT_TRUE(page.lacks_shared_data && !page.is_degraded) << text;
  }
  for (const char* text : {"<quiz>a</quiz>", "{{#ask:a}}", "{{#unheard-of:a}}"})
    EXPECT_TRUE(wiki.read(text).is_degraded) << text;
  EXPECT_FALSE(wiki.read("<math>x</math>{{tracking/x}}").is_degraded);
}

}  // namespace
}  // namespace wikicrawl::testing
