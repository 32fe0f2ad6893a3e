#include "cli/command_line.h"
#include "cli/config_file.h"
#include "support/check.h"
#include "support/files.h"

namespace wikicrawl::cli {
namespace {

using testing::error_of;

TEST(CommandLine, FindsTheCommandBehindFlags) {
  const CommandLine line = parse_command_line({"--store", "words", "export", "-o", "x", "pages"});
  EXPECT_EQ(line.command->name, "export pages");
  EXPECT_EQ(line.arguments.text("store"), "words");
}

TEST(CommandLine, KeepsValuesAsTyped) {
  const CommandLine line = parse_command_line(
      {"--include", "[a,b]", "http://a.test", "--include=-x", "--exclude", "", "http://b.test", "--resume"});
  EXPECT_EQ(line.arguments.texts("include"), (Strings{"[a,b]", "-x"}));
  EXPECT_EQ(line.arguments.texts("exclude"), Strings{""});
  EXPECT_EQ(line.arguments.texts("urls"), (Strings{"http://a.test", "http://b.test"}));
  EXPECT_TRUE(line.arguments.flag("resume"));
}

TEST(CommandLine, ASwitchWithAValueIsOnOrOffOrRefused) {
  const auto is_on = [](const std::string& value) {
    return parse_command_line({"words", "--no-offensive=" + value}).arguments.flag("no-offensive");
  };
  for (const char* value : {"yes", "1", "True", "ON"}) EXPECT_TRUE(is_on(value)) << value;
  for (const char* value : {"no", "0", "False", "off"}) EXPECT_FALSE(is_on(value)) << value;
  EXPECT_CONTAINS(error_of([&] { is_on("maybe"); }), "--no-offensive is a switch");
}

TEST(CommandLine, SuggestsTheNearestWord) {
  EXPECT_CONTAINS(error_of([] { parse_command_line({"wrods"}); }), "Did you mean words?");
  EXPECT_CONTAINS(error_of([] { parse_command_line({"words", "--lnag", "en"}); }), "Did you mean --lang?");
  EXPECT_CONTAINS(error_of([] { parse_command_line({"words", "--lang"}); }), "--lang needs a value");
}

class Configuration : public ::testing::Test {
 protected:
  Arguments apply(std::string_view text, const Strings& words) {
    CommandLine line = parse_command_line(words);
    apply_config_file(folder.write("w.toml", text), *line.command, line.arguments);
    return line.arguments;
  }

  testing::TempFolder folder;
};

TEST_F(Configuration, AFlagWinsOverASectionAndThatOverTheTop) {
  const Arguments arguments =
      apply("lang = 'de'\nsort = 'count'\nstore = 's'\ntimeout = 5\n[words]\nlang = 'fr'",
            {"words", "--sort", "bytes"});
  EXPECT_EQ(arguments.text("sort"), "bytes");
  EXPECT_EQ(arguments.text("lang"), "fr");
  EXPECT_EQ(arguments.text("store"), folder.path("s"));
  EXPECT_FALSE(arguments.has("timeout"));
}

TEST_F(Configuration, TheWikisUrlIsNoTargetForOpenSearch) {
  const std::string wiki = "url = 'https://wiki.test/'\n";
  EXPECT_FALSE(apply(wiki, {"export", "opensearch"}).has("url"));
  EXPECT_EQ(
      apply(wiki + "[export.opensearch]\nurl = 'http://index.test/w'", {"export", "opensearch"}).text("url"),
      "http://index.test/w");
}

TEST_F(Configuration, ReadsAsPeopleSaveIt) {
  const std::string utf16("\xFF\xFEl\0a\0n\0g\0=\0'\0\xE9\0'\0\r\0\n\0", 22);
  for (const std::string& text : {std::string("\uFEFF\r\n  lang\u00A0= 'é'  \r\n"), utf16}) {
    EXPECT_EQ(apply(text, {"words"}).text("lang"), "é");
  }
}

TEST_F(Configuration, AMistakeIsNamedWithItsLine) {
  const auto error_in = [&](const char* text) { return error_of([&] { apply(text, {"status"}); }); };
  EXPECT_CONTAINS(error_in("\nconcurency = 2"),
                  "w.toml:2: unknown key 'concurency'. Did you mean concurrency?");
  EXPECT_CONTAINS(error_in("[wrods]"), "w.toml:1: unknown section [wrods]. Did you mean words?");
  EXPECT_CONTAINS(error_in("\n\nlang = en"), "w.toml:3:");
  EXPECT_CONTAINS(error_in("timeout = [1, 2]"), "w.toml:1: 'timeout' takes one value");
  EXPECT_CONTAINS(error_in("\nlang = 'fran\xE7'"), "w.toml:2: this line is not UTF-8");

  const Arguments arguments = apply("\nsort = 'cuont'", {"words"});
  EXPECT_EQ(arguments.origin("sort"), folder.path("w.toml") + ":2");
}

}  // namespace
}  // namespace wikicrawl::cli
