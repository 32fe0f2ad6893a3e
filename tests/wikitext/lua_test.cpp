#include "support/check.h"
#include "support/wikitext.h"

namespace wikicrawl::testing {
namespace {

std::string module_of(const std::string& body) { return "return { f = function(frame) " + body + " end }"; }

/// With `body` as the function f of the module m.
SmallWiki wiki_with(const std::string& body, SmallWiki::Pages pages = {}) {
  pages["Module:m"] = module_of(body);
  pages["Module:fine"] = module_of("return 'fine'");
  return SmallWiki(pages);
}

std::string result_of(const std::string& body, const SmallWiki::Pages& pages = {}) {
  const Article article = wiki_with(body, pages).read("{{#invoke:m|f}}");
  return article.render_problems.empty() ? article.page.text : article.render_problems.back().detail;
}

TEST(Lua, HasNoWayOutOfTheSandbox) {
  for (const std::string name :
       {"io",         "os.execute",     "os.getenv", "os.exit",          "os.remove",       "load",
        "loadstring", "loadfile",       "dofile",    "string.dump",      "('').dump",       "getfenv",
        "setfenv",    "collectgarbage", "coroutine", "debug.sethook",    "package.loadlib", "newproxy",
        "print",      "host",           "library",   "getmetatable('')", "mw.environment"})
    EXPECT_EQ(result_of("return type(" + name + ")"), "nil") << name;
  EXPECT_EQ(result_of("require('io')"), "Module:m:1: module 'io' not found");
  EXPECT_TRUE(
      result_of("require('Module:b')", {{"Module:b", "\x1BLuaQ"}}).ends_with("Module:b is not Lua source"));
}

TEST(Lua, TakesAWeakTableAsAStrongOne) {
  EXPECT_EQ(result_of("local t = setmetatable({}, {__mode = 'k'}) t[{}] = 'kept' "
                      "for i = 1, 1e5 do local garbage = {} end return select(2, next(t))"),
            "kept");
  EXPECT_EQ(result_of("return #setmetatable({1, 2}, nil)"), "2");
}

TEST(Lua, RefusesToUnpackAHugeRange) {
  for (const std::string range : {"0, 2^31 - 1", "-2^31, 2^31 - 1", "-2^31, 0", "1, 1e6", "0, 2^43"})
    EXPECT_TRUE(result_of("return unpack({}, " + range + ")").ends_with("too many results to unpack"))
        << range;
  EXPECT_EQ(result_of("return select('#', unpack({}, 2^31 - 2, 2^31 - 1))"), "2");
}

class Runaway : public ::testing::TestWithParam<const char*> {};

TEST_P(Runaway, CostsOnlyItsCall) {
  SmallWiki wiki =
      wiki_with(GetParam(), {{"Module:endless", "local s = ('x'):rep(2^20) while true do s:upper() end"}});
  EXPECT_EQ(wiki.text("{{#invoke:fine|f}}"), "fine");  // So that the sandbox is a used one.
  const Article article = wiki.read("a {{#if:1|b {{#invoke:m|f}} c}} {{#invoke:fine|f}}");
  EXPECT_EQ(article.page.text, "a b c fine");
  ASSERT_EQ(article.render_problems.size(), 1);
  EXPECT_TRUE(article.render_problems[0].is_error());
}

// A function that holds a long string pays more for each instruction, which keeps these quick.
INSTANTIATE_TEST_SUITE_P(
    Lua, Runaway,
    ::testing::Values(
        "local s = ('x'):rep(2^20) while true do end",
        "local s = ('x'):rep(2^20) while true do pcall(function() local t = s while true do end end) end",
        "local s = ('x'):rep(2^20) local function loop() local t = s while true do end end xpcall(loop, "
        "loop) return 'x'",
        "pcall(string.find, ('a'):rep(2^20), '(a*)%1%1%1b') return 'x'",
        "pcall(string.rep, '', 2^31 - 1) return 'x'",
        "local s = 'x' while true do pcall(function() s = s .. s end) end",
        "local s, t = ('x'):rep(2^22), {} for i = 1, 1e9 do t[i] = s .. i end",
        "pcall(mw.loadData, 'Module:endless') return 'x'", "local function f() return 1 + f() end f()",
        "return ('x'):rep(5e6)", "error({})"));

TEST(Lua, AModuleThatCallsItselfEnds) {
  const Article article = wiki_with("return frame:preprocess('{{#invoke:m|f}}')").read("a {{#invoke:m|f}} b");
  EXPECT_EQ(article.page.text, "a b");
  EXPECT_FALSE(article.render_problems.empty());
}

TEST(Lua, NothingPassesFromOneCallOrPageToTheNext) {
  SmallWiki wiki = wiki_with(R"(
      local data, seen = mw.loadData('Module:data'), 0
      local places = { _G, string, table, math, os, mw, mw.ustring, mw.text, mw.title, mw.site.namespaces[0], package.loaded, data, data.inner,
                       getmetatable(data), require('Module:data'), require('libraryUtil'), getmetatable(mw.title.new('a')), frame }
      for _, place in ipairs(places) do
        seen = seen + (rawget(place, 'trace') or 0)
        rawset(place, 'trace', 1)
      end
      return seen)",
                             {{"Module:data", "return { inner = {} }"}});
  EXPECT_EQ(wiki.text("{{#invoke:m|f}} {{#invoke:m|f}}"), "0 0");
  EXPECT_EQ(wiki.text("{{#invoke:m|f}}", "next"), "0");
}

TEST(Lua, DataThatDependsOnThePageIsNotKept) {
  SmallWiki wiki = wiki_with("return mw.loadData('Module:outer').title",
                             {{"Module:outer", "return { title = mw.loadData('Module:inner').title }"},
                              {"Module:inner", "return { title = mw.title.getCurrentTitle().text }"}});
  EXPECT_EQ(wiki.text("{{#invoke:m|f}}", "one"), "one");
  EXPECT_EQ(wiki.text("{{#invoke:m|f}}", "two"), "two");
}

TEST(Lua, AResultDoesNotDependOnEarlierPages) {
  const std::string body = R"(
      local data, keys, order = mw.loadData('Module:data'), {}, {}
      for i = 1, 40 do keys[i % 2 == 0 and {} or function() return i end] = i end
      for _, i in pairs(keys) do order[#order + 1] = i end
      return table.concat(order, ' '), ' ', os.clock(), ' ', math.random(1e6), ' ', tostring(keys), data[1])";
  const SmallWiki::Pages pages{{"Module:data", "local t = {} for i = 1, 3e4 do t[i] = i end return t"}};
  SmallWiki used = wiki_with(body, pages);
  for (const char* title : {"a", "b", "c"}) used.read("{{#invoke:m|f}}{{#invoke:fine|f}}", title);
  const std::string text = used.text("{{#invoke:m|f}}");
  EXPECT_EQ(text, wiki_with(body, pages).text("{{#invoke:m|f}}"));
  EXPECT_TRUE(text.ends_with(" table1")) << text;
}

TEST(Lua, NeitherClearedKeysNorAnOverflowMakeAResultDependOnEarlierPages) {
  for (const std::string body :
       {"local t, objects, order = {}, {}, '' for i = 1, 8 do objects[i] = {} t[objects[i]] = i end "
        "for key in ('abcdefgh'):gmatch('.') do t[key] = 1 end for _, key in ipairs(objects) do t[key] = nil "
        "end "
        "for key in pairs(t) do order = order .. key end return order",
        "local depth = 0 local function dive() depth = depth + 1 dive() end pcall(dive) return depth"}) {
    SmallWiki wiki = wiki_with(body);
    const std::string first = wiki.text("{{#invoke:m|f}}");
    for (int page = 0; page < 4; ++page) EXPECT_EQ(wiki.text("{{#invoke:m|f}}"), first) << body;
  }
}

TEST(Lua, APageThatNeedsMuchMemoryGetsItAfterOthersToo) {
  SmallWiki wiki = wiki_with("local s, t = ('x'):rep(2^22), {} for i = 1, 32 do t[i] = s .. i end return #t");
  wiki.read("{{#invoke:fine|f}}");
  EXPECT_EQ(wiki.text("{{#invoke:m|f}}"), "32");
}

TEST(Lua, TheClockIsTheSources) {
  EXPECT_EQ(result_of("return os.time(), ' ', os.date('%Y %H'), frame:preprocess(' {{CURRENTYEAR}}')"),
            "1700000000 2023 22 2023");
}

TEST(Lua, HasWhatNewerModulesUse) {
  EXPECT_EQ(result_of("return mw.loadJsonData('Module:d.json').k[2].n",
                      {{"Module:d.json", R"({"k": [0, {"n": "é"}]})"}}),
            "é");
  EXPECT_EQ(result_of("require('strict') return undeclared"),
            "Module:m:1: variable 'undeclared' is not declared");
  EXPECT_EQ(result_of("return package.loaders[2]('Module:fine')().f(), mw.title.new('other').content",
                      {{"other", " text"}}),
            "fine text");
  EXPECT_EQ(result_of("return frame:callParserFunction('#invoke', 'fine', 'f')"), "fine");
  EXPECT_EQ(result_of("return 'a\\255'"), "a\uFFFD");
}

TEST(Lua, WikidataHasNothingAndIsCounted) {
  const Article article =
      wiki_with("return tostring(mw.wikibase.getEntity('Q1')), #mw.wikibase.getBestStatements('Q1', 'P1')")
          .read("{{#invoke:m|f}}");
  EXPECT_EQ(article.page.text, "nil0");
  EXPECT_EQ(article.render_problems,
            (std::vector<RenderProblem>{{RenderProblem::Kind::Unanswered, "Wikidata", 2}}));
}

TEST(Lua, BeginsATraversalCheaply) {
  for (const std::string body :
       {"local t = {} for i = 1, 20000 do t['k' .. i] = i next(t) end",
        "local t = {} for i = 1, 1000 do t[{}] = i end for i = 1, 5000 do for _ in pairs(t) do break end end",
        "local t = {} for i = 1, 1e5 do t[i] = i end for i = 1, 1e5 - 1 do t[i] = nil end for i = 1, 1e4 do "
        "next(t) end",
        "local t = {} for i = 1, 20000 do t['k' .. i] = i end while next(t) do t[next(t)] = nil end"})
    EXPECT_EQ(result_of(body + " return os.clock() < 0.04"), "true") << body;
}

TEST(Lua, EachTraversalMeetsEachKeyOnce) {
  // Keys are added between traversals, and within them cleared, while others begin.
  const std::string body = R"(
      math.randomseed(frame.args[1])
      local t, count, made = {}, 0, 0
      local kinds = { function() return made end, function() return 'k' .. made end, function() return {} end }
      local cleared = {}
      for round = 1, 8 do
        for i = 1, math.random(200) do
          made = made + 1
          t[table.remove(cleared) or kinds[math.random(frame.args[1] % 3 + 1)]()], count = made, count + 1
        end
        local seen, left = {}, count
        for key in pairs(t) do
          assert(not seen[key], 'a key comes twice')
          seen[key], left = true, left - 1
          if math.random(3) == 1 then t[key], count, cleared[#cleared + 1] = nil, count - 1, key end
          assert((next(t) == nil) == (count == 0), 'the table seems empty')
        end
        assert(left == 0, 'a key is left out')
      end
      return 'fine')";
  SmallWiki wiki = wiki_with(body);
  for (int seed = 1; seed <= 30; ++seed)
    EXPECT_EQ(wiki.text("{{#invoke:m|f|" + std::to_string(seed) + "}}"), "fine") << seed;
}

TEST(Lua, CountsTheWorkOfSingleStepsOverMuchData) {
  const std::string sparse =
      "local t = {} for i = 1, 1e5 do t[i] = i end for i = 2, 1e5 - 1 do t[i] = nil end ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {sparse, "next(t, 1)"},
      {"local t = {} for i = 1, 1e4 do t[-i] = i end ", "table.maxn(t)"},
      {"local t = {} for i = 1, 1e4 do t[-i] = '' end ", "table.concat(t, '', -1e4, -1)"},
      {"local function g() end local function f(...) for i = 1, 20 do g(...) end end local t = {} ",
       "f(unpack(t, 1, 3000))"}};
  for (const auto& [setup, step] : cases)
    EXPECT_EQ(result_of(setup + "local start = os.clock() for i = 1, 300 do " + step +
                        " end return os.clock() - start > 0.025"),
              "true")
        << step;
}

}  // namespace
}  // namespace wikicrawl::testing
