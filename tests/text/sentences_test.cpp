#include "support/check.h"
#include "text/sentence_breaker.h"

namespace wikicrawl::testing {
namespace {

std::string sentences_of(std::string_view text, std::string_view language = "en") {
  Strings sentences;
  SentenceBreaker(language).split(text, [&](std::string_view sentence) { sentences.emplace_back(sentence); });
  return join(sentences, "|");
}

TEST(Sentences, EndAtALinesEnd) { EXPECT_EQ(sentences_of("See Mr.\n\nOne. Two? "), "See Mr.|One.|Two?"); }

TEST(Sentences, MayStartWithANumber) {
  EXPECT_EQ(sentences_of("The war ended. 2010 saw more, approx. 5 of them."),
            "The war ended.|2010 saw more, approx. 5 of them.");
}

TEST(Sentences, GoOnAfterAbbreviationsAndInitials) {
  EXPECT_EQ(sentences_of("Mr. Fox met J. R. Hay on Mt. Etna. He left."),
            "Mr. Fox met J. R. Hay on Mt. Etna.|He left.");
  EXPECT_EQ(sentences_of("Это А. С. Пушкин. Он поэт.", "ru"), "Это А. С. Пушкин.|Он поэт.");
}

TEST(Sentences, GoOnAfterAnOrdinalWhereItHasAFullStop) {
  EXPECT_EQ(sentences_of("Am 1. Mai kam er. Es war 1990. Dann ging er.", "de"),
            "Am 1. Mai kam er.|Es war 1990.|Dann ging er.");
  EXPECT_EQ(sentences_of("It was 1. May came."), "It was 1.|May came.");
}

TEST(Sentences, KeepTheirQuotationMarks) {
  EXPECT_EQ(sentences_of("Il a dit : « Je pars. » Elle est restée.", "fr"),
            "Il a dit : « Je pars. »|Elle est restée.");
  EXPECT_EQ(sentences_of("« Tu viens ? » demanda-t-elle. Non.", "fr"), "« Tu viens ? » demanda-t-elle.|Non.");
  EXPECT_EQ(sentences_of("Er ging. »Komm«, rief sie.", "de"), "Er ging.|»Komm«, rief sie.");
  EXPECT_EQ(sentences_of("\"Is it late?\" asked Ann. It was."), "\"Is it late?\" asked Ann.|It was.");
  EXPECT_EQ(sentences_of("雨だ。「行こう。」と言った。", "ja"), "雨だ。|「行こう。」と言った。");
}

TEST(Sentences, EndAtAnInitialOnlyBeforeAWordThatStartsOne) {
  EXPECT_EQ(sentences_of("It ended World War I. The peace held."), "It ended World War I.|The peace held.");
  EXPECT_EQ(sentences_of("She left the U.S. It was the U.S. Army."),
            "She left the U.S.|It was the U.S. Army.");
  EXPECT_EQ(sentences_of("See J. A. Hay. He said no. Ann had No. 5."),
            "See J. A. Hay.|He said no.|Ann had No. 5.");
}

TEST(Sentences, GoOnAfterEachLanguagesAbbreviations) {
  for (const auto& [text, language] : {std::pair("Sen. Hay saw Ste. Anne at Ft. Knox in Roe v. Wade.", "en"),
                                       {"Steden, bijv. Utrecht, groeien.", "nl"},
                                       {"Mieszka przy ul. Długiej.", "pl"},
                                       {"El Sr. Gil vio al presidente de EE. UU. Bill Clinton.", "es"},
                                       {"Ζει, π.χ. Αθήνα, εδώ.", "el"},
                                       {"A planet (Lat. Mars; Gk. Ares) shines.", "en"}})
    EXPECT_EQ(sentences_of(text, language), text);
}

TEST(Sentences, TakeTheUsersOwnAbbreviations) {
  int count = 0;
  SentenceBreaker("en", {"insp"}).split("Insp. Hay came. He left.", [&](std::string_view /*sentence*/) {
    ++count;
  });
  EXPECT_EQ(count, 2);
}

TEST(Sentences, AreFoundInAnyScript) {
  EXPECT_EQ(sentences_of("火星です。赤いです。", "ja"), "火星です。|赤いです。");
  EXPECT_EQ(sentences_of("यह मंगल है। वह लाल है।", "hi"), "यह मंगल है।|वह लाल है।");
}

}  // namespace
}  // namespace wikicrawl::testing
