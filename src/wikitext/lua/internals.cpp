#include "wikitext/lua/internals.h"

#include <algorithm>
#include <span>

namespace wikicrawl::wikitext {
namespace {

static_assert(LUA_VERSION_NUM == 501, "these are the structures of Lua 5.1");

union RawValue {
  void* pointer;
  lua_Number number;
};

struct TaggedValue {
  RawValue value;
  int type;
};

struct HashSlot {
  TaggedValue value;
  RawValue key;
  int key_type;
  HashSlot* next;
};

struct TableLayout {
  void* next_object;
  unsigned char type, mark, flags, log2_of_hash_size;
  TableLayout* metatable;
  TaggedValue* array;
  HashSlot* hash;
  HashSlot* last_free;
  void* next_to_mark;
  int array_size;
};

// Only the first members of these two.
struct CallLayout {
  TaggedValue* base;
  TaggedValue* function;
};

struct StateLayout {
  void* next_object;
  unsigned char type, mark, status;
  TaggedValue* top;
  TaggedValue* base;
  void* shared;
  CallLayout* call;
};

const TableLayout& layout_of(lua_State* lua, int index) {
  return *static_cast<const TableLayout*>(lua_topointer(lua, index));
}

}  // namespace

TableSlots slots_of(lua_State* lua, int index) {
  const TableLayout& table = layout_of(lua, index);
  return {static_cast<std::size_t>(table.array_size), std::size_t{1} << table.log2_of_hash_size};
}

bool has_object_keys(lua_State* lua, int index) {
  return std::ranges::any_of(
      std::span(layout_of(lua, index).hash, slots_of(lua, index).hash),
      [](const HashSlot& slot) { return slot.key_type > LUA_TSTRING && slot.value.type != LUA_TNIL; });
}

std::size_t count_varargs(lua_State* lua) {
  const CallLayout& call = *reinterpret_cast<const StateLayout*>(lua)->call;
  return static_cast<std::size_t>(call.base - call.function - 1);
}

}  // namespace wikicrawl::wikitext
