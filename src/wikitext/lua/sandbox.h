#pragma once

#include <deque>
#include <exception>
#include <random>

#include "wikitext/expand/expander.h"
#include "wikitext/lua/layout.h"
#include "wikitext/lua/pattern_matcher.h"

namespace wikicrawl::wikitext {

/// A sandbox that earlier pages have used is short of memory. How much of it this page needs is known only in
/// a fresh one.
struct NeedsFreshSandbox : std::exception {};

/// One run of a module in an environment of its own.
struct Invocation {
  std::vector<Frame*> frames;  ///< Lua knows them by their index.
  std::deque<Frame> own_frames{};
  std::optional<std::minstd_rand> random{};
  int proxies = LUA_NOREF;     ///< See read_only.cpp.
  int traversals = LUA_NOREF;  ///< See iteration.cpp.
  bool has_key_orders = false;
};

/// What is known of a data module that has been run. Its value is in the registry.
struct LoadedData {
  int value = LUA_NOREF;  ///< A table, or the message of an error.
  std::uint64_t work = 0;
  RenderInputs inputs = RenderInputs::Nothing;
  std::vector<InputHash> reads{};
  bool depends_on_page = false;  ///< It is kept only until the page ends.
};

/// A Lua state without files, processes or bytecode, which counts its work and its memory. For one thread.
/// Lua is built as C++, so its errors are exceptions and run destructors.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  static Sandbox& of(lua_State* lua) {
    return *static_cast<Sandbox*>(layout::state_of(lua).global->allocator);
  }

  void begin_page(Expander& page_expander);
  /// Ends a page. Returns false if the sandbox holds too much to be kept for another.
  bool end_page();

  /// Throws ScriptLimit. A unit is about one instruction.
  void spend(std::uint64_t units) { spend_on_script(budget, units); }
  /// Counts a started interval of instructions as whole, so that what follows is counted alike whatever came
  /// before.
  void restart_count();
  /// Runs the function, with `arguments` values above it on the stack, in a new Invocation, and returns
  /// lua_pcall's status. One result or message replaces them.
  int run(int arguments, Frame& frame);
  /// Throws whatever ended a call but an ordinary Lua error.
  void rethrow_abort();
  [[nodiscard]] bool is_aborted() const { return abort != nullptr || is_out_of_memory_; }

  /// Returns the order in which tables and functions were made, which unlike their addresses is the same in
  /// every run.
  static std::uint64_t serial_number(const void* object);

  /// Returns the expander of the current page.
  Expander& page() {
    depends_on_page = true;
    return *expander;
  }
  [[nodiscard]] const SiteConfig& site() const { return expander->state.site; }
  /// Reads a page; null if there is none.
  const PageCache::Page* read(const Title& title);
  /// Notes a module or a template that a script has asked for in vain. Scripts probe for many on purpose, so
  /// that degrades the page only if the wiki itself may have it.
  void note_missing(const Title& title);

  Expander* expander = nullptr;
  Invocation* invocation = nullptr;
  WorkBudget budget;
  PatternCache patterns;
  std::exception_ptr abort;  ///< On its way through Lua's stack.
  bool depends_on_page = false;
  StringMap<LoadedData> data;
  StringSet data_in_use;  ///< By the page, or by the data module that is running.
  lua_State* lua = nullptr;

 private:
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t new_size);
  /// Decides when the next collection comes.
  static int on_collected(lua_State* state);

  std::size_t bytes_ = 0;
  std::size_t live_bytes_ = 0;  ///< After the last collection.
  std::uint64_t allocations_ = 0;
  bool is_fresh_ = true;
  bool is_out_of_memory_ = false;
};

inline constexpr WorkBudget::Limits kScriptWorkLimits{
    .call = 200'000'000, .page = 800'000'000, .after_page = 1'000'000};

/// Wraps a native function. Without it, Lua would take any exception for an error that pcall may catch.
template <int (*Function)(lua_State*)>
int native(lua_State* lua) {
  try {
    return Function(lua);
  } catch (const PatternError& error) {
    return luaL_error(lua, "%s", error.what());
  } catch (const std::exception&) {
    Sandbox::of(lua).abort = std::current_exception();
  }
  lua_pushnil(lua);
  return lua_error(lua);
}

inline std::string_view text_argument(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

/// Returns a string argument and counts its length as work, for a function that takes time in proportion to
/// it.
inline std::string_view counted_argument(lua_State* lua, int index) {
  const std::string_view text = text_argument(lua, index);
  Sandbox::of(lua).spend(50 + (2 * text.size()));
  return text;
}

/// Returns 1, as a function with this result does.
inline int push_text(lua_State* lua, std::string_view text) {
  Sandbox::of(lua).spend(text.size() / 16);
  lua_pushlstring(lua, text.empty() ? "" : text.data(),
                  text.size());  // NOLINT(bugprone-suspicious-stringview-data-usage)
  return 1;
}

inline int push_text_or_nil(lua_State* lua, const std::optional<std::string>& text) {
  if (text) return push_text(lua, *text);
  lua_pushnil(lua);
  return 1;
}

inline int push_boolean(lua_State* lua, bool value) {
  lua_pushboolean(lua, value ? 1 : 0);
  return 1;
}

inline int push_number(lua_State* lua, double value) {
  lua_pushnumber(lua, value);
  return 1;
}

/// Sets the functions in the global table of that name, which is made if need be.
void add_functions(lua_State* lua, const char* table, std::initializer_list<luaL_Reg> functions);

// One file each. The table `host` is what the files of library/ see of the wiki.
void open_base_functions(lua_State* lua);
void open_iteration(lua_State* lua);
void open_pattern_functions(lua_State* lua);
void open_ustring(lua_State* lua);
void open_modules(lua_State* lua);
void open_frame_host(lua_State* lua);
void open_wiki_host(lua_State* lua);
void open_text_host(lua_State* lua);
void open_json(lua_State* lua);

}  // namespace wikicrawl::wikitext
