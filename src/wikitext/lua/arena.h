#pragma once

#include <cstring>
#include <vector>

#include "wikitext/lua/layout.h"

// ASan finds a use of freed blocks only if it is told of them.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#endif

namespace wikicrawl::wikitext {

/// A heap for Lua that collects no garbage. It allocates in rising order, and frees at once all that came
/// after a mark. So each call works in the same memory, which stays in the processor's cache.
class Arena {
 public:
  struct Mark {
    char* top;
    std::size_t strings;
    layout::Buffer buffer;
    const void* stack;
    const void* calls;
  };

  Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// Stops the collector of a new state that allocates here, and gives it room that it need not enlarge.
  void adopt(lua_State* lua);

  /// Does what lua_Alloc does. Returns null if the arena is full.
  void* reallocate(void* block, std::size_t old_size, std::size_t new_size) {
    if (new_size <= old_size) return new_size != 0 ? block : nullptr;
    note_new_string();
    if (new_size > static_cast<std::size_t>(end_ - top_)) return nullptr;
    last_block_ = top_;
    top_ += (new_size + 7) & ~std::size_t{7};
    ASAN_UNPOISON_MEMORY_REGION(last_block_, static_cast<std::size_t>(top_ - last_block_));
    if (old_size != 0) std::memcpy(last_block_, block, old_size);
    return last_block_;
  }

  Mark mark();
  /// Frees what came after the mark. No older object may still point to it. If Lua has moved its stacks
  /// there, the memory is kept instead.
  void release(const Mark& mark);
  /// Keeps for good what came after the mark, which must be the only open one.
  void keep(const Mark& mark);
  /// Gives memory back to the system, if a call has touched much.
  void trim();
  [[nodiscard]] bool have_stacks_moved(const Mark& mark) const;

  [[nodiscard]] char* top() const { return top_; }
  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(top_ - start_); }

 private:
  /// Notes the last block if Lua has counted it as a string. Resetting that count also keeps Lua from
  /// resizing its table of strings, which would relink the old ones.
  void note_new_string() {
    if (*string_count_ == 0) return;
    *string_count_ = 0;
    new_strings_.push_back(reinterpret_cast<layout::String*>(last_block_));
  }

  char* start_;
  char* top_;
  char* end_;
  char* highest_top_;
  char* last_block_ = nullptr;
  layout::State* state_ = nullptr;
  std::uint32_t no_strings_ = 0;
  std::uint32_t* string_count_ = &no_strings_;
  std::vector<layout::String*> new_strings_;
};

}  // namespace wikicrawl::wikitext
