#include "engines/mediawiki/layout.h"
#include "wikitext/expand/functions.h"
#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

const SiteConfig& site_of(lua_State* lua) { return Sandbox::of(lua).site(); }

/// Pushes a title as its namespace, text, interwiki prefix and fragment.
int push_title(lua_State* lua, const Title& title) {
  push_number(lua, title.namespace_id);
  for (const std::string* text : {&title.text, &title.interwiki, &title.fragment}) push_text(lua, *text);
  return 4;
}

Title title_argument(lua_State* lua) {
  return {.namespace_id = luaL_checkint(lua, 1),
          .text = std::string(counted_argument(lua, 2)),
          .interwiki = std::string(counted_argument(lua, 3))};
}

int parse_title(lua_State* lua) {
  const auto title = site_of(lua).parse_title(counted_argument(lua, 1), luaL_checkint(lua, 2));
  return title ? push_title(lua, *title) : 0;
}

int current_text(lua_State* lua) { return push_text(lua, Sandbox::of(lua).page().state.title.text); }

int current_namespace(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  if (sandbox.invocation->recorder == nullptr)
    return push_number(lua, sandbox.page().state.title.namespace_id);
  sandbox.invocation->recorder->note_main_namespace();
  return push_number(lua, 0);
}

int exists(lua_State* lua) {
  constexpr std::uint64_t kWorkOfALookup = 5000;
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.spend(kWorkOfALookup);
  return push_boolean(lua, sandbox.pages().exists(title_argument(lua), *sandbox.usage.state));
}

/// Reads the page that the arguments name; null if there is none.
const PageCache::Page* page_argument(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.spend(kWorkOfReadingAPage);
  return sandbox.pages().read(title_argument(lua), *sandbox.usage.state);
}

int content(lua_State* lua) {
  const PageCache::Page* page = page_argument(lua);
  return page != nullptr ? push_text(lua, page->source.text) : 0;
}

int redirect_of(lua_State* lua) {
  const PageCache::Page* page = page_argument(lua);
  return page != nullptr && !page->source.redirect.empty() ? push_text(lua, page->source.redirect) : 0;
}

int content_model(lua_State* lua) { return push_text(lua, content_model_of(title_argument(lua))); }

/// Gives a page's id. The store has none, so this one is only the same for the same title.
int page_id(lua_State* lua) {
  const Title title = title_argument(lua);
  Sandbox::of(lua).page().state.note(RenderProblem::Kind::Unanswered, "a page's id");
  return push_number(lua, static_cast<double>(1 + (hash64(title.key()) % INT32_MAX)));
}

int local_url(lua_State* lua) {
  return push_text(lua, site_of(lua).local_url(title_argument(lua), counted_argument(lua, 4)));
}

/// Gives a namespace's name, its canonical name, and whether it has subpages, capitalises titles and has
/// content.
int namespace_facts(lua_State* lua) {
  const NamespaceSettings* space = site_of(lua).find_namespace(luaL_checkint(lua, 1));
  if (space == nullptr) return 0;
  push_text(lua, space->name);
  push_text(lua, space->canonical_name);
  for (const auto rule : {space->has_subpages, space->capitalises_titles, space->is_content})
    push_boolean(lua, rule.value_or(false));
  return 5;
}

int namespace_id(lua_State* lua) {
  const auto id = site_of(lua).namespace_named(mediawiki::normalise_title(counted_argument(lua, 1)));
  return id ? push_number(lua, *id) : 0;
}

template <typename Range, typename Push>
int push_list(lua_State* lua, const Range& items, const Push& push) {
  lua_createtable(lua, static_cast<int>(items.size()), 0);
  Sandbox::of(lua).spend(10 * items.size());
  int count = 0;
  for (const auto& item : items) {
    push(lua, item);
    lua_rawseti(lua, -2, ++count);
  }
  return 1;
}

int namespace_ids(lua_State* lua) {
  return push_list(lua, site_of(lua).settings.namespaces,
                   [](lua_State* state, const NamespaceSettings& space) { push_number(state, space.id); });
}

int namespace_aliases(lua_State* lua) {
  const NamespaceSettings* space = site_of(lua).find_namespace(luaL_checkint(lua, 1));
  return push_list(lua, space != nullptr ? space->aliases : Strings{}, push_text);
}

/// Gives a list of the tables of mw.site.interwikiMap.
int interwikis(lua_State* lua) {
  return push_list(lua, site_of(lua).interwikis(), [](lua_State* state, const Interwiki& interwiki) {
    lua_createtable(state, 0, 7);
    const auto set = [&](const char* name, int /*pushed*/) { lua_setfield(state, -2, name); };
    set("prefix", push_text(state, interwiki.prefix));
    set("url", push_text(state, interwiki.url));
    set("isProtocolRelative", push_boolean(state, interwiki.url.starts_with("//")));
    set("isLocal", push_boolean(state, interwiki.is_local));
    set("isCurrentWiki", push_boolean(state, interwiki.is_own));
    set("isTranscludable", push_boolean(state, false));
    set("isExtraLanguageLink", push_boolean(state, false));
  });
}

int is_local_interwiki(lua_State* lua) {
  const Interwiki* interwiki = site_of(lua).find_interwiki(text_argument(lua, 1));
  return push_boolean(lua, interwiki != nullptr && interwiki->is_local);
}

/// Gives the wiki's name, server, language and database.
int site(lua_State* lua) {
  const SiteConfig& config = site_of(lua);
  for (const std::string& text :
       {config.wiki.site_name, config.wiki.origin(), config.language.code(), config.settings.database})
    push_text(lua, text);
  return 4;
}

/// Gives an interface message. Its arguments are the key, a language or nil, and whether to ignore the wiki's
/// own.
int message(lua_State* lua) {
  return push_text_or_nil(lua, find_message(Sandbox::of(lua).page(), counted_argument(lua, 1),
                                            lua_isnoneornil(lua, 2) ? site_of(lua).language
                                                                    : Language::of(counted_argument(lua, 2)),
                                            lua_toboolean(lua, 3) == 0));
}

int ask_shared_data(lua_State* lua) {
  Sandbox::of(lua).page().state.note_shared_data(counted_argument(lua, 1));
  return 0;
}

int unanswered(lua_State* lua) {
  Sandbox::of(lua).page().state.note(RenderProblem::Kind::Unanswered, counted_argument(lua, 1));
  return 0;
}

// These take a language's code first.

const Language& language_argument(lua_State* lua) { return Language::of(counted_argument(lua, 1)); }

int is_language(lua_State* lua) { return push_boolean(lua, Language::is_known(text_argument(lua, 1))); }
int bcp47(lua_State* lua) { return push_text(lua, bcp47_code(counted_argument(lua, 1))); }
int language_codes(lua_State* lua) { return push_list(lua, Language::all_codes(), push_text); }
int fallbacks(lua_State* lua) {
  const Language& language = language_argument(lua);
  return push_list(lua, lua_toboolean(lua, 2) != 0 ? language.own_fallbacks() : language.fallbacks(),
                   push_text);
}
int grammar(lua_State* lua) {
  return push_text(lua, inflect(Sandbox::of(lua).page().state, language_argument(lua),
                                counted_argument(lua, 2), counted_argument(lua, 3)));
}
int language_fact(lua_State* lua) {
  return push_text(lua, language_argument(lua).fact(text_argument(lua, 2)));
}
int upper_case_first(lua_State* lua) {
  return push_text(lua, language_argument(lua).upper_case_first(counted_argument(lua, 2)));
}
int lower_case_first(lua_State* lua) {
  return push_text(lua, language_argument(lua).lower_case_first(counted_argument(lua, 2)));
}
int parse_formatted(lua_State* lua) {
  return push_text(lua, language_argument(lua).parse_formatted_number(counted_argument(lua, 2)));
}
int format_number(lua_State* lua) {
  return push_text(
      lua, language_argument(lua).format_number(counted_argument(lua, 2), lua_toboolean(lua, 3) != 0));
}

constexpr std::uint64_t kWorkInIcu = 2000;

int language_name(lua_State* lua) {
  Sandbox::of(lua).spend(kWorkInIcu);
  return push_text(lua, name_of_language(counted_argument(lua, 1), counted_argument(lua, 2)));
}

int plural_form(lua_State* lua) {
  Sandbox::of(lua).spend(kWorkInIcu);
  return push_number(lua, static_cast<double>(language_argument(lua).plural_form(
                                                  luaL_checknumber(lua, 2), static_cast<std::size_t>(std::max(
                                                                                luaL_checkint(lua, 3), 1))) +
                                              1));
}

int format_time(lua_State* lua) {
  Sandbox::of(lua).spend(100 * text_argument(lua, 2).size());
  return push_text_or_nil(lua, render_date(Sandbox::of(lua).page(), text_argument(lua, 2),
                                           counted_argument(lua, 3), language_argument(lua)));
}

}  // namespace

void open_wiki_host(lua_State* lua) {
  add_functions(lua, "host",
                {{"parse_title", native<parse_title>},
                 {"current_text", native<current_text>},
                 {"current_namespace", native<current_namespace>},
                 {"exists", native<exists>},
                 {"content", native<content>},
                 {"redirect_of", native<redirect_of>},
                 {"local_url", native<local_url>},
                 {"content_model", native<content_model>},
                 {"page_id", native<page_id>},
                 {"bcp47", native<bcp47>},
                 {"grammar", native<grammar>},
                 {"namespace", native<namespace_facts>},
                 {"namespace_aliases", native<namespace_aliases>},
                 {"interwikis", native<interwikis>},
                 {"is_local_interwiki", native<is_local_interwiki>},
                 {"namespace_id", native<namespace_id>},
                 {"namespace_ids", native<namespace_ids>},
                 {"site", native<site>},
                 {"message", native<message>},
                 {"unanswered", native<unanswered>},
                 {"ask_shared_data", native<ask_shared_data>},
                 {"is_language", native<is_language>},
                 {"language_codes", native<language_codes>},
                 {"fallbacks", native<fallbacks>},
                 {"language_fact", native<language_fact>},
                 {"upper_case_first", native<upper_case_first>},
                 {"lower_case_first", native<lower_case_first>},
                 {"parse_formatted", native<parse_formatted>},
                 {"format_number", native<format_number>},
                 {"language_name", native<language_name>},
                 {"plural_form", native<plural_form>},
                 {"format_time", native<format_time>}});
}

}  // namespace wikicrawl::wikitext
