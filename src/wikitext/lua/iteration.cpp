// next, pairs and ipairs. Lua orders a table's keys by their hashes, and hashes a table or a function by its
// address. A table with such keys therefore gets an order that is the same in every run.
#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

bool is_object(lua_State* lua, int index) { return lua_type(lua, index) > LUA_TSTRING; }

bool has_object_keys(lua_State* lua) {
  std::size_t count = 0;
  bool has_any = false;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++count) {
    lua_pop(lua, 1);
    has_any |= is_object(lua, -1);
  }
  Sandbox::of(lua).spend(2 * count);
  return has_any;
}

/// Pushes a table that maps each key of the first argument to the next, and itself to the first.
void push_key_order(lua_State* lua) {
  std::vector<std::tuple<int, double, std::string_view, int>> keys;
  lua_newtable(lua);
  const int list = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pop(lua, 1);
    const int type = lua_type(lua, -1);
    const double number = is_object(lua, -1)
                              ? static_cast<double>(Sandbox::serial_number(lua_topointer(lua, -1)))
                          : type == LUA_TNUMBER ? lua_tonumber(lua, -1)
                                                : lua_toboolean(lua, -1);
    keys.emplace_back(type, number, type == LUA_TSTRING ? text_argument(lua, -1) : "", keys.size() + 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, list, static_cast<int>(keys.size()));
  }
  Sandbox::of(lua).spend(50 * keys.size());
  std::ranges::sort(keys);
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  for (const auto& key : keys) {
    lua_rawgeti(lua, list, std::get<3>(key));
    lua_rawset(lua, list + 1);
    lua_rawgeti(lua, list, std::get<3>(key));
  }
  lua_pop(lua, 1);
  lua_remove(lua, list);
}

/// Decides at the start of a traversal whether the table needs an order of its own.
void note_key_order(lua_State* lua, int& orders) {
  const bool is_needed = has_object_keys(lua);
  if (orders == LUA_NOREF && !is_needed) return;
  if (orders == LUA_NOREF) {
    lua_newtable(lua);
    orders = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, orders);
  lua_pushvalue(lua, 1);
  is_needed ? push_key_order(lua) : lua_pushnil(lua);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

/// The stack holds the table, the key and the table's order.
int next_in_order(lua_State* lua) {
  lua_pushvalue(lua, lua_isnil(lua, 2) ? 3 : 2);
  for (lua_rawget(lua, 3); !lua_isnil(lua, -1); lua_rawget(lua, 3)) {
    Sandbox::of(lua).spend(4);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    if (!lua_isnil(lua, -1)) return 2;
    lua_pop(lua, 1);
  }
  return 1;
}

int next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  int& orders = Sandbox::of(lua).invocation->key_orders;
  if (lua_isnil(lua, 2)) note_key_order(lua, orders);
  if (orders != LUA_NOREF) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, orders);
    lua_pushvalue(lua, 1);
    lua_rawget(lua, -2);
    lua_remove(lua, 3);
    if (!lua_isnil(lua, 3)) return next_in_order(lua);
    lua_pop(lua, 1);
  }
  if (lua_next(lua, 1) != 0) return 2;
  lua_pushnil(lua);
  return 1;
}

/// The upvalue is the function that makes one step.
template <bool IsOverIndexes>
int start_loop(lua_State* lua) {
  if (luaL_getmetafield(lua, 1, IsOverIndexes ? "__ipairs" : "__pairs") != 0) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, 1);
  IsOverIndexes ? lua_pushinteger(lua, 0) : lua_pushnil(lua);
  return 3;
}

}  // namespace

void open_iteration(lua_State* lua) {
  add_functions(lua, "_G", {{"next", native<next>}});
  lua_getglobal(lua, "next");
  lua_pushcclosure(lua, native<start_loop<false>>, 1);
  lua_setglobal(lua, "pairs");
  lua_getglobal(lua, "ipairs");
  lua_getupvalue(lua, -1, 1);
  lua_pushcclosure(lua, native<start_loop<true>>, 1);
  lua_setglobal(lua, "ipairs");
  lua_pop(lua, 1);
}

}  // namespace wikicrawl::wikitext
