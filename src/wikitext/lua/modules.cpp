#include "base/tables.h"
#include "engines/mediawiki/layout.h"
#include "text/unicode.h"
#include "wikitext/lua/sandbox.h"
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

/// Implements host.module(name), which gives a function that runs the module, or nil.
int find_module(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const auto title = module_title(sandbox.site(), counted_argument(lua, 1));
  if (!title) return 0;
  sandbox.spend(kWorkOfReadingAPage);
  const PageCache::Page* page = sandbox.pages().read_module(*title, *sandbox.usage.state);
  if (page != nullptr && !page->source.redirect.empty() && !title->is_in_library())
    page = sandbox.pages().read_through_redirects(*title, *sandbox.usage.state);
  if (page == nullptr) {
    sandbox.note_missing(*title);
    return 0;
  }
  sandbox.chunks.push(lua, sandbox.site().full_text(page->title), page->source.text);
  layout::push(lua, sandbox.invocation->environment);
  lua_getfield(lua, -1, "globals");
  lua_remove(lua, -2);
  lua_pushcclosure(lua, native<run_chunk>, 2);
  return 1;
}

/// Implements host.once; see ModuleKeeper::load_once().
int once(lua_State* lua) {
  lua_settop(lua, 3);
  lua_pushcclosure(lua, native<ModuleKeeper::load_once>, 3);
  return 1;
}

}  // namespace

void open_modules(lua_State* lua) {
  add_functions(lua, "host", {{"module", native<find_module>}, {"once", native<once>}});
}

}  // namespace wikicrawl::wikitext
