#include "wikitext/lua/read_only.h"

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

/// A table that maps each DataTable to its proxy and back, and has their metatable at 1.
constexpr int kProxies = lua_upvalueindex(1);

void push_proxy(lua_State* lua, DataTable* table, int proxies) {
  lua_pushlightuserdata(lua, table);
  lua_rawget(lua, proxies);
  if (!lua_isnil(lua, -1)) return;
  lua_pop(lua, 1);
  lua_newtable(lua);
  lua_rawgeti(lua, proxies, 1);
  lua_setmetatable(lua, -2);
  lua_pushlightuserdata(lua, table);
  for (const int key : {-1, -2}) {
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, key == -1 ? -3 : -2);
    lua_rawset(lua, proxies);
  }
  lua_pop(lua, 1);
}

int push_data(lua_State* lua, const DataValue& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) return push_text(lua, *text);
  if (const auto* number = std::get_if<double>(&value)) return push_number(lua, *number);
  if (const auto* flag = std::get_if<bool>(&value)) return push_boolean(lua, *flag);
  push_proxy(lua, std::get<DataTable*>(value), kProxies);
  return 1;
}

/// Returns the table behind the first argument.
DataTable& proxied_table(lua_State* lua) {
  lua_settop(lua, 2);
  layout::push(lua, layout::value_at(lua, 1));
  lua_rawget(lua, kProxies);
  const layout::Value table = layout::pop(lua);
  luaL_argcheck(lua, table.type == LUA_TLIGHTUSERDATA, 1, "table from mw.loadData expected");
  return *table.as<DataTable>();
}

/// Returns the second argument, if data can have it as a key.
std::optional<DataValue> key_argument(lua_State* lua) {
  const layout::Value& key = layout::value_at(lua, 2);
  if (key.type == LUA_TNUMBER) return key.number;
  if (key.type == LUA_TBOOLEAN) return key.is_true();
  if (key.type != LUA_TSTRING) return std::nullopt;
  const std::string_view text = key.as<layout::String>()->text();
  Sandbox::of(lua).spend(text.size() / 16);
  return text;
}

void note_loop(lua_State* lua, const DataTable& table) {
  if (table.tracked_in != nullptr)
    Sandbox::of(lua).usage.data.keys.insert({table.tracked_in, number_of_loop(table)});
}

int index(lua_State* lua) {
  DataTable& table = proxied_table(lua);
  const std::optional<DataValue> key = key_argument(lua);
  if (key && table.tracked_in != nullptr)
    Sandbox::of(lua).usage.data.keys.insert({table.tracked_in, number_of_key(table, *key)});
  const DataTable::Entry* entry = key ? table.find(*key) : nullptr;
  return entry != nullptr ? push_data(lua, entry->value) : 0;
}

int refuse(lua_State* lua) { return luaL_error(lua, "table from mw.loadData is read-only"); }

int next_pair(lua_State* lua) {
  DataTable& table = proxied_table(lua);
  note_loop(lua, table);
  std::size_t place = 0;
  if (!lua_isnil(lua, 2)) {
    const std::optional<DataValue> key = key_argument(lua);
    const DataTable::Entry* last = key ? table.find(*key) : nullptr;
    if (last == nullptr) return luaL_error(lua, "invalid key to 'next'");
    place = static_cast<std::size_t>(last - table.entries.data()) + 1;
  }
  if (place == table.entries.size()) return 0;
  push_data(lua, table.entries[place].key);
  return 1 + push_data(lua, table.entries[place].value);
}

int next_item(lua_State* lua) {
  DataTable& table = proxied_table(lua);
  note_loop(lua, table);
  const double position = static_cast<double>(luaL_checkinteger(lua, 2)) + 1;
  const DataTable::Entry* entry = table.find(position);
  if (entry == nullptr) return 0;
  push_number(lua, position);
  return 1 + push_data(lua, entry->value);
}

/// Starts a loop over a read-only table. The upvalues are the function that makes one step, and the key to
/// start from.
int start_data_loop(lua_State* lua) {
  lua_settop(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(2));
  return 3;
}

void push_new_proxies(lua_State* lua) {
  lua_createtable(lua, 1, 8);
  lua_createtable(lua, 0, 6);
  const auto push_closure = [&](lua_CFunction function) {
    lua_pushvalue(lua, -2);
    lua_pushcclosure(lua, function, 1);
  };
  push_closure(native<index>);
  lua_setfield(lua, -2, "__index");
  push_closure(native<next_pair>);
  lua_pushnil(lua);
  lua_pushcclosure(lua, start_data_loop, 2);
  lua_setfield(lua, -2, "__pairs");
  push_closure(native<next_item>);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, start_data_loop, 2);
  lua_setfield(lua, -2, "__ipairs");
  lua_pushcfunction(lua, refuse);
  lua_setfield(lua, -2, "__newindex");
  lua_pushboolean(lua, 1);
  lua_setfield(lua, -2, "mw_loadData");
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "__metatable");
  lua_rawseti(lua, -2, 1);
}

}  // namespace

void push_read_only(lua_State* lua, DataTable& table) {
  constexpr std::uint64_t kWorkOfNewProxies = 100;
  Sandbox::of(lua).spend(kWorkOfNewProxies);
  push_new_proxies(lua);
  push_proxy(lua, &table, lua_gettop(lua));
  lua_remove(lua, -2);
}

}  // namespace wikicrawl::wikitext
