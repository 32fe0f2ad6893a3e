#include "engines/mediawiki/wiktionary.h"

#include "support/check.h"
#include "support/pages.h"

namespace wikicrawl::testing {
namespace {

TEST(Wiktionary, AHostCountsByAWholeLabel) {
  for (const char* host : {"en.wiktionary.org", "fr.m.wiktionary.org", "wiktionary.mirror.test"})
    EXPECT_TRUE(is_wiktionary(host)) << host;
  for (const char* host : {"notwiktionary.org", "wiktionary-critics.test", "en.wikipedia.org", ""})
    EXPECT_FALSE(is_wiktionary(host)) << host;
}

TEST(Wiktionary, ASiteNameCountsByAWholeWord) {
  for (const char* name : {"Wiktionary", "Offline WIKTIONARY (en)", "Le Wiktionnaire", "Викисловарь",
                           "Wikisłownik", "Wikciona\u0301rio", "Wiktionaryless Wiktionary"})
    EXPECT_TRUE(is_wiktionary("mirror.test", name)) << name;
  for (const char* name :
       {"Revolutionary", "Dictionary of Ships", "Unwiktionary", "Wiktionaryé", "Wikipedia"})
    EXPECT_FALSE(is_wiktionary("mirror.test", name)) << name;
}

TEST(Wiktionary, ADatabaseCountsByItsEnding) {
  for (const char* name : {"enwiktionary", "zh_min_nanwiktionary", "enwiktionary_p"})
    EXPECT_TRUE(is_wiktionary("", "", name)) << name;
  for (const char* name : {"enwiki", "wiktionaryfanswiki"}) EXPECT_FALSE(is_wiktionary("", "", name)) << name;
}

TEST(Wiktionary, APageCountsByItsHostOrItsCanonicalUrl) {
  const auto counts = [](const char* url, const std::string& canonical) {
    const WikiPage page{
        .title = "a", .content = "<p>b", .head = "<link rel=canonical href='" + canonical + "'>"};
    return parse(page.html(), url).facts.wiki.value().is_wiktionary;
  };
  EXPECT_TRUE(counts("https://en.wiktionary.org/wiki/a", "/wiki/a"));
  EXPECT_TRUE(counts("https://mirror.test/wiki/a", "https://en.wiktionary.org/wiki/a"));
  EXPECT_FALSE(counts("https://notwiktionary.test/wiki/a", "/wiki/a"));
  EXPECT_FALSE(counts("https://wiki.test/wiki/a", "https://wiki.test/wiki/en.wiktionary.org/a"));
}

}  // namespace
}  // namespace wikicrawl::testing
