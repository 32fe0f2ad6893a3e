#include "text/text_file.h"

#include "support/check.h"

namespace wikicrawl::testing {
namespace {

using namespace std::string_literals;

std::string error_in(const std::string& bytes) {
  return error_of([&] { decode_text_file(bytes, "a.txt"); });
}

TEST(TextFile, TheByteOrderMarkNamesTheCharset) {
  for (const std::string& bytes :
       {"é\nЖ"s, "\uFEFFé\r\n\uFEFFЖ\x1A"s, "\xFF\xFE\xE9\0\r\0\n\0\x16\x04"s, "\xFE\xFF\0\xE9\0\r\x04\x16"s,
        "\xFF\xFE\0\0\xE9\0\0\0\n\0\0\0\x16\x04\0\0"s})
    EXPECT_EQ(decode_text_file(bytes, "a.txt"), "é\nЖ");
  EXPECT_EQ(decode_text_file("+/v8 is no mark", "a.txt"), "+/v8 is no mark");
  EXPECT_EQ(decode_text_file("", "a.txt"), "");
}

TEST(TextFile, CharactersSurviveTheEdgesOfPieces) {
  std::string text;
  std::string utf16 = "\xFF\xFE";
  for (int i = 0; i < 50'000; ++i) {
    text += "a𝄞";
    utf16 += "a\0\x34\xD8\x1E\xDD"s;
  }
  EXPECT_TRUE(decode_text_file(text, "a.txt") == text);
  EXPECT_TRUE(decode_text_file(utf16, "a.txt") == text);
}

TEST(TextFile, AnErrorNamesTheLineAndTheCause) {
  EXPECT_CONTAINS(error_in("a\rb\r\ncaf\xE9\nd"), "a.txt:3: this line is not UTF-8");
  EXPECT_CONTAINS(error_in("a\ncut \xC3"), "a.txt:2: this line is not UTF-8");
  EXPECT_CONTAINS(error_in("\xFF\xFEx\0\n\0\x34\xD8x\0"s), "a.txt:2: this line is not UTF-16LE");
  EXPECT_CONTAINS(error_in("a\nb\0\nc"s), "a.txt:2: the file has NUL bytes");
  for (const std::string& bytes : {"x\0\xE9\0"s, "\0x\0\xE9"s, "\xE9\0x\0"s})
    EXPECT_CONTAINS(error_in(bytes), "UTF-16 without a byte order mark. Save it as UTF-8.");
}

}  // namespace
}  // namespace wikicrawl::testing
