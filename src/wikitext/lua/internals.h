#pragma once

#include <algorithm>

#include "wikitext/lua/layout.h"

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
/// Below that, looking at the slots costs no more than a call.
inline constexpr std::size_t kSlotsOfASmallTable = 128;

/// The value at `index` must be a table.
inline TableSlots slots_of(lua_State* lua, int index) {
  const auto& table = *layout::value_at(lua, index).as<layout::Table>();
  return {table.array().size(), table.nodes().size()};
}

/// Returns whether a table or a function is among the table's keys, also a cleared one that still has its
/// slot. It looks at each slot of the hash part.
inline bool has_object_keys(const layout::Value& table) {
  return std::ranges::any_of(table.as<layout::Table>()->nodes(), [](const layout::Node& node) {
    return node.key.type == LUA_TTABLE || node.key.type == LUA_TFUNCTION;
  });
}

/// Returns, in a hook, what an instruction of the running function costs. One instruction can copy a long
/// string or all of `...`, so a function that holds such values pays more than 1.
inline std::size_t work_of_an_instruction(lua_State* lua) {
  constexpr std::size_t kLongString = 64 << 10;
  constexpr std::size_t kBytesOfAUnit = 2 << 10;
  constexpr std::size_t kVarargsOfAUnit = 32;
  const layout::State& state = layout::state_of(lua);
  std::size_t longest = 0;
  for (const layout::Value& value : std::span(state.base, state.top)) {
    if (value.type == LUA_TSTRING) longest = std::max(longest, value.as<layout::String>()->size);
  }
  const auto varargs = static_cast<std::size_t>(state.base - state.call->function - 1);
  return (longest < kLongString ? 1 : longest / kBytesOfAUnit) + (varargs / kVarargsOfAUnit);
}

}  // namespace wikicrawl::wikitext
