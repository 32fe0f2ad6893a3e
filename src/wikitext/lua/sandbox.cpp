#include "wikitext/lua/sandbox.h"

#include <cstdlib>
#include <cstring>

#include "base/error.h"
#include "wikitext/lua/internals.h"

namespace wikicrawl::wikitext {
namespace {

// Garbage counts too. There is room for it between the two limits, so what fits in a used sandbox also fits
// in a fresh one.
constexpr std::size_t kMostBytesWhenFresh = 200 << 20;
constexpr std::size_t kMostBytesWhenUsed = 128 << 20;
constexpr std::size_t kMostBytesKept = 72 << 20;
constexpr std::size_t kLeastGarbage = 8 << 20;
constexpr std::size_t kMostGarbage = 40 << 20;

// Blocks are mostly allocated in rising order and swept in falling order, in a heap far larger than the
// cache.
constexpr std::intptr_t kPrefetchBytes = 512;

void prefetch(const void* block, std::intptr_t distance) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie outside the block.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(block) + distance), 1);
}

/// A prime, so that the hook does not always meet a loop at the same place.
constexpr int kInstructionsInAnInterval = 9973;

int count_interval(lua_State* lua) {
  Sandbox::of(lua).spend(kInstructionsInAnInterval * work_of_an_instruction(lua));
  return 0;
}

int open_libraries(lua_State* lua) {
  // Modules never see these globals, but only what library/environment.lua copies from them.
  for (const lua_CFunction open : {luaopen_base, luaopen_table, luaopen_string, luaopen_math, luaopen_os}) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 0);
  }
  for (const auto open : {open_base_functions, open_iteration, open_pattern_functions, open_ustring,
                          open_frame_host, open_wiki_host, open_text_host, open_json, open_modules})
    open(lua);
  return 0;
}

}  // namespace

Sandbox::Sandbox() : budget(kScriptWorkLimits) {
  budget.begin_call();
  lua = lua_newstate(allocate, this);
  if (lua == nullptr) throw std::bad_alloc();
  lua_gc(lua, LUA_GCSETSTEPMUL, 0);  // Each collection runs to its end, which is faster and repeatable.
  if (lua_cpcall(lua, open_libraries, nullptr) == 0 && lua_cpcall(lua, on_collected, nullptr) == 0) return;
  const std::string message = lua_isstring(lua, -1) != 0 ? lua_tostring(lua, -1) : "";
  lua_close(std::exchange(lua, nullptr));
  throw std::logic_error("Lua cannot start: " + message);
}

Sandbox::~Sandbox() { lua_close(std::exchange(lua, nullptr)); }

// It leaves garbage with itself as the finaliser, and so runs after each collection.
int Sandbox::on_collected(lua_State* state) {
  Sandbox& sandbox = of(state);
  if (sandbox.lua == nullptr) return 0;
  const std::size_t live = sandbox.live_bytes_ = sandbox.bytes_;
  const std::size_t garbage = std::clamp(3 * live, kLeastGarbage, kMostGarbage);
  lua_gc(state, LUA_GCSETPAUSE, static_cast<int>(100 + (100 * garbage / live)));
  lua_newuserdata(state, 0);
  lua_createtable(state, 0, 1);
  lua_pushcfunction(state, on_collected);
  lua_setfield(state, -2, "__gc");
  lua_setmetatable(state, -2);
  return 0;
}

// Each block is preceded by its serial number.
void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t new_size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  std::uint64_t* start = block != nullptr ? static_cast<std::uint64_t*>(block) - 1 : nullptr;
  if (new_size == 0) {
    prefetch(block, -kPrefetchBytes);
    sandbox.bytes_ -= old_size;
    std::free(start);
    return nullptr;
  }
  // Outside a call, Lua would answer a refusal by ending the process.
  if (new_size > old_size && sandbox.invocation != nullptr &&
      sandbox.bytes_ + new_size - old_size > (sandbox.is_fresh_ ? kMostBytesWhenFresh : kMostBytesWhenUsed)) {
    sandbox.is_out_of_memory_ = true;
    return nullptr;
  }
  const std::size_t size = new_size + sizeof(std::uint64_t);
  auto* moved = static_cast<std::uint64_t*>(start == nullptr ? std::malloc(size) : std::realloc(start, size));
  if (moved == nullptr) {
    sandbox.abort = std::make_exception_ptr(std::bad_alloc());
    return nullptr;
  }
  sandbox.bytes_ += new_size - old_size;
  prefetch(moved, kPrefetchBytes);
  *moved = ++sandbox.allocations_;
  return moved + 1;
}

std::uint64_t Sandbox::serial_number(const void* object) {
  return static_cast<const std::uint64_t*>(object)[-1];
}

void Sandbox::begin_page(Expander& page_expander) {
  expander = &page_expander;
  budget = WorkBudget(kScriptWorkLimits);
}

bool Sandbox::end_page() {
  std::erase_if(data, [&](const auto& entry) {
    if (entry.second.depends_on_page) luaL_unref(lua, LUA_REGISTRYINDEX, entry.second.value);
    return entry.second.depends_on_page;
  });
  data_in_use.clear();
  expander = nullptr;
  is_fresh_ = false;
  return live_bytes_ <= kMostBytesKept && bytes_ <= kMostBytesKept + kMostGarbage;
}

void Sandbox::restart_count() {
  lua_sethook(
      lua, [](lua_State* state, lua_Debug* /*function*/) { native<count_interval>(state); }, LUA_MASKCOUNT,
      kInstructionsInAnInterval);
  static_cast<void>(budget.spend(kInstructionsInAnInterval));
}

int Sandbox::run(int arguments, Frame& frame) {
  Invocation own{{&frame}};
  Invocation* outer = std::exchange(invocation, &own);
  const int status = lua_pcall(lua, arguments, 1, 0);
  invocation = nullptr;  // So that releasing cannot fail.
  for (const int table : {own.proxies, own.traversals}) luaL_unref(lua, LUA_REGISTRYINDEX, table);
  invocation = outer;
  return status;
}

void Sandbox::rethrow_abort() {
  if (std::exchange(is_out_of_memory_, false)) {
    abort = nullptr;
    if (!is_fresh_) throw NeedsFreshSandbox();
    throw ScriptLimit("a script takes too much memory");
  }
  if (abort != nullptr) std::rethrow_exception(std::exchange(abort, nullptr));
}

const PageCache::Page* Sandbox::read(const Title& title) {
  constexpr std::uint64_t kWorkOfALookup = 200;
  spend(kWorkOfALookup);
  return expander->pages.read(title, expander->state);
}

void Sandbox::note_missing(const Title& title) {
  PageState& state = page().state;
  state.note(RenderProblem::Kind::MissingTemplate, site().full_text(title));
  state.is_degraded |= title.is_in_library() || !expander->pages.has_all_templates(state);
}

void add_functions(lua_State* lua, const char* table, std::initializer_list<luaL_Reg> functions) {
  std::vector<luaL_Reg> list(functions);
  list.push_back({nullptr, nullptr});
  luaL_register(lua, table, list.data());
  lua_pop(lua, 1);
}

}  // namespace wikicrawl::wikitext
