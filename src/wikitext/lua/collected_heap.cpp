#include "wikitext/lua/collected_heap.h"

#include <algorithm>
#include <cstdlib>

namespace wikicrawl::wikitext {

void CollectedHeap::adopt(lua_State* lua) {
  lua_gc(lua, LUA_GCSETSTEPMUL, 0);
  lua_pushlightuserdata(lua, this);
  lua_pushcclosure(lua, on_collected, 1);
  lua_call(lua, 0, 0);
}

void CollectedHeap::close(lua_State* lua) {
  is_closing_ = true;
  lua_close(lua);
}

// It leaves garbage with itself as the finaliser, and so runs after each collection.
int CollectedHeap::on_collected(lua_State* lua) {
  constexpr std::size_t kLeastGarbage = 8 << 20;
  constexpr std::size_t kMostGarbage = 40 << 20;
  const auto& heap = *static_cast<CollectedHeap*>(lua_touserdata(lua, lua_upvalueindex(1)));
  if (heap.is_closing_) return 0;
  const std::size_t garbage = std::clamp(3 * heap.bytes_, kLeastGarbage, kMostGarbage);
  lua_gc(lua, LUA_GCSETPAUSE, static_cast<int>(100 + (100 * garbage / heap.bytes_)));
  lua_newuserdata(lua, 0);
  lua_createtable(lua, 0, 1);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushcclosure(lua, on_collected, 1);
  lua_setfield(lua, -2, "__gc");
  lua_setmetatable(lua, -2);
  return 0;
}

bool CollectedHeap::lacks_room_for(std::size_t more_bytes) const {
  constexpr std::size_t kMostBytes = 200 << 20;
  return bytes_ + more_bytes > kMostBytes;
}

// Each block is preceded by its serial number.
void* CollectedHeap::reallocate(void* block, std::size_t old_size, std::size_t new_size) {
  std::uint64_t* start = block != nullptr ? static_cast<std::uint64_t*>(block) - 1 : nullptr;
  if (new_size == 0) {
    bytes_ -= old_size;
    std::free(start);
    return nullptr;
  }
  auto* moved = static_cast<std::uint64_t*>(std::realloc(start, new_size + sizeof(std::uint64_t)));
  if (moved == nullptr) return nullptr;
  bytes_ += new_size - old_size;
  *moved = ++allocations_;
  return moved + 1;
}

std::uint64_t CollectedHeap::serial_number(const void* object) {
  return static_cast<const std::uint64_t*>(object)[-1];
}

}  // namespace wikicrawl::wikitext
