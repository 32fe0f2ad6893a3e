#include "wikitext/lua/lua_runner.h"

#include "text/icu.h"
#include "text/unicode.h"
#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

struct Request {
  std::string module;
  std::string_view function;
  std::optional<std::string> output{};  ///< Nothing if the module is missing.
};

/// Runs one #invoke. Even pushing the arguments can fail, so that happens within the protected call.
int run_request(lua_State* lua) {
  Request& request = *static_cast<Request*>(lua_touserdata(lua, 1));
  Sandbox::of(lua).spend(1);
  lua_getglobal(lua, "invoke");
  push_text(lua, request.module);
  push_text(lua, request.function);
  lua_call(lua, 2, 1);
  if (lua_isnil(lua, -1)) return 0;
  constexpr std::size_t kMostBytes = 4 << 20;
  if (lua_objlen(lua, -1) > kMostBytes) throw ScriptLimit("a call gives over 4 MiB");
  request.output = text_argument(lua, -1);
  return 0;
}

/// Runs the function and returns its text. Nothing after a Lua error, which is noted.
std::optional<std::string> run(Sandbox& sandbox, Frame& frame, std::string_view function) {
  lua_State* lua = sandbox.lua;
  Request request{sandbox.site().full_text(frame.title), function};
  if (lua_checkstack(lua, LUA_MINSTACK) == 0) throw ScriptLimit("calls are nested too deeply");
  lua_pushcfunction(lua, native<run_request>);
  lua_pushlightuserdata(lua, &request);
  PageState& state = sandbox.expander->state;
  const std::uint64_t requests_before = state.shared_data_requests;
  const int status = sandbox.run(1, frame);
  const std::string message = lua_type(lua, -1) == LUA_TSTRING
                                  ? std::string(text_argument(lua, -1).substr(0, 1000))
                                  : "an error without a message";
  lua_pop(lua, 1);
  sandbox.rethrow_abort();
  if (status == 0) return std::move(request.output);
  state.note(RenderProblem::Kind::LuaError, message);
  ++state.failed_calls;
  // Many modules fail where Wikidata gives them nothing, and that is counted apart.
  state.is_degraded |= state.shared_data_requests == requests_before;
  return std::nullopt;
}

}  // namespace

LuaRunner::LuaRunner() = default;
LuaRunner::~LuaRunner() = default;

void LuaRunner::for_one_page(const std::function<void()>& render) {
  try {
    render();
  } catch (const NeedsFreshSandbox&) {
    sandbox_.reset();
    return for_one_page(render);
  } catch (...) {
    sandbox_.reset();
    throw;
  }
  if (sandbox_ && !sandbox_->end_page()) sandbox_.reset();
}

std::string LuaRunner::invoke(Expander& expander, Frame& frame, std::string_view function) {
  if (!sandbox_) sandbox_ = std::make_unique<Sandbox>();
  Sandbox& sandbox = *sandbox_;
  if (sandbox.expander == nullptr) sandbox.begin_page(expander);
  const bool is_outermost = sandbox.invocation == nullptr;
  if (is_outermost) sandbox.budget.begin_call();
  sandbox.restart_count();
  try {
    const std::optional<std::string> output = run(sandbox, frame, function);
    if (!output) return std::string(kErrorMark);
    expander.spend(output->size() / 16);
    return all_ascii(*output) ? *output : to_nfc(is_valid_utf8(*output) ? *output : to_utf8(to_icu(*output)));
  } catch (const ScriptLimit& limit) {
    if (!is_outermost) throw;
    expander.state.note_failure(RenderProblem::Kind::Limit,
                                expander.state.site.full_text(frame.title) + ": " + limit.what());
    lua_gc(sandbox.lua, LUA_GCCOLLECT, 0);
    return std::string(kErrorMark);
  }
}

}  // namespace wikicrawl::wikitext
