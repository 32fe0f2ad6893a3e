#include "wikitext/lua/arena.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <string>
#include <utility>

namespace wikicrawl::wikitext {
namespace {

/// Only the pages that are touched take memory.
constexpr std::size_t kArenaBytes = 112 << 20;

char* map_arena() {
  void* start = mmap(nullptr, kArenaBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  return static_cast<char*>(start);
}

}  // namespace

Arena::Arena() : start_(map_arena()), top_(start_), end_(start_ + kArenaBytes), highest_top_(start_) {}

Arena::~Arena() {
  ASAN_UNPOISON_MEMORY_REGION(start_, kArenaBytes);
  munmap(start_, kArenaBytes);
}

void Arena::adopt(lua_State* lua) {
  constexpr int kBuckets = 1 << 16;
  lua_gc(lua, LUA_GCSTOP, 0);
  state_ = &layout::state_of(lua);
  layout::GlobalState& global = *state_->global;
  while (global.bucket_count < kBuckets) {
    // Lua doubles the table when a new string finds it full.
    global.string_count = static_cast<std::uint32_t>(global.bucket_count);
    lua_pushstring(lua, std::to_string(global.bucket_count).c_str());
    lua_pop(lua, 1);
  }
  global.string_count = 0;
  string_count_ = &global.string_count;
  // Deep calls enlarge the stacks, and a long token the buffer.
  const std::string warm_up = "local function dive(depth, a, b, c, d, e, f) return depth == 0 and '" +
                              std::string(4000, ' ') + "' or (dive(depth - 1)) end dive(500)";
  if (luaL_dostring(lua, warm_up.c_str()) != 0) lua_error(lua);
}

Arena::Mark Arena::mark() {
  note_new_string();
  return {top_, new_strings_.size(), state_->global->buffer, state_->stack, state_->calls};
}

bool Arena::have_stacks_moved(const Mark& mark) const {
  return state_->stack != mark.stack || state_->calls != mark.calls;
}

void Arena::release(const Mark& mark) {
  note_new_string();
  if (have_stacks_moved(mark)) return;
  layout::GlobalState& global = *state_->global;
  // The newest string of a bucket is its first.
  for (; new_strings_.size() > mark.strings; new_strings_.pop_back()) {
    const layout::String& newest = *new_strings_.back();
    global.string_buckets[newest.hash & static_cast<unsigned>(global.bucket_count - 1)] =
        newest.next_in_bucket;
  }
  global.buffer = mark.buffer;
  ASAN_POISON_MEMORY_REGION(mark.top, static_cast<std::size_t>(top_ - mark.top));
  highest_top_ = std::max(highest_top_, std::exchange(top_, mark.top));
  if (state_->call == state_->calls) return;
  // The registers of the calling Lua functions reach beyond the top, and counting work looks at them.
  constexpr std::ptrdiff_t kMostRegisters = 256;
  std::fill_n(state_->top, std::min(kMostRegisters, state_->stack_end - state_->top), layout::Value{});
}

void Arena::trim() {
  constexpr std::size_t kMegabyte = 1 << 20;
  char* const unused = start_ + (((bytes() / kMegabyte) + 16) * kMegabyte);
  if (highest_top_ <= unused) return;
  madvise(unused, static_cast<std::size_t>(end_ - unused), MADV_DONTNEED);
  highest_top_ = unused;
}

void Arena::keep(const Mark& mark) {
  note_new_string();
  new_strings_.clear();
  state_->global->buffer = mark.buffer;
}

}  // namespace wikicrawl::wikitext
