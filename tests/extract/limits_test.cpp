#include <random>

#include "extract/text_builder.h"
#include "support/check.h"
#include "support/pages.h"
#include "text/unicode.h"

namespace wikicrawl::testing {
namespace {

std::string numbered(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += replace_all(pattern, "#", std::to_string(i));
  return text;
}

std::string refusal_of(const std::string& content) {
  return error_of([&] { parse(WikiPage{"word", "<h2>English</h2>" + content}.html()); });
}

TEST(Limits, APagePastOneIsRefusedWithTheReason) {
  EXPECT_CONTAINS(refusal_of(numbered(200'001, "<a href=/wiki/#>")), "over 200,000 links");
  EXPECT_CONTAINS(refusal_of(numbered(5'001, "<h3>Noun</h3>")), "over 5,000 entries");
  EXPECT_CONTAINS(refusal_of("<h3>Noun</h3><ol>" + numbered(20'001, "<li>a")), "over 20,000 senses");
  EXPECT_CONTAINS(refusal_of("<h3>Noun</h3><p><b>word</b>" + numbered(1'001, "<span class=IPA>/a#/</span>")),
                  "over 1,000 pronunciations");
  EXPECT_CONTAINS(refusal_of("a" + numbered(1'001, "\u0316")), "over 1,000 marks");
  EXPECT_EQ(refusal_of(numbered(500, "<h3>Noun</h3><ol><li>a<li>b</ol>")), "(no error)");
}

TEST(TextBuilder, CleansAWholeTextAsItDoesCharacterByCharacter) {
  const Strings pieces{"a", "b", ".", " ", " ", "\t", "\x7F", "é", "\u0301", "\u00A0", "\u200B", "ก"};
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    TextBuilder whole;
    TextBuilder single;
    for (const char* language : {"", "fr", "", "de"}) {
      whole.set_language(language);
      single.set_language(language);
      std::string text;
      for (auto size = random() % 8; size > 0; --size) text += pieces[random() % pieces.size()];
      whole.add(text);
      for (std::size_t offset = 0, start = 0; offset < text.size(); start = offset) {
        next_code_point(text, offset);
        single.add(text.substr(start, offset - start));
      }
    }
    EXPECT_EQ(std::move(whole).finish(), std::move(single).finish());
  }
}

}  // namespace
}  // namespace wikicrawl::testing
