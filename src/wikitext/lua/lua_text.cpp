#include "wikitext/lua/lua_text.h"

#include "text/unicode.h"

namespace wikicrawl::wikitext {
namespace {

bool starts_code_point(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; }

}  // namespace

LuaText::LuaText(lua_State* lua, int index, TextUnit unit)
    : bytes(text_argument(lua, index)), counts_bytes_(unit == TextUnit::Byte || all_ascii(bytes)) {
  if (unit == TextUnit::Byte) return;
  Sandbox::of(lua).spend(bytes.size() / (counts_bytes_ ? 64 : 4));
  if (bytes.size() > (2 << 20)) luaL_argerror(lua, index, "string is longer than 2097152 bytes");
  if (!counts_bytes_ && !is_valid_utf8(bytes)) luaL_argerror(lua, index, "string is not UTF-8");
}

std::size_t LuaText::count_before(std::size_t offset) const {
  return counts_bytes_
             ? offset
             : static_cast<std::size_t>(std::ranges::count_if(bytes.substr(0, offset), starts_code_point));
}

std::size_t LuaText::offset_after(std::size_t count) const {
  if (counts_bytes_) return std::min(count, bytes.size());
  std::size_t offset = 0;
  while (offset < bytes.size() && (!starts_code_point(bytes[offset]) || count-- > 0)) ++offset;
  return offset;
}

std::size_t LuaText::absolute(lua_Integer position) const {
  return static_cast<std::size_t>(
      position >= 0 ? position : std::max<lua_Integer>(position + static_cast<lua_Integer>(length()) + 1, 0));
}

std::string_view LuaText::slice(lua_Integer first, lua_Integer last) const {
  const std::size_t begin = offset_after(std::max<std::size_t>(absolute(first), 1) - 1);
  std::size_t end = last == -1 ? bytes.size() : offset_after(absolute(last));
  if (end == 0) {
    // In mw.ustring, a range that lies before the start gives the first character.
    const auto signed_place = [&](lua_Integer place) {
      return place >= 0 ? place : place + static_cast<lua_Integer>(length()) + 1;
    };
    if (signed_place(first) <= signed_place(last)) end = offset_after(1);
  }
  return bytes.substr(begin, std::max(begin, end) - begin);
}

}  // namespace wikicrawl::wikitext
