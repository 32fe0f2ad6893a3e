// next, pairs and ipairs. A table is traversed in Lua's own order, unless that depends on addresses, or its
// traversals are begun so often that checking this would cost too much. Then it gets a key order.
#include <algorithm>

#include "wikitext/lua/internals.h"
#include "wikitext/lua/key_order.h"

namespace wikicrawl::wikitext {
namespace {

constexpr lua_Integer kMostUnfinishedTraversals = 16;

/// Returns the table of notes on traversed tables, which is nil until there is one.
layout::Value& traversals_of(lua_State* lua, const Invocation& invocation) {
  return layout::state_of(lua).stack[invocation.place_of_traversals];
}

/// Pushes what is noted of the first argument: its key order, how many of its traversals are unfinished, or
/// nil.
void push_note(lua_State* lua, const Invocation& invocation) {
  layout::push(lua, traversals_of(lua, invocation));
  if (lua_isnil(lua, -1)) return;
  lua_pushvalue(lua, 1);
  lua_rawget(lua, -2);
  lua_remove(lua, -2);
}

/// Notes the value on top of the stack, which stays there.
void set_note(lua_State* lua, const Invocation& invocation) {
  if (traversals_of(lua, invocation).is_nil()) {
    lua_newtable(lua);
    traversals_of(lua, invocation) = layout::pop(lua);
  }
  layout::push(lua, traversals_of(lua, invocation));
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, -3);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

/// Pushes the table's key order if it needs one from now on, and else another value.
void begin_traversal(lua_State* lua, Invocation& invocation, TableSlots slots) {
  const bool is_large = slots.total() > kSlotsOfASmallTable;
  is_large || invocation.has_key_orders ? push_note(lua, invocation) : lua_pushnil(lua);
  if (lua_istable(lua, -1)) return;
  const lua_Integer unfinished = lua_tointeger(lua, -1);
  Sandbox::of(lua).spend(slots.hash / kSlotsOfAUnit);
  const bool needs_order =
      unfinished >= kMostUnfinishedTraversals || has_object_keys(layout::value_at(lua, 1));
  if (!needs_order && !is_large) return;
  lua_pop(lua, 1);
  needs_order ? push_key_order(lua) : lua_pushinteger(lua, unfinished + 1);
  invocation.has_key_orders |= needs_order;
  set_note(lua, invocation);
}

/// Counts the empty slots that it passes, as far as they can be known.
int next_in_large_table(lua_State* lua, Invocation& invocation, TableSlots slots) {
  const auto array_place = [&] {
    const double number = lua_type(lua, 2) == LUA_TNUMBER ? lua_tonumber(lua, 2) : 0;
    return number >= 1 && number <= static_cast<double>(slots.array) ? static_cast<std::size_t>(number)
                                                                     : slots.array;
  };
  const std::size_t from = lua_isnil(lua, 2) ? 0 : array_place();
  const bool has_more = lua_next(lua, 1) != 0;
  const std::size_t to = has_more ? array_place() : slots.total();
  Sandbox::of(lua).spend((std::max(to, from) - from) / kSlotsOfAUnit);
  if (has_more) return 2;
  lua_pushnil(lua);
  set_note(lua, invocation);
  return 1;
}

int next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  Invocation& invocation = *Sandbox::of(lua).invocation;
  const TableSlots slots = slots_of(lua, 1);
  if (const bool is_start = lua_isnil(lua, 2); is_start || invocation.has_key_orders) {
    is_start ? begin_traversal(lua, invocation, slots) : push_note(lua, invocation);
    if (lua_istable(lua, 3)) return next_in_order(lua);
    lua_pop(lua, 1);
  }
  if (slots.total() > kSlotsOfASmallTable) return next_in_large_table(lua, invocation, slots);
  if (lua_next(lua, 1) != 0) return 2;
  lua_pushnil(lua);
  return 1;
}

/// Starts a `for` loop. The upvalue is the function that makes one step.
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
