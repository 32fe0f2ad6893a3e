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

TEST(Sentences, AreFoundInAnyScript) {
  EXPECT_EQ(sentences_of("火星です。赤いです。", "ja"), "火星です。|赤いです。");
  EXPECT_EQ(sentences_of("यह मंगल है। वह लाल है।", "hi"), "यह मंगल है।|वह लाल है।");
}

}  // namespace
}  // namespace wikicrawl::testing
