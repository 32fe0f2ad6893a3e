#include "wikitext/lua/lua_runner.h"

#include "text/icu.h"
#include "text/unicode.h"
#include "wikitext/lua/load_data.h"

namespace wikicrawl::wikitext {
namespace {

/// A page with at most this work stays within the limits when its data comes to cost as much again.
constexpr std::uint64_t kSafeWork = kScriptWorkLimits.call / 2;

/// Calls invoke() of library/start.lua. Returns nothing if the module is missing.
std::optional<std::string> call_invoke(lua_State* lua, std::string_view module, std::string_view function) {
  constexpr std::size_t kMostBytes = 4 << 20;
  lua_getglobal(lua, "invoke");
  lua_insert(lua, -2);
  push_text(lua, module);
  push_text(lua, function);
  lua_call(lua, 3, 1);
  if (lua_isnil(lua, -1)) return std::nullopt;
  if (lua_objlen(lua, -1) > kMostBytes) throw ScriptLimit("a call gives over 4 MiB");
  return std::string(text_argument(lua, -1));
}

/// Runs the function and returns its text. Nothing after a Lua error, which is noted.
std::optional<std::string> run(Sandbox& sandbox, PageState& state, Frame& frame, std::string_view function) {
  const std::uint64_t requests_before = state.shared_data_requests;
  std::optional<std::string> output;
  const Sandbox::Failure failure = sandbox.run(
      frame, [&] { output = call_invoke(sandbox.lua, state.site.full_text(frame.title), function); });
  sandbox.rethrow_abort();
  if (!failure) return output;
  sandbox.note_error(*failure);
  state.note(RenderProblem::Kind::LuaError, *failure);
  ++state.failed_calls;
  // Many modules fail where Wikidata gives them nothing, and that is counted apart.
  state.is_degraded |= state.shared_data_requests == requests_before;
  return std::nullopt;
}

}  // namespace

LuaRunner::LuaRunner() = default;
LuaRunner::~LuaRunner() = default;

ValuesRead LuaRunner::for_one_page(const std::function<void()>& render) try {
  try {
    render();
  } catch (const NeedsCollector&) {
    end_page();
    with_collector_ = std::make_unique<Sandbox>(Sandbox::Memory::Collected, data_);
    render();
  }
  const Sandbox* used = with_collector_ ? with_collector_.get() : usual_.get();
  ValuesRead values;
  if (used != nullptr && used->is_on_page()) {
    values = ValuesRead(used->usage.data);
    values.depends_on_cost = used->has_felt_cost || used->usage.budget.spent() > kSafeWork;
  }
  end_page();
  return values;
} catch (...) {
  usual_.reset();
  end_page();
  throw;
}

void LuaRunner::end_page() {
  with_collector_.reset();
  if (usual_ && !usual_->end_page()) usual_.reset();
  if (data_.end_page()) return;
  usual_.reset();  // Its modules point to the data.
  data_ = {};
}

Sandbox& LuaRunner::sandbox_for(Expander& expander) {
  if (!with_collector_ && !usual_) usual_ = std::make_unique<Sandbox>(Sandbox::Memory::Arena, data_);
  Sandbox& sandbox = with_collector_ ? *with_collector_ : *usual_;
  if (!sandbox.is_on_page()) sandbox.begin_page(expander);
  return sandbox;
}

std::string LuaRunner::invoke(Expander& expander, Frame& frame, std::string_view function) {
  Sandbox& sandbox = sandbox_for(expander);
  const bool is_outermost = sandbox.invocation == nullptr;
  if (is_outermost) sandbox.usage.budget.begin_call();
  try {
    const std::optional<std::string> output = run(sandbox, expander.state, frame, function);
    if (!output) return std::string(kErrorMark);
    expander.spend(output->size() / 16);
    return all_ascii(*output) ? *output : to_nfc(is_valid_utf8(*output) ? *output : to_utf8(to_icu(*output)));
  } catch (const ScriptLimit& limit) {
    if (!is_outermost) throw;
    sandbox.has_felt_cost = true;
    expander.state.note_failure(RenderProblem::Kind::Limit,
                                expander.state.site.full_text(frame.title) + ": " + limit.what());
    if (with_collector_) lua_gc(sandbox.lua, LUA_GCCOLLECT, 0);
    return std::string(kErrorMark);
  }
}

bool LuaRunner::are_unchanged(Expander& expander, const DataReads& reads) try {
  if (reads.depends_on_cost) return false;
  Sandbox& sandbox = sandbox_for(expander);
  sandbox.usage.budget.begin_call();
  std::uint64_t digest = 0;
  for (const DataReads::Module& module : reads.modules) {
    const LoadedData* data = load_data(sandbox, module.name);
    sandbox.rethrow_abort();
    if (data->depends_on_page()) return false;
    use_data(sandbox.usage, *data);
    digest += digest_of(*data, module.keys);
  }
  // A page must also know of a module that its data has begun to need.
  return digest == reads.digest && sandbox.usage.budget.spent() <= kSafeWork &&
         std::ranges::includes(reads.sources, ValuesRead(sandbox.usage.data).summary().sources);
} catch (const ScriptLimit&) {
  return false;
} catch (const LimitExceeded&) {
  return false;
}

}  // namespace wikicrawl::wikitext
