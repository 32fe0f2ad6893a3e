#include "wikitext/lua/module_keeper.h"

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

int on_instruction(lua_State* lua) {
  Sandbox::of(lua).invocation->recorder->before_instruction();
  return 0;
}

int on_call(lua_State* lua) {
  const auto& function = *layout::state_of(lua).call->function->as<layout::Closure>();
  // That one tells the recorder itself what it reads.
  if (function.is_native != 0 && function.function != native<ModuleKeeper::load_once>)
    Sandbox::of(lua).invocation->recorder->before_native_call();
  return 0;
}

void recording_hook(lua_State* lua, lua_Debug* event) {
  event->event == LUA_HOOKCOUNT ? native<on_instruction>(lua) : native<on_call>(lua);
}

/// Counts what running the module's top level would have used.
void pay_for(Sandbox& sandbox, const KeptModule& module) {
  PageState& state = *sandbox.usage.state;
  state.reads.insert(state.reads.end(), module.reads.begin(), module.reads.end());
  state.depends_on(module.inputs);
  sandbox.usage.depends_on_page |= module.is_for_articles;
  sandbox.usage.data.keys.insert(module.keys.begin(), module.keys.end());
  for (const LoadedData* data : module.data) use_data(sandbox.usage, *data);
  sandbox.count_instructions(module.instructions);
  sandbox.spend(module.other_work);
}

}  // namespace

int ModuleKeeper::load_once(lua_State* lua) {
  lua_settop(lua, 1);
  Sandbox& sandbox = Sandbox::of(lua);
  const Invocation& call = *sandbox.invocation;
  const auto upvalues = layout::state_of(lua).call->function->as<layout::Closure>()->native_upvalues();
  const Place place{Place::Kind::Field, upvalues[0].object, layout::value_at(lua, 1)};
  const layout::Value loaded = place.read(lua);
  if (loaded.is_true() && loaded != upvalues[2]) {
    if (call.recorder != nullptr) call.recorder->read(place);
    layout::push(lua, loaded);
    return 1;
  }
  const bool can_be_kept = call.kept != nullptr && place.key.type == LUA_TSTRING;
  if (can_be_kept && sandbox.keeper.value().replay(place)) return 1;
  sandbox.depend_on_call();
  layout::push(lua, upvalues[1]);
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 1);
  if (can_be_kept) sandbox.keeper.value().note_run(place, upvalues[1]);
  return 1;
}

bool ModuleKeeper::replay(const Place& place) {
  const Invocation& call = *sandbox_.invocation;
  KeptModule* module = call.kept->find(place);
  if (module == nullptr || (module->is_for_articles && sandbox_.usage.state->title.namespace_id != 0))
    return false;
  if (call.recorder != nullptr) call.recorder->end_steps();
  const std::span<KeptModule* const> loaded = call.kept->replay(sandbox_.lua, *module);
  if (loaded.empty()) return false;
  if (call.recorder != nullptr) {
    call.recorder->note_required(*module);
  } else {
    for (const KeptModule* each : loaded) pay_for(sandbox_, *each);
  }
  layout::push(sandbox_.lua, module->exports);
  return true;
}

void ModuleKeeper::note_run(const Place& place, const layout::Value& load) {
  constexpr std::size_t kLongestName = 300;
  constexpr std::size_t kMostNames = 100'000;
  const std::string name(place.key.as<layout::String>()->text().substr(0, kLongestName + 1));
  if (name.size() > kLongestName || runs_.size() >= kMostNames) return;
  // A module that could not be kept may have lacked only some data or another module, so it gets more tries.
  const std::uint64_t runs = ++runs_[{place.object, name}];
  if (runs == 2 || runs == 8 || runs == 64)
    wishes_.push_back({sandbox_.invocation->kept, place.object, load, name});
}

KeptEnvironment* ModuleKeeper::environment_at(std::size_t depth) {
  constexpr std::size_t kMostEnvironments = 4;
  wanted_environments_ = std::clamp(depth + 1, wanted_environments_, kMostEnvironments);
  return depth < environments_.size() ? &environments_[depth] : nullptr;
}

bool ModuleKeeper::is_full() const {
  constexpr std::size_t kMostBytes = 48 << 20;
  std::size_t bytes = arena_.bytes();
  for (const KeptEnvironment& environment : environments_) bytes += environment.bytes();
  return bytes > kMostBytes;
}

void ModuleKeeper::keep_wanted() {
  if (is_full()) return;
  if (sandbox_.chunks.has_wanted()) make_lasting([&] { sandbox_.chunks.keep_wanted(sandbox_.lua); });
  if (environments_.size() < wanted_environments_) add_environment();
  for (const Wish& wish : std::exchange(wishes_, {})) {
    if (!is_full()) record(wish);
  }
}

bool ModuleKeeper::make_lasting(const std::function<void()>& make) {
  lua_sethook(sandbox_.lua, nullptr, 0, 0);
  const Arena::Mark mark = arena_.mark();
  Invocation own;
  const bool is_made = !sandbox_.call(own, make);
  arena_.keep(mark);
  sandbox_.rethrow_abort();
  return is_made;
}

void ModuleKeeper::add_environment() {
  char* const start = arena_.top();
  layout::Value value;
  const bool is_made = make_lasting([&] {
    sandbox_.push_new_environment();
    value = layout::pop(sandbox_.lua);
  });
  if (is_made) environments_.emplace_back(arena_, value, Region(start, arena_.top()));
}

void ModuleKeeper::record(const Wish& wish) {
  PageState state(sandbox_.site(), {});
  const SeparateUsage separate(sandbox_, &state);
  const Arena::Mark mark = arena_.mark();
  auto module = std::make_unique<KeptModule>();
  Invocation own{.kept = wish.environment, .environment = wish.environment->value};
  std::optional<Recorder> recorder;
  const bool has_run = !sandbox_.call(own, [&] { run_top_level(wish, *module, recorder); });
  lua_sethook(sandbox_.lua, nullptr, 0, 0);
  const bool is_kept = has_run && recorder && state.problems.empty() && state.unknown_pages.empty() &&
                       !arena_.have_stacks_moved(mark);
  if (is_kept) {
    module->objects = Region(recorder->start(), arena_.top());
    module->other_work = sandbox_.usage.budget.spent();
    module->reads = without_repeats(std::move(state.reads));
    module->inputs = state.inputs;
    module->data = sandbox_.usage.data.loaded;
    module->keys.assign(sandbox_.usage.data.keys.begin(), sandbox_.usage.data.keys.end());
    wish.environment->add(std::move(module));
  }
  wish.environment->restore();
  is_kept ? arena_.keep(mark) : arena_.release(mark);
  try {
    sandbox_.rethrow_abort();
  } catch (const NotRepeatable&) {  // NOLINT(bugprone-empty-catch): each call will run the module itself.
  } catch (const ScriptLimit&) {    // NOLINT(bugprone-empty-catch)
  } catch (const LimitExceeded&) {  // NOLINT(bugprone-empty-catch)
  }
}

void ModuleKeeper::run_top_level(const Wish& wish, KeptModule& module, std::optional<Recorder>& recorder) {
  lua_State* lua = sandbox_.lua;
  Invocation& own = *sandbox_.invocation;
  layout::push(lua, wish.load);
  lua_pushlstring(lua, wish.name.data(), wish.name.size());
  module.place = {Place::Kind::Field, wish.table, layout::value_at(lua, -1)};
  if (wish.environment->find(module.place) != nullptr) return;

  own.recorder = &recorder.emplace(lua, arena_, first_changeable_, module);
  lua_sethook(lua, recording_hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
  lua_call(lua, 1, 1);
  recorder->end_steps();
  module.exports = layout::pop(lua);
  lua_pushnil(lua);
  const bool has_traversal_notes = lua_istable(lua, 1) && lua_next(lua, 1) != 0;
  if (has_traversal_notes || !module.exports.is_true() || module.exports != module.place.read(lua))
    throw NotRepeatable();
}

}  // namespace wikicrawl::wikitext
