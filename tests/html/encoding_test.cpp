#include "html/encoding.h"

#include "support/check.h"

namespace wikicrawl::html {
namespace {

TEST(Encoding, AnUnknownNameLeavesTheChoiceToTheNextStep) {
  EXPECT_EQ(to_utf8_html("<meta charset=koi8-r>\xF6", "text/html; charset=nonsense"),
            "<meta charset=koi8-r>Ж");
  EXPECT_EQ(to_utf8_html("<meta charset=nonsense>Ж", ""), "<meta charset=nonsense>Ж");
}

TEST(Encoding, ADeclaredCharsetHoldsDespiteInvalidBytes) {
  EXPECT_EQ(to_utf8_html("caf\xE9 noir", "text/html; charset=UTF-8"), "caf\uFFFD noir");
  EXPECT_EQ(to_utf8_html("é", "text/html; charset=latin1"), "Ã©");
}

TEST(Encoding, TheDetectorReadsPagesThatDeclareNothing) {
  EXPECT_EQ(to_utf8_html("\xC6\xF3\xEA \xEF\xEE\xEB\xE7\xB8\xF2 \xEF\xEE \xE4\xEE\xF0\xEE\xE3\xE5 \xE8 "
                         "\xE4\xF3\xEC\xE0\xE5\xF2 \xEE \xF2\xEE\xEC, \xF7\xF2\xEE",
                         ""),
            "Жук ползёт по дороге и думает о том, что");
  EXPECT_EQ(to_utf8_html("Жук ползёт по дороге\xFF", ""), "Жук ползёт по дороге\uFFFD");
  EXPECT_EQ(to_utf8_html("", ""), "");
}

TEST(Encoding, EnglishWithOneAccentIsReadInEitherCharset) {
  const std::string prose = "<p>It is one of the things that they said in the morning to the rest of the caf";
  EXPECT_EQ(to_utf8_html(prose + "é", ""), prose + "é");
  EXPECT_EQ(to_utf8_html(prose + "\xE9.", ""), prose + "é.");
}

}  // namespace
}  // namespace wikicrawl::html
