#include "wikitext/lua/sandbox.h"

#include "base/tables.h"
#include "wikitext/lua/internals.h"

namespace wikicrawl::wikitext {
namespace {

/// A prime, so that the hook does not always meet a loop at the same place.
constexpr int kInstructionsInAnInterval = 9973;

int count_interval(lua_State* lua) {
  Sandbox::of(lua).spend(kInstructionsInAnInterval * work_of_an_instruction(lua));
  return 0;
}

/// Begins to count instructions. The first interval is paid at once, so that no call is free.
void begin_count(lua_State* lua) {
  lua_sethook(
      lua, [](lua_State* state, lua_Debug* /*function*/) { native<count_interval>(state); }, LUA_MASKCOUNT,
      kInstructionsInAnInterval);
  Sandbox::of(lua).spend(kInstructionsInAnInterval);
}

/// Makes the table `library` of the files in library/, and runs start.lua.
void open_library_files(lua_State* lua) {
  lua_newtable(lua);
  for (const EmbeddedFile& file : lua_library_files()) {
    const std::string name(file.name.substr(0, file.name.rfind('.')));
    if (luaL_loadbuffer(lua, file.content.begin(), file.content.size(), ("=" + name).c_str()) != 0)
      lua_error(lua);
    lua_setfield(lua, -2, name.c_str());
  }
  lua_pushvalue(lua, -1);
  lua_setglobal(lua, "library");
  lua_getfield(lua, -1, "start");
  lua_call(lua, 0, 0);
  lua_pop(lua, 1);
}

void open_libraries(lua_State* lua) {
  // Modules never see these globals, but only what library/environment.lua copies from them.
  for (const lua_CFunction open : {luaopen_base, luaopen_table, luaopen_string, luaopen_math, luaopen_os}) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 0);
  }
  for (const auto open :
       {open_base_functions, open_iteration, open_pattern_functions, open_ustring, open_frame_host,
        open_wiki_host, open_text_host, open_json, open_modules, open_load_data, open_library_files})
    open(lua);
}

int call_body(lua_State* lua) {
  const auto& body = *layout::pop(lua).as<const std::function<void()>>();
  Sandbox::of(lua).invocation->place_of_traversals = layout::state_of(lua).top - layout::state_of(lua).stack;
  lua_pushnil(lua);
  body();
  return 0;
}

}  // namespace

Sandbox::Sandbox(Memory memory, DataCache& own_data) : data(own_data) {
  if (memory == Memory::Arena) arena_.emplace();
  lua = lua_newstate(arena_ ? allocate_in_arena : allocate_collected, this);
  if (lua == nullptr) throw std::bad_alloc();
  usage.budget.begin_call();
  Invocation start;
  const Failure failure = call(start, [&] {
    arena_ ? arena_->adopt(lua) : heap_.adopt(lua);
    open_libraries(lua);
  });
  if (failure) throw std::logic_error("Lua cannot start: " + *failure);
  if (arena_) keeper.emplace(*this, *arena_);
}

Sandbox::~Sandbox() {
  if (!arena_) heap_.close(lua);
}

void* Sandbox::allocate_in_arena(void* self, void* block, std::size_t old_size, std::size_t new_size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  void* moved = sandbox.arena_->reallocate(block, old_size, new_size);
  if (moved == nullptr && new_size != 0) sandbox.is_out_of_memory_ = true;
  return moved;
}

void* Sandbox::allocate_collected(void* self, void* block, std::size_t old_size, std::size_t new_size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  // Outside a call, Lua would answer a refusal by ending the process.
  if (new_size > old_size && sandbox.invocation != nullptr &&
      sandbox.heap_.lacks_room_for(new_size - old_size)) {
    sandbox.is_out_of_memory_ = true;
    return nullptr;
  }
  void* moved = sandbox.heap_.reallocate(block, old_size, new_size);
  if (moved == nullptr && new_size != 0) sandbox.abort = std::make_exception_ptr(std::bad_alloc());
  return moved;
}

std::uint64_t Sandbox::serial_number(const void* object) const {
  if (!arena_) return CollectedHeap::serial_number(object);
  return invocation->kept != nullptr ? invocation->kept->serial_number(object)
                                     : reinterpret_cast<std::uintptr_t>(object);
}

void Sandbox::begin_page(Expander& expander) {
  expander_ = &expander;
  usage = {&expander.state};
  has_felt_cost = false;
}

bool Sandbox::end_page() {
  expander_ = nullptr;
  if (arena_) arena_->trim();
  // After one overflow of its stack, Lua allows deeper calls.
  return keeper && !keeper->is_full() && layout::state_of(lua).calls_size < LUAI_MAXCALLS;
}

void Sandbox::count_instructions(std::uint64_t count) {
  int& until_hook = layout::state_of(lua).instructions_until_hook;
  const std::uint64_t counted = count + static_cast<std::uint64_t>(kInstructionsInAnInterval - until_hook);
  until_hook = kInstructionsInAnInterval - static_cast<int>(counted % kInstructionsInAnInterval);
  spend(counted - (counted % kInstructionsInAnInterval));
}

Sandbox::Failure Sandbox::run(Frame& frame, const std::function<void()>& body) {
  if (invocation == nullptr) keeper ? keeper->keep_wanted() : chunks.drop_if_many(lua);
  Invocation own{.frames = {&frame}, .depth = invocation != nullptr ? invocation->depth + 1 : 0};
  own.kept = keeper ? keeper->environment_at(own.depth) : nullptr;
  const int until_hook = layout::state_of(lua).instructions_until_hook;
  const Arena::Mark mark = arena_ ? arena_->mark() : Arena::Mark{};
  Failure failure = call(own, [&] {
    own.kept != nullptr ? layout::push(lua, own.kept->value) : push_new_environment();
    own.environment = layout::value_at(lua, -1);
    begin_count(lua);
    body();
  });
  if (own.kept != nullptr) own.kept->restore();
  if (arena_) arena_->release(mark);
  layout::state_of(lua).instructions_until_hook = until_hook;
  return failure;
}

Sandbox::Failure Sandbox::call(Invocation& own, const std::function<void()>& body) {
  Invocation* outer = std::exchange(invocation, &own);
  const int status = lua_cpcall(lua, native<call_body>, const_cast<std::function<void()>*>(&body));
  invocation = outer;
  if (status == 0) return std::nullopt;
  const layout::Value message = layout::pop(lua);
  return std::string(message.type == LUA_TSTRING ? message.as<layout::String>()->text().substr(0, 1000)
                                                 : "an error without a message");
}

void Sandbox::push_new_environment() {
  const SeparateUsage uncounted(*this, usage.state);
  lua_getglobal(lua, "library");
  lua_getfield(lua, -1, "environment");
  lua_remove(lua, -2);
  lua_call(lua, 0, 1);
}

void Sandbox::rethrow_abort() {
  if (std::exchange(is_out_of_memory_, false)) {
    abort = nullptr;
    if (arena_) throw NeedsCollector();
    throw ScriptLimit("a script takes too much memory");
  }
  if (abort != nullptr) std::rethrow_exception(std::exchange(abort, nullptr));
}

void Sandbox::depend_on_call() const {
  if (invocation->recorder != nullptr) throw NotRepeatable();
}

Expander& Sandbox::caller() {
  depend_on_call();
  return *expander_;
}

Expander& Sandbox::page() {
  usage.depends_on_page = true;
  return caller();
}

void Sandbox::note_missing(const Title& title) {
  PageState& state = page().state;
  state.note(RenderProblem::Kind::MissingTemplate, site().full_text(title));
  state.is_degraded |= title.is_in_library() || !pages().has_all_templates(state);
}

void Sandbox::note_error(std::string_view message) const {
  const auto is_line = [](char before, char c) { return before == ':' && is_digit(c); };
  if (std::ranges::adjacent_find(message, is_line) != message.end()) pages().note_line_numbers(*usage.state);
}

void add_functions(lua_State* lua, const char* table, std::initializer_list<luaL_Reg> functions) {
  std::vector<luaL_Reg> list(functions);
  list.push_back({nullptr, nullptr});
  luaL_register(lua, table, list.data());
  lua_pop(lua, 1);
}

}  // namespace wikicrawl::wikitext
