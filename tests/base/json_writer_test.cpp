#include "base/json_writer.h"

#include <gtest/gtest.h>

#include <random>

namespace wikicrawl {
namespace {

TEST(JsonWriter, ReplacesAndErasesMembersInPlace) {
  Json json = Json::parse(R"({"a":[1,{"b":null}],"c":1.0,"d":"x"})");
  json.set("a", std::vector{1, 2}).set("e", Json::object()).erase("d");
  EXPECT_EQ(json.compact(), R"({"a":[1,2],"c":1.0,"e":{}})");
}

TEST(JsonWriter, WritesAnyStringAsTheLibraryDoes) {
  const std::vector<std::string> pieces{"a",    "é",    "\"",       "\\", "\n",   "\t",           "\x01",
                                        "\x7F", "\xFF", "\xC2\x85", "字", "\xE5", "\xED\xA0\x80", "😀"};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (unsigned left = random() % 5; left > 0; --left) text += pieces[random() % pieces.size()];
    // parse() refuses what is no JSON or no UTF-8, and writes the rest with the library.
    const std::string written = Json(text).compact();
    EXPECT_EQ(Json::parse(written).compact(), written);
  }
  EXPECT_EQ(Json("a\"\\\né\xC2\x85\xFF").compact(), R"("a\"\\\né\u0085�")");
  EXPECT_EQ(Json("a\"\\\né").compact(), R"("a\"\\\né")");
}

}  // namespace
}  // namespace wikicrawl
