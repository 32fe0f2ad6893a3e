#pragma once

#include <exception>
#include <list>
#include <random>

#include "wikitext/expand/expander.h"
#include "wikitext/lua/arena.h"
#include "wikitext/lua/chunks.h"
#include "wikitext/lua/collected_heap.h"
#include "wikitext/lua/data_cache.h"
#include "wikitext/lua/module_keeper.h"
#include "wikitext/lua/pattern_matcher.h"

namespace wikicrawl::wikitext {

/// A call has filled the Arena with garbage. Its page must be rendered again, with a collector.
struct NeedsCollector : std::exception {};

/// One run of a module in an environment of its own.
struct Invocation {
  std::vector<Frame*> frames{};  ///< Lua knows them by their index.
  std::list<Frame> own_frames{};
  std::optional<std::minstd_rand> random{};
  std::size_t depth = 0;            ///< How many others are running.
  KeptEnvironment* kept = nullptr;  ///< Null if its environment is new.
  Recorder* recorder = nullptr;     ///< Set if it only runs a module's top level, to keep the outcome.
  layout::Value environment{};      ///< What library/environment.lua returns.
  // See iteration.cpp.
  std::ptrdiff_t place_of_traversals = 0;  ///< On Lua's stack.
  bool has_key_orders = false;
};

inline constexpr WorkBudget::Limits kScriptWorkLimits{
    .call = 200'000'000, .page = 800'000'000, .after_page = 1'000'000};

inline constexpr std::uint64_t kWorkOfReadingAPage = 200;

/// What a page, a data module or a module's top level has used.
struct Usage {
  PageState* state = nullptr;
  WorkBudget budget{kScriptWorkLimits};
  DataUsage data{};
  bool depends_on_page = false;
};

/// A Lua state without files, processes or bytecode, which counts its work and its memory. For one thread.
/// Lua is built as C++, so its errors are exceptions and run destructors.
class Sandbox {
 public:
  enum class Memory : std::uint8_t {
    Arena,      ///< Modules are kept from call to call, and no garbage is collected.
    Collected,  ///< Each call loads its modules anew. It is for one page.
  };
  /// The message of a Lua error, or nothing.
  using Failure = std::optional<std::string>;

  Sandbox(Memory memory, DataCache& own_data);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  static Sandbox& of(lua_State* lua) {
    return *static_cast<Sandbox*>(layout::state_of(lua).global->allocator);
  }

  void begin_page(Expander& expander);
  [[nodiscard]] bool is_on_page() const { return expander_ != nullptr; }
  /// Ends a page. Returns false if the sandbox cannot serve another.
  bool end_page();

  /// Throws ScriptLimit. A unit is about one instruction.
  void spend(std::uint64_t units) { spend_on_script(usage.budget, units); }
  /// Counts instructions as if they had run.
  void count_instructions(std::uint64_t count);

  /// Runs `body` in a new Invocation, whose environment it finds on top of the stack. Nothing that it makes
  /// in Lua outlasts it.
  Failure run(Frame& frame, const std::function<void()>& body);
  /// Runs `body` in this Invocation, and catches its errors. Index 1 of the stack is taken.
  Failure call(Invocation& own, const std::function<void()>& body);
  /// Pushes a new environment. That counts as no work, since most calls find theirs ready.
  void push_new_environment();
  /// Throws whatever ended a call but an ordinary Lua error.
  void rethrow_abort();
  [[nodiscard]] bool is_aborted() const { return abort != nullptr || is_out_of_memory_; }

  /// Returns the order in which tables and functions were made, which unlike their addresses is the same in
  /// every run.
  [[nodiscard]] std::uint64_t serial_number(const void* object) const;

  // These three throw NotRepeatable while a top level is recorded.
  /// Notes that the outcome can differ from call to call.
  void depend_on_call() const;
  /// Returns the expander, for what belongs to the running call.
  Expander& caller();
  /// Returns the expander, for what belongs to the current page.
  Expander& page();

  [[nodiscard]] const SiteConfig& site() const { return expander_->state.site; }
  [[nodiscard]] PageCache& pages() const { return expander_->pages; }
  /// Notes a module or a template that a script has asked for in vain. Scripts probe for many on purpose, so
  /// that degrades the page only if the wiki itself may have it.
  void note_missing(const Title& title);
  /// Notes that a script or the user sees an error's message.
  void note_error(std::string_view message) const;

  lua_State* lua = nullptr;
  Invocation* invocation = nullptr;
  Usage usage;
  bool has_felt_cost = false;  ///< The page has passed a limit or read the clock.
  PatternCache patterns;
  Chunks chunks;
  DataCache& data;
  std::optional<ModuleKeeper> keeper;  ///< Only with an Arena.
  std::exception_ptr abort;            ///< On its way through Lua's stack.

 private:
  static void* allocate_in_arena(void* self, void* block, std::size_t old_size, std::size_t new_size);
  static void* allocate_collected(void* self, void* block, std::size_t old_size, std::size_t new_size);

  Expander* expander_ = nullptr;
  std::optional<Arena> arena_;
  CollectedHeap heap_;  ///< Used if there is no arena.
  bool is_out_of_memory_ = false;
};

/// Gives a sandbox a new Usage until it ends.
class SeparateUsage {
 public:
  SeparateUsage(Sandbox& sandbox, PageState* state)
      : sandbox_(sandbox), outer_(std::exchange(sandbox.usage, {state})) {
    sandbox.usage.budget.begin_call();
  }
  SeparateUsage(const SeparateUsage&) = delete;
  SeparateUsage& operator=(const SeparateUsage&) = delete;
  ~SeparateUsage() { sandbox_.usage = std::move(outer_); }

 private:
  Sandbox& sandbox_;
  Usage outer_;
};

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
void open_load_data(lua_State* lua);
void open_frame_host(lua_State* lua);
void open_wiki_host(lua_State* lua);
void open_text_host(lua_State* lua);
void open_json(lua_State* lua);

}  // namespace wikicrawl::wikitext
