#include <gtest/gtest.h>

#include "support/wikitext.h"
#include "wikitext/lua/code_comparison.h"

namespace wikicrawl::testing {
namespace {

/// Returns whether a page that has run `use` on the data of one module counts as unchanged with that of
/// another.
bool survives(const std::string& use, const std::string& old_data, const std::string& new_data) {
  SmallWiki::Pages pages{
      {"Module:m", "local data = mw.loadData('Module:data') return { f = function() " + use + " end }"},
      {"Module:title", "return { mw.title.getCurrentTitle().text, mw.loadData('Module:data').b }"},
      {"Module:helper", "return 1"},
      {"Template:cat", "{{#invoke:c|f}}"},
      {"Module:c", "return { f = function() return mw.loadData('Module:data').b end }"},
      {"Category:c", "{{cat}}"},
      {"Module:data", old_data}};
  SmallWiki wiki(pages);
  DataReads reads;
  for (int call = 0; call < 4; ++call) reads = wiki.read("{{#invoke:m|f}}").data_reads;  // So that m is kept.
  pages["Module:data"] = new_data;
  return SmallWiki(pages).are_unchanged(reads);
}

TEST(DataReads, OnlyTheKeysThatWereReadCount) {
  const std::string old_data = "return { a = { 1, 2 }, b = 'x' }";
  EXPECT_TRUE(survives("return data.a[1]", old_data, "return { a = { 1, 2 }, b = 'y', c = 1 }"));
  EXPECT_FALSE(survives("return data.a[1]", old_data, "return { a = { 3, 2 }, b = 'x' }"));
  EXPECT_FALSE(survives("return data.b", old_data, "return { a = { 1, 2 } }"));
  EXPECT_FALSE(survives("return data.c", old_data, "return { a = { 1, 2 }, b = 'x', c = false }"));
  EXPECT_FALSE(survives("return type(data.a)", "return { a = 1 }", "return { a = '1' }"));
  EXPECT_FALSE(survives("return 1 / data.a", "return { a = 0 }", "return { a = -1 / math.huge }"));
  EXPECT_FALSE(survives("return data.a == data.b", "return { a = {}, b = {} }",
                        "local t = {} return { a = t, b = t }"));
}

TEST(DataReads, ALoopReadsTheWholeTable) {
  for (const std::string loop : {"for _ in pairs(data) do end", "for _ in ipairs(data) do end"}) {
    EXPECT_TRUE(survives(loop, "return { 1 }", "return { 2 - 1 }"));
    EXPECT_FALSE(survives(loop, "return { 1 }", "return { 1, 2 }"));
  }
}

TEST(DataReads, EachKeyOfALargeInnerTableCountsByItself) {
  const auto data = [](const std::string& change) {
    return "local t = {} for i = 1, 1000 do t['k' .. i] = { i } end t.all = t " + change +
           " return { labels = t }";
  };
  EXPECT_TRUE(survives("return data.labels.all.k5[1]", data(""), data("t.k6[1] = 0")));
  EXPECT_FALSE(survives("return data.labels.all.k5[1]", data(""), data("t.k5[1] = 0")));
  EXPECT_FALSE(
      survives("for i = 1, 900 do local _ = data.labels['k' .. i] end", data(""), data("t.k5[1] = 0")));
}

TEST(DataReads, IncludeThoseOfCategoriesAndOfDataForOnePage) {
  for (const std::string use : {"return mw.loadData('Module:title')[2]", "return '[[Category:c]]'"}) {
    EXPECT_TRUE(survives(use, "return { a = 1, b = 1 }", "return { a = 2, b = 1 }")) << use;
    EXPECT_FALSE(survives(use, "return { a = 1, b = 1 }", "return { a = 1, b = 2 }")) << use;
  }
}

TEST(DataReads, DoNotSurviveDataThatFailsOrNeedsMore) {
  for (const std::string data :
       {"error('x')", "return { a = 1, b = type }", "return { a = require('Module:helper') }",
        "return { a = 1, b = os.time() }", "local s = ('x'):rep(2^20) while true do end"})
    EXPECT_FALSE(survives("return data.a", "return { a = 1 }", data)) << data;
}

TEST(DataReads, DoNotSurviveWhenAnEmptyTableBecomesALargeOne) {
  for (const std::string key : {"a", "b", "c", "d", "e", "f"})
    EXPECT_FALSE(survives("return data." + key + "[1]", "return { " + key + " = {} }",
                          "return { " + key + " = { ('x'):rep(99):byte(1, -1) } }"));
}

TEST(DataReads, DoNotSurviveAChangeOfCostNearALimit) {
  // A function that holds a long string pays more for each instruction.
  const std::string counted_work = "local s = ('x'):rep(2^20) for i = 1, 2.4e5 do end ";
  EXPECT_FALSE(survives(counted_work, counted_work + "return {}", "return {}"));
  EXPECT_FALSE(survives(counted_work, "return {}", counted_work + "return {}"));
  EXPECT_FALSE(survives("", "return {}", counted_work + "return {}"));
  EXPECT_FALSE(survives("return os.clock()", "return {}", "for i = 1, 1e5 do end return {}"));
}

TEST(CodeComparison, IgnoresOnlyCommentsAndSpaces) {
  using wikitext::CodeChange;
  using wikitext::compare_code;
  EXPECT_EQ(compare_code("a = 1 -- one\nb = 2", "a  =  1 --[[ two ]]\n\tb = 2 --"), CodeChange::None);
  EXPECT_EQ(compare_code("a = 1\nb = 2", "--[==[ ]]\n]==]\na = 1\n-- c = 3\nb = 2"), CodeChange::Moved);
  for (const auto& [first, second] :
       std::vector<std::pair<std::string, std::string>>{{"a = '-- x'", "a = '-- y'"},
                                                        {R"(a = "\"-- x")", R"(a = "\"-- y")"},
                                                        {"a = [[ -- x ]]", "a = [[ -- y ]]"},
                                                        {"a = [=[ ]] -- x ]=]", "a = [=[ ]] -- y ]=]"},
                                                        {"a = 'x y'", "a = 'x  y'"},
                                                        {"a = 1 --[[ ]] b = 2", "a = 1 --[ ]] b = 2"},
                                                        {"a = 1", "a = 1 --[[ open"},
                                                        {"a = 1", "a = 1 --[[ [[ ]]"},
                                                        {"f (x)", "f\n(x)"},
                                                        {"a = - -1", "a = --1"},
                                                        {"a = 1 -- x\rb = 2", "a = 1 -- x b = 2"}})
    EXPECT_EQ(compare_code(first, second), CodeChange::Edited) << second;
}

}  // namespace
}  // namespace wikicrawl::testing
