#include "wikitext/lua/lua_text.h"

namespace wikicrawl::wikitext {
namespace {

using Capture = PatternMatcher::Capture;

std::string_view pattern_argument(lua_State* lua, int index, TextUnit unit) {
  const std::string_view pattern = text_argument(lua, index);
  if (unit == TextUnit::CodePoint && pattern.size() > 10'000)
    luaL_argerror(lua, 2, "pattern is longer than 10000 bytes");
  return pattern;
}

/// Compiles a pattern. That counts as work even if it is cached, as work must not depend on earlier pages.
std::shared_ptr<const Pattern> compiled(lua_State* lua, std::string_view source, TextUnit unit) {
  constexpr std::size_t kLongestPattern = 256 << 10;
  if (source.size() > kLongestPattern) throw ScriptLimit("a pattern is longer than 256 KiB");
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.spend(source.size() / 2);
  std::shared_ptr<const Pattern> pattern = sandbox.patterns.compile(source, unit);
  if (!pattern) luaL_argerror(lua, 2, "string is not UTF-8");
  return pattern;
}

/// Returns where a search starts, by the optional third argument.
std::size_t start_of_search(lua_State* lua, const LuaText& text) {
  if (lua_gettop(lua) < 3) return 0;
  return text.offset_after(std::max<std::size_t>(text.absolute(luaL_optinteger(lua, 3, 1)), 1) - 1);
}

/// One call's text, pattern and matches.
class Search {
 public:
  Search(lua_State* lua, int text_index, int pattern_index, TextUnit own_unit, bool may_be_anchored)
      : unit(own_unit),
        text(lua, text_index, unit),
        source(pattern_argument(lua, pattern_index, unit)),
        is_anchored(may_be_anchored && source.starts_with('^')),
        pattern(compiled(lua, source.substr(is_anchored ? 1 : 0), unit)),
        matcher(text.bytes, *pattern, Sandbox::of(lua).usage.budget),
        lua_(lua) {}

  /// Finds the first match from the optional third argument on.
  bool find_first() { return matcher.find(start_of_search(lua_, text), is_anchored); }

  [[nodiscard]] std::string_view text_of(const Capture& capture) const {
    if (capture.kind == Capture::Kind::Open) throw PatternError("unfinished capture");
    return text.bytes.substr(capture.begin, capture.end - capture.begin);
  }

  /// Returns a capture, from 0. Without captures, the first is the whole match.
  [[nodiscard]] Capture capture(std::size_t index) const {
    if (index < matcher.captures().size()) return matcher.captures()[index];
    return index == 0 ? matcher.whole() : throw PatternError("invalid capture index");
  }

  void push(const Capture& capture) const {
    capture.kind == Capture::Kind::Position ? push_position(capture.begin, 1)
                                            : static_cast<void>(push_text(lua_, text_of(capture)));
  }

  void push_position(std::size_t offset, std::size_t plus) const {
    lua_pushinteger(lua_, static_cast<lua_Integer>(text.count_before(offset) + plus));
  }

  [[nodiscard]] int push_captures(std::size_t at_least) const {
    const std::size_t count = std::max(matcher.captures().size(), at_least);
    luaL_checkstack(lua_, static_cast<int>(count), "too many captures");
    for (std::size_t i = 0; i < count; ++i) push(capture(i));
    return static_cast<int>(count);
  }

  const TextUnit unit;
  const LuaText text;
  const std::string_view source;
  const bool is_anchored;
  const std::shared_ptr<const Pattern> pattern;
  PatternMatcher matcher;

 private:
  lua_State* lua_;
};

int find_plain_text(lua_State* lua, TextUnit unit) {
  const LuaText text(lua, 1, unit);
  const std::string_view wanted = LuaText(lua, 2, unit).bytes;
  const std::string_view rest = text.bytes.substr(start_of_search(lua, text));
  const auto* found =
      static_cast<const char*>(memmem(rest.begin(), rest.size(), wanted.begin(), wanted.size()));
  Sandbox::of(lua).spend(
      (wanted.size() + static_cast<std::size_t>((found != nullptr ? found : rest.end()) - rest.begin())) /
      16);
  if (found == nullptr) return push_text_or_nil(lua, std::nullopt);
  const auto offset = static_cast<std::size_t>(found - text.bytes.begin());
  push_number(lua, static_cast<double>(text.count_before(offset) + 1));
  push_number(lua, static_cast<double>(text.count_before(offset + wanted.size())));
  return 2;
}

template <TextUnit Unit>
int find(lua_State* lua) {
  static constexpr ByteSet kSpecial("^$*+?.([%-");
  text_argument(lua, 1);
  const std::string_view pattern = pattern_argument(lua, 2, Unit);
  if (lua_toboolean(lua, 4) != 0 || kSpecial.span(pattern, false) == pattern.size())
    return find_plain_text(lua, Unit);
  Search search(lua, 1, 2, Unit, true);
  if (!search.find_first()) return push_text_or_nil(lua, std::nullopt);
  search.push_position(search.matcher.whole().begin, 1);
  search.push_position(search.matcher.whole().end, 0);
  return 2 + search.push_captures(0);
}

template <TextUnit Unit>
int match(lua_State* lua) {
  Search search(lua, 1, 2, Unit, true);
  return search.find_first() ? search.push_captures(1) : push_text_or_nil(lua, std::nullopt);
}

/// Makes one step of gmatch. The upvalues are the text, the pattern and the offset.
template <TextUnit Unit>
int next_match(lua_State* lua) {
  Search search(lua, lua_upvalueindex(1), lua_upvalueindex(2), Unit, false);
  if (!search.matcher.find(static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3))), false))
    return 0;
  const Capture whole = search.matcher.whole();
  lua_pushinteger(
      lua, static_cast<lua_Integer>(whole.end > whole.begin ? whole.end : search.matcher.next(whole.end)));
  lua_replace(lua, lua_upvalueindex(3));
  return search.push_captures(1);
}

template <TextUnit Unit>
int match_all(lua_State* lua) {
  for (const int index : {1, 2}) static_cast<void>(LuaText(lua, index, Unit));
  lua_settop(lua, 2);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, native<next_match<Unit>>, 3);
  return 1;
}

/// The result of gsub, which is built outside Lua's memory.
class Output {
 public:
  explicit Output(lua_State* lua) : sandbox_(Sandbox::of(lua)) {}

  void add(std::string_view piece) {
    constexpr std::size_t kMostBytes = 16 << 20;
    if (text.size() + piece.size() > kMostBytes) throw ScriptLimit("a script takes too much memory");
    sandbox_.spend(1 + (piece.size() / 16));
    text += piece;
  }

  std::string text;

 private:
  Sandbox& sandbox_;
};

void add_filled(Output& out, std::string_view replacement, const Search& search) {
  while (contains(replacement, "%")) {
    out.add(before(replacement, "%"));
    replacement = after(replacement, "%");
    if (replacement.empty()) return out.add("%");
    if (is_digit(replacement[0])) {
      const Capture capture = replacement[0] == '0'
                                  ? search.matcher.whole()
                                  : search.capture(static_cast<std::size_t>(replacement[0] - '1'));
      out.add(capture.kind == Capture::Kind::Position
                  ? std::to_string(search.text.count_before(capture.begin) + 1)
                  : search.text_of(capture));
    } else {
      if (search.unit == TextUnit::CodePoint && replacement[0] != '%') out.add("%");
      out.add(replacement.substr(0, 1));
    }
    replacement.remove_prefix(1);
  }
  out.add(replacement);
}

void add_replacement(lua_State* lua, Output& out, const Search& search) {
  if (lua_isstring(lua, 3) != 0) return add_filled(out, text_argument(lua, 3), search);
  if (lua_istable(lua, 3)) {
    search.push(search.capture(0));
    lua_gettable(lua, 3);
  } else {
    lua_pushvalue(lua, 3);
    lua_call(lua, search.push_captures(1), 1);
  }
  const bool is_given = lua_toboolean(lua, -1) != 0;
  if (is_given && lua_isstring(lua, -1) == 0)
    luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
  out.add(is_given ? text_argument(lua, -1) : search.text_of(search.matcher.whole()));
  lua_pop(lua, 1);
}

template <TextUnit Unit>
int substitute(lua_State* lua) {
  Search search(lua, 1, 2, Unit, true);
  luaL_argcheck(lua, lua_isstring(lua, 3) != 0 || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                "string/function/table expected");
  const lua_Integer most = search.is_anchored ? std::min<lua_Integer>(luaL_optinteger(lua, 4, 1), 1)
                                              : luaL_optinteger(lua, 4, PTRDIFF_MAX);
  Output out(lua);
  std::size_t copied = 0;
  lua_Integer count = 0;
  for (std::size_t offset = 0; count < most && search.matcher.find(offset, search.is_anchored); ++count) {
    const Capture whole = search.matcher.whole();
    out.add(search.text.bytes.substr(copied, whole.begin - copied));
    add_replacement(lua, out, search);
    copied = whole.end;
    offset = whole.end > whole.begin ? whole.end : search.matcher.next(whole.end);
  }
  if (count > 0) out.add(search.text.bytes.substr(copied));
  count > 0 ? static_cast<void>(push_text(lua, out.text)) : lua_pushvalue(lua, 1);
  lua_pushinteger(lua, count);
  return 2;
}

template <TextUnit Unit>
void add_to(lua_State* lua, const char* table) {
  add_functions(lua, table,
                {{"find", native<find<Unit>>},
                 {"match", native<match<Unit>>},
                 {"gmatch", native<match_all<Unit>>},
                 {"gsub", native<substitute<Unit>>}});
}

}  // namespace

void open_pattern_functions(lua_State* lua) {
  add_to<TextUnit::Byte>(lua, "string");
  add_functions(lua, "string", {{"gfind", native<match_all<TextUnit::Byte>>}});  // Lua 5.0's name.
  add_to<TextUnit::CodePoint>(lua, "ustring");
}

}  // namespace wikicrawl::wikitext
