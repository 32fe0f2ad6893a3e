#include "wikitext/lua/read_only.h"

#include <unordered_set>

namespace wikicrawl::wikitext {
namespace {

// Invocation::proxies is a table that maps each table to its proxy and back, and has their metatable at 1.

void wrap_with(lua_State* lua, int proxies) {
  if (!lua_istable(lua, -1)) return;
  lua_pushvalue(lua, -1);
  lua_rawget(lua, proxies);
  if (lua_isnil(lua, -1)) {
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_rawgeti(lua, proxies, 1);
    lua_setmetatable(lua, -2);
    for (const int key : {-1, -2}) {
      lua_pushvalue(lua, key);
      lua_pushvalue(lua, key == -1 ? -3 : -2);
      lua_rawset(lua, proxies);
    }
  }
  lua_remove(lua, -2);
}

constexpr int kProxies = lua_upvalueindex(1);

/// Replaces the first argument, a proxy, by its table.
void unwrap(lua_State* lua) {
  lua_settop(lua, 2);
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushvalue(lua, 1);
  lua_rawget(lua, kProxies);
  luaL_argcheck(lua, lua_istable(lua, -1), 1, "table from mw.loadData expected");
  lua_replace(lua, 1);
}

int index(lua_State* lua) {
  unwrap(lua);
  lua_rawget(lua, 1);
  wrap_with(lua, kProxies);
  return 1;
}

int refuse(lua_State* lua) { return luaL_error(lua, "table from mw.loadData is read-only"); }

int next_pair(lua_State* lua) {
  unwrap(lua);
  if (lua_next(lua, 1) == 0) return 0;
  wrap_with(lua, kProxies);
  return 2;
}

int next_item(lua_State* lua) {
  unwrap(lua);
  const int position = static_cast<int>(std::min<lua_Integer>(luaL_checkinteger(lua, 2), INT_MAX - 1)) + 1;
  lua_pushinteger(lua, position);
  lua_rawgeti(lua, 1, position);
  wrap_with(lua, kProxies);
  return lua_isnil(lua, -1) ? 0 : 2;
}

/// Starts a loop over a read-only table. The upvalues are the function that makes one step, and the key to
/// start from.
int start_loop(lua_State* lua) {
  lua_settop(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(2));
  return 3;
}

void push_new_proxies(lua_State* lua) {
  lua_createtable(lua, 1, 32);
  lua_createtable(lua, 0, 6);
  const auto push_closure = [&](lua_CFunction function) {
    lua_pushvalue(lua, -2);
    lua_pushcclosure(lua, function, 1);
  };
  push_closure(index);
  lua_setfield(lua, -2, "__index");
  push_closure(next_pair);
  lua_pushnil(lua);
  lua_pushcclosure(lua, start_loop, 2);
  lua_setfield(lua, -2, "__pairs");
  push_closure(next_item);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, start_loop, 2);
  lua_setfield(lua, -2, "__ipairs");
  lua_pushcfunction(lua, refuse);
  lua_setfield(lua, -2, "__newindex");
  lua_pushboolean(lua, 1);
  lua_setfield(lua, -2, "mw_loadData");
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "__metatable");
  lua_rawseti(lua, -2, 1);
}

const char* check_table(lua_State* lua, std::unordered_set<const void*>& seen, int depth) {
  constexpr int kMaxDepth = 200;
  if (!seen.insert(lua_topointer(lua, -1)).second) return nullptr;
  if (depth > kMaxDepth || lua_checkstack(lua, 3) == 0) return "data for mw.loadData is nested too deeply";
  if (lua_getmetatable(lua, -1) != 0) return "data for mw.loadData contains a table with a metatable";
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) > LUA_TSTRING) return "data for mw.loadData contains a table as a key";
    if (lua_type(lua, -1) > LUA_TTABLE)
      return "data for mw.loadData contains unsupported data type 'function'";
    if (const char* why = lua_istable(lua, -1) ? check_table(lua, seen, depth + 1) : nullptr) return why;
  }
  return nullptr;
}

}  // namespace

void wrap_read_only(lua_State* lua) {
  int& proxies = Sandbox::of(lua).invocation->proxies;
  if (proxies == LUA_NOREF) {
    push_new_proxies(lua);
    proxies = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, proxies);
  lua_insert(lua, -2);
  // Each call gets a new proxy, so that what rawset has put into another does not show.
  lua_pushvalue(lua, -1);
  lua_pushnil(lua);
  lua_rawset(lua, -4);
  wrap_with(lua, lua_gettop(lua) - 1);
  lua_remove(lua, -2);
}

const char* why_not_data(lua_State* lua) {
  if (!lua_istable(lua, -1)) return "the module for mw.loadData did not return a table";
  const int top = lua_gettop(lua);
  std::unordered_set<const void*> seen;
  const char* why = check_table(lua, seen, 0);
  lua_settop(lua, top);
  return why;
}

}  // namespace wikicrawl::wikitext
