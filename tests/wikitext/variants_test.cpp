#include "base/error.h"
#include "support/check.h"
#include "support/wikitext.h"

namespace wikicrawl::testing {
namespace {

Article read_in_variant(const std::string& variant, std::string_view text,
                        const SmallWiki::Pages& pages = {}) {
  const std::string language(before(variant, "-"));
  Wiki wiki = small_wiki(language);
  wiki.is_wiktionary = false;
  return WikitextReader(wiki, source_with(pages, language, {.variant = variant})).read({text, "汉語"});
}

std::string text_in_variant(const std::string& variant, std::string_view text,
                            const SmallWiki::Pages& pages = {}) {
  return read_in_variant(variant, text, pages).page.text;
}

TEST(Variants, ChineseIsConvertedWithItsTitleAndCategories) {
  const Article article = read_in_variant(
      "zh-hant", "[[汉语]]和漢語 <code>汉</code> <nowiki>汉</nowiki> -{汉}- [[Category:语言]]");
  EXPECT_EQ(article.page.text, "漢語和漢語 汉 汉 汉");
  EXPECT_EQ(article.page.title, "漢語");
  EXPECT_EQ(article.page.categories, Strings{"語言"});
  EXPECT_TRUE(article.page.url.ends_with("%E6%B1%89%E8%AA%9E"));
  EXPECT_EQ(read_in_variant("zh-hans", "-{T|zh-cn:甲; zh-tw:乙}-漢").page.title, "甲");
  const Article kept = read_in_variant("zh-hans", "__NOCC__ __NOTC__漢");
  EXPECT_EQ(kept.page.title + kept.page.text, "汉語漢");
}

TEST(Variants, APagesRulesHoldFromWhereTheyStand) {
  EXPECT_EQ(text_in_variant(
                "zh-tw", "甲 -{H|zh-cn:甲; zh-tw:乙}- 甲 -{A|丙=>zh-tw:丁}- 丙 -{-|zh-cn:甲; zh-tw:乙}- 甲"),
            "甲 乙 丁 丁 甲");
  EXPECT_EQ(
      text_in_variant("zh-hk", "-{zh-hans:甲; zh-hant:a;b; zh-tw:丙}- -{zh-cn:-{甲}-; zh-hk:-{R|乙}-}-"),
      "a;b 乙");
}

TEST(Variants, TheWikisTablesComeBeforeOpenCC) {
  const SmallWiki::Pages tables{{"MediaWiki:Conversiontable/zh-hant",
                                 "-{\n* 汉语 => 华文 // why;\n}- [[MediaWiki:Conversiontable/zh-hant/more]]"},
                                {"MediaWiki:Conversiontable/zh-hant/more", "-{ 甲=>乙; 丙=>乙 }-"},
                                {"MediaWiki:Conversiontable/zh-tw", "-{ 丙=>丁 }-"}};
  EXPECT_EQ(text_in_variant("zh-tw", "汉语甲丙汉", tables), "华文乙丁漢");
}

TEST(Variants, ATemplateIsFoundInTheOtherScript) {
  EXPECT_EQ(SmallWiki({{"Template:漢語", "found"}}, "zh").text("{{汉语}}"), "found");
}

TEST(Variants, SerbianIsTransliterated) {
  EXPECT_EQ(text_in_variant("sr-el", "Љубав и џеп &amp; ђак"), "Ljubav i džep & đak");
  EXPECT_EQ(text_in_variant("sr-ec", "Ljubav, NJIVA i džep u XIV veku &amp; -{Paris}- https://a.test/b"),
            "Љубав, ЊИВА и џеп у XIV веку & Paris https://a.test/b");
  EXPECT_EQ(text_in_variant("sr-ec", "Чај и Windows"), "Чај и Windows");
}

TEST(Variants, AnotherLanguagesVariantIsRefused) {
  EXPECT_THROW(require_convertible("zh-tw", "sr"), Error);
  EXPECT_THROW(require_convertible("kk-latn", ""), Error);
}

}  // namespace
}  // namespace wikicrawl::testing
