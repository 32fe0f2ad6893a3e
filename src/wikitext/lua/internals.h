#pragma once

#include <cstddef>

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {

// What the API of Lua 5.1 does not tell, read from its structures. Work cannot be counted without it.

/// The room that a table has, whether it is filled or not.
struct TableSlots {
  std::size_t array = 0;
  std::size_t hash = 0;

  [[nodiscard]] std::size_t total() const { return array + hash; }
};

/// Looking at so many slots takes as long as one instruction.
inline constexpr std::size_t kSlotsOfAUnit = 8;

// The value at `index` must be a table.
TableSlots slots_of(lua_State* lua, int index);
/// Returns whether a table or a function is among its keys. It looks at each slot of the hash part.
bool has_object_keys(lua_State* lua, int index);

/// Returns, in a hook, about how many values the running function's `...` has.
std::size_t count_varargs(lua_State* lua);

}  // namespace wikicrawl::wikitext
