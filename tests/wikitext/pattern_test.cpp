#include <lua.hpp>
#include <random>

#include "support/check.h"
#include "text/unicode.h"
#include "wikitext/lua/pattern_matcher.h"

namespace wikicrawl::testing {
namespace {

using wikitext::PatternMatcher;
using wikitext::TextUnit;

/// The whole match and the captures as their positions in units, "none" or "error".
std::string own_result(const std::string& text, const std::string& pattern, TextUnit unit) {
  wikitext::WorkBudget budget({1'000'000, 1'000'000, 0});
  budget.begin_call();
  const bool is_anchored = pattern.starts_with('^');
  const wikitext::Pattern compiled(std::string_view(pattern).substr(is_anchored ? 1 : 0), unit);
  PatternMatcher matcher(text, compiled, budget);
  const auto units = [&](std::size_t offset) {
    return unit == TextUnit::Byte ? offset : count_characters(text.substr(0, offset));
  };
  try {
    if (!matcher.find(0, is_anchored)) return "none";
  } catch (const wikitext::PatternError&) {
    return "error";
  }
  std::string result =
      std::to_string(units(matcher.whole().begin) + 1) + " " + std::to_string(units(matcher.whole().end));
  for (const auto& [begin, end, kind] : matcher.captures()) {
    if (kind == PatternMatcher::Capture::Kind::Open) return "error";
    result += " " + (kind == PatternMatcher::Capture::Kind::Text
                         ? replace_all(text.substr(begin, end - begin), "é", "b")
                         : std::to_string(units(begin) + 1));
  }
  return result;
}

std::string luas_result(lua_State* lua, const std::string& text, const std::string& pattern) {
  lua_settop(lua, 0);
  lua_getglobal(lua, "string");
  lua_getfield(lua, 1, "find");
  lua_pushstring(lua, text.c_str());
  lua_pushstring(lua, pattern.c_str());
  if (lua_pcall(lua, 2, LUA_MULTRET, 0) != 0) return "error";
  Strings values;
  for (int index = 2; index <= lua_gettop(lua); ++index)
    values.emplace_back(lua_isnil(lua, index) ? "none" : lua_tostring(lua, index));
  return join(values, " ");
}

TEST(Pattern, MatchesAsLuasOwnMatcherDoes) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  const Strings items{"a",      "b",     "b", "1", ".", "%a",     "%D",    "%s",     "%.",  "[ab]", "[^b1]",
                      "[%d-]",  "[0-9]", "*", "+", "-", "?",      "(",     ")",      "()",  "%1",   "%b()",
                      "%f[%w]", "^",     "$", "[", "]", "[b-a1]", "[ -%]", "[^%A1]", "[]b]"};
  std::mt19937 random(1);
  int matches = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    std::string pattern = "." + std::string(random() % 2, '-');  // Lua searches for a plain one as text.
    if (random() % 2 == 0) pattern = items[random() % items.size()] + "a?";
    for (auto size = random() % 9; size > 0; --size) text += "aabb1 ()."[random() % 9];
    for (auto size = random() % 6; size > 0; --size) pattern += items[random() % items.size()];
    const std::string expected = luas_result(lua.get(), text, pattern);
    ASSERT_EQ(own_result(text, pattern, TextUnit::Byte), expected) << pattern << " in " << text;
    matches += is_digit(expected[0]) ? 1 : 0;
    // A letter of two bytes behaves as one of one byte does.
    const std::string accented = replace_all(replace_all(pattern, "b", "é"), "%é", "%b");
    if (!contains(pattern, "[") || (!contains(pattern, "-") && !contains(pattern, "%b"))) {
      ASSERT_EQ(own_result(replace_all(text, "b", "é"), accented, TextUnit::CodePoint), expected)
          << accented << " in " << text;
    }
  }
  EXPECT_GT(matches, 2000);
}

}  // namespace
}  // namespace wikicrawl::testing
