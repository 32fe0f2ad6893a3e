#pragma once

#include <cstdint>
#include <lua.hpp>

namespace wikicrawl::wikitext {

/// A heap for Lua that collects garbage, for a page that makes more of it than an Arena holds.
class CollectedHeap {
 public:
  /// Makes each collection of a new state run to its end, which is faster and repeatable.
  void adopt(lua_State* lua);
  /// Closes that state.
  void close(lua_State* lua);

  /// Returns whether so many more bytes would pass the limit. Garbage counts too.
  [[nodiscard]] bool lacks_room_for(std::size_t more_bytes) const;
  /// Does what lua_Alloc does.
  void* reallocate(void* block, std::size_t old_size, std::size_t new_size);

  /// Returns the order in which the tables and functions were made.
  static std::uint64_t serial_number(const void* object);

 private:
  /// Decides when the next collection comes.
  static int on_collected(lua_State* lua);

  std::size_t bytes_ = 0;
  std::uint64_t allocations_ = 0;
  bool is_closing_ = false;
};

}  // namespace wikicrawl::wikitext
