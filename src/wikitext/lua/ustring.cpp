#include <unicode/normalizer2.h>

#include "text/icu.h"
#include "text/unicode.h"
#include "wikitext/lua/lua_text.h"

namespace wikicrawl::wikitext {
namespace {

LuaText first_argument(lua_State* lua) { return {lua, 1, TextUnit::CodePoint}; }

bool has_valid_text(lua_State* lua) {
  const std::string_view text = text_argument(lua, 1);
  Sandbox::of(lua).spend(text.size() / 16);
  return all_ascii(text) || is_valid_utf8(text);
}

int is_utf8(lua_State* lua) { return push_boolean(lua, has_valid_text(lua)); }

int length(lua_State* lua) {
  return has_valid_text(lua) ? push_number(lua, static_cast<double>(first_argument(lua).length()))
                             : push_text_or_nil(lua, std::nullopt);
}

int substring(lua_State* lua) {
  return push_text(lua, first_argument(lua).slice(luaL_optinteger(lua, 2, 1), luaL_optinteger(lua, 3, -1)));
}

int from_code_points(lua_State* lua) {
  std::string text;
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    const lua_Integer value = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, value >= 0 && value <= 0x10FFFF, index, "value out of range");
    append_code_point(text, U_IS_SURROGATE(value) ? kReplacementCharacter : static_cast<char32_t>(value));
  }
  return push_text(lua, text);
}

int code_points(lua_State* lua) {
  const lua_Integer first = luaL_optinteger(lua, 2, 1);
  const std::string_view text = first_argument(lua).slice(first, luaL_optinteger(lua, 3, first));
  int count = 0;
  for (std::size_t offset = 0; offset < text.size(); ++count) {
    luaL_checkstack(lua, 1, "string slice too long");
    lua_pushinteger(lua, next_code_point(text, offset));
  }
  Sandbox::of(lua).spend(text.size());
  return count;
}

/// The upvalues are the text and the offset.
int next_of_code_points(lua_State* lua) {
  const std::string_view text = text_argument(lua, lua_upvalueindex(1));
  auto offset = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)));
  if (offset >= text.size()) return push_text_or_nil(lua, std::nullopt);
  lua_pushinteger(lua, next_code_point(text, offset));
  lua_pushinteger(lua, static_cast<lua_Integer>(offset));
  lua_replace(lua, lua_upvalueindex(2));
  return 1;
}

int iterate_code_points(lua_State* lua) {
  substring(lua);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, native<next_of_code_points>, 2);
  return 1;
}

int byte_offset(lua_State* lua) {
  const LuaText text = first_argument(lua);
  const lua_Integer steps = luaL_optint(lua, 2, 1);
  const std::size_t byte = LuaText(lua, 1, TextUnit::Byte).absolute(luaL_optinteger(lua, 3, 1));
  if (byte < 1 || byte > text.bytes.size()) return push_text_or_nil(lua, std::nullopt);
  // 1 is the first character that starts at or after the byte, and 0 the last that starts at or before it.
  const lua_Integer position =
      static_cast<lua_Integer>(text.count_before(steps > 0 ? byte - 1 : byte)) + steps;
  if (position < 1 || static_cast<std::size_t>(position) > text.length())
    return push_text_or_nil(lua, std::nullopt);
  return push_number(lua, static_cast<double>(text.offset_after(static_cast<std::size_t>(position) - 1) + 1));
}

template <std::string (*Change)(std::string_view)>
int change_case(lua_State* lua) {
  return push_text(lua, Change(counted_argument(lua, 1)));
}

template <const icu::Normalizer2* (*Form)(UErrorCode&)>
int normalise(lua_State* lua) {
  if (!has_valid_text(lua)) return push_text_or_nil(lua, std::nullopt);
  const std::string_view text = counted_argument(lua, 1);
  if (all_ascii(text)) return push_text(lua, text);
  // ICU sorts a run of marks in quadratic time.
  std::size_t marks = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    marks = is_mark(next_code_point(text, offset)) ? marks + 1 : 0;
    Sandbox::of(lua).spend(marks);
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* form = Form(status);
  check_icu(status, "normalise text");
  return push_text(lua, to_utf8(form->normalize(to_icu(text), status)));
}

}  // namespace

void open_ustring(lua_State* lua) {
  using icu::Normalizer2;
  add_functions(lua, "ustring",
                {{"isutf8", native<is_utf8>},
                 {"len", native<length>},
                 {"sub", native<substring>},
                 {"char", native<from_code_points>},
                 {"codepoint", native<code_points>},
                 {"gcodepoint", native<iterate_code_points>},
                 {"byteoffset", native<byte_offset>},
                 {"lower", native<change_case<Language::lower_case>>},
                 {"upper", native<change_case<Language::upper_case>>},
                 {"toNFC", native<normalise<Normalizer2::getNFCInstance>>},
                 {"toNFD", native<normalise<Normalizer2::getNFDInstance>>},
                 {"toNFKC", native<normalise<Normalizer2::getNFKCInstance>>},
                 {"toNFKD", native<normalise<Normalizer2::getNFKDInstance>>}});
  add_functions(lua, "host", {{"fold_case", native<change_case<fold_case>>}});
}

}  // namespace wikicrawl::wikitext
