#include "base/tables.h"
#include "engines/mediawiki/layout.h"
#include "text/unicode.h"
#include "wikitext/lua/read_only.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

/// Runs a module. The upvalues are a module's compiled chunk, which is shared, and the environment that it is
/// to run in.
int run_chunk(lua_State* lua) {
  constexpr int kChunk = lua_upvalueindex(1);
  lua_getfenv(lua, kChunk);
  lua_insert(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_setfenv(lua, kChunk);
  lua_pushvalue(lua, kChunk);
  lua_insert(lua, 2);
  const int status = lua_pcall(lua, lua_gettop(lua) - 2, 1, 0);
  lua_pushvalue(lua, 1);
  lua_setfenv(lua, kChunk);
  return status == 0 ? 1 : lua_error(lua);
}

/// Pushes the chunk, which is compiled only once.
void push_chunk(lua_State* lua, const std::string& name, std::string_view source) {
  lua_getfield(lua, LUA_REGISTRYINDEX, name.c_str());
  if (lua_isnil(lua, -1)) {
    if (source.starts_with(LUA_SIGNATURE[0])) luaL_error(lua, "%s is not Lua source", name.c_str() + 1);
    const int status =
        luaL_loadbuffer(lua, source.empty() ? "" : source.begin(), source.size(), name.c_str());
    if (Sandbox::of(lua).is_aborted()) lua_error(lua);
    if (status == 0) {
      lua_newtable(lua);
      lua_setfenv(lua, -2);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, name.c_str());
    lua_remove(lua, -2);
  }
  if (!lua_isfunction(lua, -1)) lua_error(lua);
}

/// Parses a module's name. A name such as Dev:Arguments is that of a module on another wiki.
std::optional<Title> module_title(const SiteConfig& site, std::string_view name) {
  std::optional<Title> title = site.parse_title(name);
  if (title && title->namespace_id == kModuleNamespace) return title;
  for (const TableRow& library : vocabulary_rows("library")) {
    if (title && contains(name, ":") && equals_ignoring_case(before(name, ":"), library[0]))
      return Title{kModuleNamespace, capitalised(mediawiki::normalise_title(after(name, ":"))), "",
                   std::string(library[0])};
  }
  return std::nullopt;
}

/// Implements host.module(name, environment), which gives a function that runs the module, or nil.
int find_module(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const auto title = module_title(sandbox.site(), counted_argument(lua, 1));
  if (!title) return 0;
  const PageCache::Page* page = sandbox.read(*title);
  if (page != nullptr && !page->source.redirect.empty() && !title->is_in_library())
    page = sandbox.expander->pages.read_through_redirects(*title, sandbox.expander->state);
  if (page == nullptr) {
    sandbox.note_missing(*title);
    return 0;
  }
  push_chunk(lua, "=" + sandbox.site().full_text(page->title), page->source.text);
  lua_pushvalue(lua, 2);
  lua_pushcclosure(lua, native<run_chunk>, 2);
  return 1;
}

/// Runs read_data(kind, name), which is on the stack, as if no page had called it, so that any page can use
/// the result.
LoadedData run_data_module(Sandbox& sandbox) {
  lua_State* lua = sandbox.lua;
  PageState& state = sandbox.expander->state;
  const WorkBudget outer_budget = std::exchange(sandbox.budget, WorkBudget(kScriptWorkLimits));
  const RenderInputs outer_inputs = std::exchange(state.inputs, RenderInputs::Nothing);
  const bool outer_depends = std::exchange(sandbox.depends_on_page, false);
  StringSet outer_data = std::exchange(sandbox.data_in_use, {});
  const auto reads_before = std::ssize(state.reads);
  sandbox.budget.begin_call();
  sandbox.restart_count();
  Frame frame{state.title};
  const int status = sandbox.run(2, frame);

  LoadedData loaded{
      .work = sandbox.budget.spent(),
      .inputs = state.inputs,
      .reads = without_repeats(std::vector(state.reads.begin() + reads_before, state.reads.end())),
      .depends_on_page = sandbox.depends_on_page || status != 0};
  sandbox.budget = outer_budget;
  state.depends_on(outer_inputs);
  sandbox.depends_on_page = outer_depends;
  sandbox.data_in_use = std::move(outer_data);
  if (sandbox.is_aborted()) {
    static_cast<void>(sandbox.budget.spend(loaded.work));
    lua_error(lua);
  }
  if (const char* why = status == 0                  ? why_not_data(lua)
                        : lua_isstring(lua, -1) != 0 ? nullptr
                                                     : "error in a data module") {
    lua_pop(lua, 1);
    lua_pushstring(lua, why);
  }
  return loaded;
}

/// Implements host.load_data(kind, name), which gives a read-only table. Kept or not, it costs a page the
/// same work.
int load_data(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const std::string key = std::string(text_argument(lua, 1)).append(counted_argument(lua, 2));
  auto found = sandbox.data.find(key);
  if (found == sandbox.data.end()) {
    lua_settop(lua, 2);
    lua_getglobal(lua, "read_data");
    lua_insert(lua, 1);
    LoadedData loaded = run_data_module(sandbox);
    loaded.value = luaL_ref(lua, LUA_REGISTRYINDEX);
    found = sandbox.data.try_emplace(key, loaded).first;
    if (found->second.value != loaded.value)
      luaL_unref(lua, LUA_REGISTRYINDEX, loaded.value);  // It loaded itself.
  }
  const LoadedData& data = found->second;
  sandbox.depends_on_page |= data.depends_on_page;
  sandbox.expander->state.depends_on(data.inputs);
  if (sandbox.data_in_use.insert(key).second) {
    std::ranges::copy(data.reads, std::back_inserter(sandbox.expander->state.reads));
    sandbox.restart_count();
    sandbox.spend(data.work);
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, data.value);
  if (!lua_istable(lua, -1)) return lua_error(lua);
  wrap_read_only(lua);
  return 1;
}

}  // namespace

void open_modules(lua_State* lua) {
  add_functions(lua, "host", {{"module", native<find_module>}, {"load_data", native<load_data>}});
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

}  // namespace wikicrawl::wikitext
