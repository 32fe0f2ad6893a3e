#include "support/check.h"
#include "text/languages.h"
#include "text/list_file.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl::testing {
namespace {

std::string words_of(std::string_view text, std::string_view language = "en") {
  Strings words;
  WordBreaker(language).split(text, [&](std::string_view word) { words.emplace_back(word); });
  return join(words, "|");
}

TEST(Words, KeepApostrophesAndHyphensButNoQuotationMarks) {
  EXPECT_EQ(words_of("isn't isn’t ‘stone’ 'tis \"well-known\" non\u2011stop pre- and--so dogs'"),
            "isn't|isn’t|stone|tis|well-known|non-stop|and|so|dogs");
}

TEST(Words, AreCutWhereIcuKeepsThemWhole) {
  EXPECT_EQ(words_of("foo.Bar x_y me@host a/b one—two"), "foo|Bar|x|y|me|host|a|b|one|two");
}

TEST(Words, NumbersAddressesAbbreviationsAndIpaAreNone) {
  EXPECT_EQ(words_of("see 1,000 3rd COVID-19 ½ https://wiki.test/a_b (www.wiki.test) me@wiki.test "
                     "example.org, e.g. /siːd/ [ʃɪp] 😀 end"),
            "see|end");
  EXPECT_EQ(words_of("访问https://wiki.test/abc网站", "zh"), "访问|网站");
}

TEST(Words, AnEndingOnANumberIsNone) {
  EXPECT_EQ(words_of("luvussa 12:ssa ja EU:n 5:n", "fi"), "luvussa|ja|EU:n");
  EXPECT_EQ(words_of("the 1990's end"), "the|end");
  EXPECT_EQ(words_of("1923'te geldi", "tr"), "geldi");
}

TEST(Words, KeepTheMarksOfTheirSpelling) {
  EXPECT_EQ(words_of("קולג' 'שלום' ג'ירפה", "he"), "קולג'|שלום|ג'ירפה");
  EXPECT_EQ(words_of("O‘zbek o‘zbek tog‘, bog'lar", "uz"), "O‘zbek|o‘zbek|tog‘|bog'lar");
  EXPECT_EQ(words_of("'s-Hertogenbosch 'stad' auto's ’t", "nl"), "'s-Hertogenbosch|stad|auto's|’t");
  EXPECT_EQ(words_of("ό,τι θες,ναι", "el"), "ό,τι|θες|ναι");
}

TEST(Words, SyllablesBetweenDotsAreNone) {
  EXPECT_EQ(words_of("an ab·do·men al‧low"), "an");
  EXPECT_EQ(words_of("col·lecció ca·sa", "ca"), "col·lecció");
  EXPECT_EQ(words_of("한국·미국", "ko"), "한국|미국");
}

TEST(Words, AreInNfc) { EXPECT_EQ(words_of("cafe\u0301 café"), "café|café"); }

TEST(Words, RussianLosesItsStressMarksOnly) {
  EXPECT_EQ(words_of("моло\u0301ко мой ёж е\u0308ж и\u0306од что\u0301-то ѝли", "ru"),
            "молоко|мой|ёж|ёж|йод|что-то|или");
  EXPECT_EQ(words_of("ѝ ѓавол", "mk"), "ѝ|ѓавол");
}

TEST(Words, ElisionsAreCutOffByLanguage) {
  EXPECT_EQ(words_of("l’eau L'Été qu'il jusqu'à aujourd’hui c'est-à-dire", "fr-CA"),
            "eau|Été|il|à|aujourd’hui|c'est-à-dire");
  EXPECT_EQ(words_of("semble-t-il rendez-vous", "fr"), "semble|rendez-vous");
  EXPECT_EQ(words_of("“yıl”ın", "tr"), "yıl");
  EXPECT_EQ(words_of("dell'acqua", "it"), "acqua");
  EXPECT_EQ(words_of("d'Arcy c:a"), "d'Arcy|c|a");
  EXPECT_EQ(words_of("c:a", "sv"), "c:a");
}

TEST(Words, ScriptsWithoutSpacesAreSplitByDictionary) {
  EXPECT_EQ(words_of("我们喜欢音乐。", "zh"), "我们|喜欢|音乐");
  EXPECT_EQ(words_of("東京の学校", "ja"), "東京|の|学校");
  EXPECT_EQ(words_of("ฉันกินข้าว", "th"), "ฉัน|กิน|ข้าว");
}

TEST(Words, AreNotCutAtMarksAndJoiners) {
  EXPECT_EQ(words_of("हिन्दी किताबें।", "hi"), "हिन्दी|किताबें");
  EXPECT_EQ(words_of("می\u200Cخواهم کتاب\u200Cها،", "fa"), "می\u200Cخواهم|کتاب\u200Cها");
}

TEST(LowerCase, FollowsTheLanguage) {
  EXPECT_EQ(lower_case("ILIK", "tr") + " " + lower_case("İNCİ", "tr"), "ılık inci");
  EXPECT_EQ(lower_case("ILIK", "en"), "ilik");
  EXPECT_EQ(lower_case("Straße", "de"), "straße");
  EXPECT_EQ(lower_case("ΛΌΓΟΣ λόγος", "el"), "λόγος λόγος");
}

TEST(Characters, AreCountedAsAReaderDoes) { EXPECT_EQ(count_characters("q\u0323𠮷น้"), 3); }

TEST(Languages, AreKnownByCodeAndName) {
  for (const char* typed : {"fr", "FR", "fra", "french", "Français"})
    EXPECT_EQ(identify_language(typed), "fr") << typed;
  EXPECT_EQ(identify_language("Frnch"), "");
  EXPECT_EQ(language_code("Isländska", "sv"), "is");
}

TEST(ListFile, ReadsAsPeopleSaveIt) {
  const Strings expected{"word", "ice cream", "é"};
  EXPECT_EQ(parse_list("\uFEFF# mine\r\n word \r\n\r\nice\u00A0 cream\t\re\u0301\u200B", "a.txt"), expected);
  EXPECT_EQ(parse_list("Word;Note\nword;x\n\"ice cream\";y\n;\né", "a.CSV"), expected);
  EXPECT_EQ(parse_list("word\t3\t1\nice cream\t1\t1\né\t1\t1\n", "a.tsv"), expected);
  EXPECT_EQ(parse_list("\"\"\"a,b\"\"\",1\n'-ing,2", "a.csv"), (Strings{"\"a,b\"", "-ing"}));
  EXPECT_EQ(parse_list(std::string("\xFE\xFF\0a\0\r\0\n\0\xE9", 10), "a.txt"), (Strings{"a", "é"}));
  EXPECT_EQ(parse_list("note;word\nx;a,b", "a.csv"), Strings{"a,b"});
  EXPECT_CONTAINS(error_of([] { parse_list("a\ncaf\xE9", "a.txt"); }), "a.txt:2:");
}

}  // namespace
}  // namespace wikicrawl::testing
