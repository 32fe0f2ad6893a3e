#include "wikitext/lua/key_order.h"

#include <algorithm>
#include <tuple>

#include "wikitext/lua/internals.h"

namespace wikicrawl::wikitext {
namespace {

// The stack.
constexpr int kTraversed = 1;
constexpr int kLastKey = 2;
constexpr int kOrder = 3;
constexpr int kPlaces = 4;

// An order is a list of keys, with these items besides.
constexpr int kPlacesItem = 0;  ///< A table with each key's place in the list.
constexpr int kStartItem = -1;  ///< Keys before this place were found cleared, and no longer count.

int integer_item(lua_State* lua, int table, int item) {
  lua_rawgeti(lua, table, item);
  const auto value = static_cast<int>(lua_tointeger(lua, -1));
  lua_pop(lua, 1);
  return value;
}

/// Returns a key's place in the order, or 0 if it has none.
int place_of(lua_State* lua, int key) {
  lua_pushvalue(lua, key);
  lua_rawget(lua, kPlaces);
  const auto place = static_cast<int>(lua_tointeger(lua, -1));
  lua_pop(lua, 1);
  return place;
}

/// Adds a table's new keys to its order. Lua hashes a table or a function by its address, so keys are sorted
/// if there is such a key.
void append_new_keys(lua_State* lua) {
  const int start = integer_item(lua, kOrder, kStartItem);
  std::vector<std::tuple<int, double, std::string_view, int>> keys;
  std::size_t count = 0;
  lua_newtable(lua);
  const int found = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, kTraversed) != 0; ++count) {
    lua_pop(lua, 1);
    if (place_of(lua, -1) >= start) continue;
    const int type = lua_type(lua, -1);
    const double number = type > LUA_TSTRING
                              ? static_cast<double>(Sandbox::serial_number(lua_topointer(lua, -1)))
                          : type == LUA_TNUMBER ? lua_tonumber(lua, -1)
                                                : lua_toboolean(lua, -1);
    keys.emplace_back(type, number, type == LUA_TSTRING ? text_argument(lua, -1) : "", keys.size() + 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, found, static_cast<int>(keys.size()));
  }
  Sandbox::of(lua).spend((4 * count) + (50 * keys.size()) +
                         (slots_of(lua, kTraversed).total() / kSlotsOfAUnit));
  if (!keys.empty() && has_object_keys(layout::value_at(lua, kTraversed))) std::ranges::sort(keys);
  auto place = static_cast<int>(lua_objlen(lua, kOrder));
  for (const auto& key : keys) {
    lua_rawgeti(lua, found, std::get<3>(key));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, kOrder, ++place);
    lua_pushinteger(lua, place);
    lua_rawset(lua, kPlaces);
  }
  lua_pop(lua, 1);
}

/// Pushes the first key from `place` on that has a value, and that value. Returns false at the end of the
/// list.
bool find_pair(lua_State* lua, int& place) {
  for (;; ++place) {
    lua_rawgeti(lua, kOrder, place);
    if (lua_isnil(lua, -1)) break;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, kTraversed);
    if (!lua_isnil(lua, -1)) return true;
    lua_pop(lua, 2);
    Sandbox::of(lua).spend(4);
  }
  lua_pop(lua, 1);
  return false;
}

}  // namespace

void push_key_order(lua_State* lua) {
  lua_newtable(lua);
  lua_newtable(lua);
  lua_rawseti(lua, -2, kPlacesItem);
  lua_pushinteger(lua, 1);
  lua_rawseti(lua, -2, kStartItem);
}

int next_in_order(lua_State* lua) {
  lua_rawgeti(lua, kOrder, kPlacesItem);
  const bool is_start = lua_isnil(lua, kLastKey);
  int place = is_start ? integer_item(lua, kOrder, kStartItem) : place_of(lua, kLastKey) + 1;
  if (!is_start && place == 1) {
    // The key was cleared before the table got its order.
    lua_settop(lua, kLastKey);
    return lua_next(lua, kTraversed) != 0 ? 2 : push_text_or_nil(lua, std::nullopt);
  }
  const bool is_found = find_pair(lua, place);
  if (is_start) {
    lua_pushinteger(lua, place);
    lua_rawseti(lua, kOrder, kStartItem);
  }
  if (is_found) return 2;
  append_new_keys(lua);
  return find_pair(lua, place) ? 2 : push_text_or_nil(lua, std::nullopt);
}

}  // namespace wikicrawl::wikitext
