#pragma once

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {

/// A string argument, whose positions count bytes or code points.
class LuaText {
 public:
  /// Raises a Lua error if code points are wanted and it is not UTF-8.
  LuaText(lua_State* lua, int index, TextUnit unit);

  [[nodiscard]] std::size_t length() const { return count_before(bytes.size()); }
  /// Returns the units before a byte offset.
  [[nodiscard]] std::size_t count_before(std::size_t offset) const;
  /// Returns the byte offset behind so many units, or the end.
  [[nodiscard]] std::size_t offset_after(std::size_t count) const;
  /// Converts a position to one from 1. A negative one counts from the end, and the result is 0 if it lies
  /// before the start.
  [[nodiscard]] std::size_t absolute(lua_Integer position) const;
  /// Returns the text between two such positions, both included.
  [[nodiscard]] std::string_view slice(lua_Integer first, lua_Integer last) const;

  const std::string_view bytes;

 private:
  bool counts_bytes_;
};

}  // namespace wikicrawl::wikitext
