#include "wikitext/lua/key_order.h"

#include <algorithm>

#include "wikitext/lua/internals.h"
#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

using layout::Value;

// The stack.
constexpr int kTraversed = 1;
constexpr int kLastKey = 2;
constexpr int kOrder = 3;

// An order is a list of these items.
constexpr int kPlacesItem = 1;  ///< A table with each key's place in the list, or false until that is needed.
constexpr int kStartItem = 2;   ///< Keys before this place were found cleared, and no longer count.
constexpr int kCursorItem = 3;  ///< The place of the key that was given last.
constexpr int kFirstKey = 4;

Value item_of(lua_State* lua, int place) {
  lua_rawgeti(lua, kOrder, place);
  return layout::pop(lua);
}

int integer_item(lua_State* lua, int place) { return static_cast<int>(item_of(lua, place).number); }

void set_integer(lua_State* lua, int place, int value) {
  lua_pushinteger(lua, value);
  lua_rawseti(lua, kOrder, place);
}

void note_place(lua_State* lua, const Value& places, const Value& key, int place) {
  layout::push(lua, places);
  layout::push(lua, key);
  lua_pushinteger(lua, place);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

/// Returns a key's place in the order, or 0 if it has none.
int place_of(lua_State* lua, const Value& key) {
  if (!item_of(lua, kPlacesItem).is_true()) {
    const auto end = static_cast<int>(lua_objlen(lua, kOrder));
    lua_createtable(lua, 0, end);
    lua_rawseti(lua, kOrder, kPlacesItem);
    for (int place = kFirstKey; place <= end; ++place)
      note_place(lua, item_of(lua, kPlacesItem), item_of(lua, place), place);
  }
  lua_rawgeti(lua, kOrder, kPlacesItem);
  layout::push(lua, key);
  lua_rawget(lua, -2);
  const auto place = static_cast<int>(lua_tointeger(lua, -1));
  lua_pop(lua, 2);
  return place;
}

/// Returns the keys of the traversed table, in Lua's order.
std::vector<Value> all_keys(lua_State* lua) {
  const auto& table = *layout::value_at(lua, kTraversed).as<layout::Table>();
  std::vector<Value> keys;
  for (std::size_t i = 0; i < table.array().size(); ++i) {
    if (table.array()[i].is_nil()) continue;
    lua_pushinteger(lua, static_cast<lua_Integer>(i + 1));
    keys.push_back(layout::pop(lua));
  }
  for (const layout::Node& node : table.nodes()) {
    if (!node.value.is_nil()) keys.push_back(node.key);
  }
  return keys;
}

/// Sorts by type, and tables and functions by their age.
void sort_keys(const Sandbox& sandbox, std::vector<Value>& keys) {
  std::vector<std::pair<double, Value>> ranked;
  ranked.reserve(keys.size());
  for (const Value& key : keys) {
    ranked.emplace_back(key.type > LUA_TSTRING    ? static_cast<double>(sandbox.serial_number(key.object))
                        : key.type == LUA_TNUMBER ? key.number
                                                  : static_cast<double>(key.is_true()),
                        key);
  }
  std::ranges::sort(ranked, [](const std::pair<double, Value>& left, const std::pair<double, Value>& right) {
    if (left.second.type != right.second.type) return left.second.type < right.second.type;
    if (left.second.type != LUA_TSTRING) return left.first < right.first;
    return left.second.as<layout::String>()->text() < right.second.as<layout::String>()->text();
  });
  std::ranges::transform(ranked, keys.begin(), &std::pair<double, Value>::second);
}

/// Adds a table's new keys to its order. Lua hashes a table or a function by its address, so keys are sorted
/// if there is such a key.
void append_new_keys(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  std::vector<Value> keys = all_keys(lua);
  sandbox.spend((4 * keys.size()) + (slots_of(lua, kTraversed).total() / kSlotsOfAUnit));
  auto place = static_cast<int>(lua_objlen(lua, kOrder));
  const int start = integer_item(lua, kStartItem);
  if (start <= place) std::erase_if(keys, [&](const Value& key) { return place_of(lua, key) >= start; });
  sandbox.spend(50 * keys.size());
  if (!keys.empty() && has_object_keys(layout::value_at(lua, kTraversed))) sort_keys(sandbox, keys);
  const Value places = item_of(lua, kPlacesItem);
  for (const Value& key : keys) {
    layout::push(lua, key);
    lua_rawseti(lua, kOrder, ++place);
    if (places.is_true()) note_place(lua, places, key, place);
  }
}

/// Pushes the first key from `place` on that has a value, and that value. Returns false at the end of the
/// list.
bool find_pair(lua_State* lua, int& place) {
  for (;; ++place) {
    const Value key = item_of(lua, place);
    if (key.is_nil()) return false;
    layout::push(lua, key);
    layout::push(lua, key);
    lua_rawget(lua, kTraversed);
    if (!layout::value_at(lua, -1).is_nil()) break;
    lua_pop(lua, 2);
    Sandbox::of(lua).spend(4);
  }
  set_integer(lua, kCursorItem, place);
  return true;
}

}  // namespace

void push_key_order(lua_State* lua) {
  lua_createtable(
      lua, kFirstKey + static_cast<int>(std::min<std::size_t>(slots_of(lua, kTraversed).total(), 4096)), 0);
  lua_pushboolean(lua, 0);
  lua_rawseti(lua, -2, kPlacesItem);
  for (const int item : {kStartItem, kCursorItem}) {
    lua_pushinteger(lua, kFirstKey);
    lua_rawseti(lua, -2, item);
  }
}

int next_in_order(lua_State* lua) {
  const Value last = layout::value_at(lua, kLastKey);
  const int cursor = integer_item(lua, kCursorItem);
  int place = last.is_nil()                  ? integer_item(lua, kStartItem)
              : last == item_of(lua, cursor) ? cursor + 1
                                             : place_of(lua, last) + 1;
  if (place == 1) {
    // The key was cleared before the table got its order.
    lua_settop(lua, kLastKey);
    return lua_next(lua, kTraversed) != 0 ? 2 : push_text_or_nil(lua, std::nullopt);
  }
  const bool is_found = find_pair(lua, place);
  if (last.is_nil()) set_integer(lua, kStartItem, place);
  if (is_found) return 2;
  append_new_keys(lua);
  return find_pair(lua, place) ? 2 : push_text_or_nil(lua, std::nullopt);
}

}  // namespace wikicrawl::wikitext
