#include "wikitext/default_settings.h"

#include <ranges>

#include "base/tables.h"
#include "engines/mediawiki/wikimedia.h"
#include "wikitext/language.h"
#include "wikitext/site_config.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

/// Sets each namespace's first name in the language.
void take_standard_names(std::string_view language, std::string NamespaceSettings::* name,
                         WikiSettings& settings) {
  static const std::vector<TableRow> rows = read_table("namespaces.tsv");
  const auto row = std::ranges::find(rows, language, [](const TableRow& cells) { return cells[0]; });
  for (std::size_t i = row != rows.end() ? row->size() : 0; i > 2; --i) {
    const std::string_view cell = (*row)[i - 1];
    settings.namespace_with(static_cast<int>(parse_integer(before(cell, "=")).value_or(0))).*name =
        after(cell, "=");
  }
}

WikiSettings standard_namespaces(const Wiki& wiki) {
  WikiSettings settings;
  settings.namespace_with(0).is_content = true;
  take_standard_names("en", &NamespaceSettings::canonical_name, settings);
  const Language& language = Language::of(wiki.language);
  for (const std::string& code : Strings(language.fallbacks().rbegin(), language.fallbacks().rend()))
    take_standard_names(code, &NamespaceSettings::name, settings);
  take_standard_names(language.code(), &NamespaceSettings::name, settings);
  settings.overlay({.namespaces = {{kProjectNamespace, wiki.site_name, "Project"},
                                   {kProjectNamespace + 1, "", "Project talk"},
                                   {kModuleNamespace, "", "Module"},
                                   {kModuleNamespace + 1, "", "Module talk"}}});
  return settings;
}

/// Adds the names of namespaces that the wiki's record has. Such names do not say which are aliases. A
/// namespace's own came first, but was left out if it is standard.
void add_names_from_titles(const Wiki& wiki, WikiSettings& settings) {
  for (const auto& own : std::views::reverse(wiki.own_namespaces)) {
    NamespaceSettings& space = settings.namespace_with(own.id);
    add_once(space.aliases, own.name);
    if (own.id == kProjectNamespace || own.id == kProjectNamespace + 1 || own.id > kCategoryNamespace + 1)
      space.name = own.name;
  }
}

void fill_gaps(const Wiki& wiki, WikiSettings& settings) {
  // Wikimedia's table can be ahead of a dump, or behind it.
  std::erase_if(settings.namespaces, [](const NamespaceSettings& space) {
    return space.id != 0 && space.name.empty() && space.canonical_name.empty();
  });
  for (NamespaceSettings& space : settings.namespaces) {
    if (space.name.empty()) space.name = space.canonical_name;
    if (space.canonical_name.empty()) space.canonical_name = space.name;
  }
  for (const NamespaceSettings& space : std::vector(settings.namespaces)) {
    if (space.id <= 0 || space.id % 2 == 1 || space.id == INT32_MAX) continue;
    NamespaceSettings& talk = settings.namespace_with(space.id + 1);
    if (talk.name.empty()) talk.canonical_name = talk.name = space.name + " talk";
    talk.name = replace_all(talk.name, "$1", space.name);
  }
  for (NamespaceSettings& space : settings.namespaces) {
    const int id = space.id;
    const bool is_always_capital = id == kSpecialNamespace || id / 2 == 1 || id / 2 == kMessageNamespace / 2;
    space.capitalises_titles =
        is_always_capital || space.capitalises_titles.value_or(wiki.capitalises_titles);
    space.has_subpages =
        space.has_subpages.value_or(id > 0 && id != kFileNamespace && id != kCategoryNamespace);
    space.is_content = space.is_content.value_or(false);
    std::erase(space.aliases, space.name);
  }
}

}  // namespace

WikiSettings with_defaults(const Wiki& wiki, const WikiSettings& known) {
  WikiSettings settings = standard_namespaces(wiki);
  const bool has_site_info = known.source > WikiSettings::Source::DumpHeader && !known.namespaces.empty();
  if (!has_site_info) add_names_from_titles(wiki, settings);
  if (auto of_wikimedia = mediawiki::wikimedia_settings(wiki, known.database)) {
    if (has_site_info) of_wikimedia->namespaces.clear();
    // A dump's header lists all namespaces of its time.
    for (NamespaceSettings& space : of_wikimedia->namespaces) {
      if (known.source == WikiSettings::Source::DumpHeader) space.name.clear();
    }
    settings.overlay(*of_wikimedia);
  }
  settings.overlay(known);
  fill_gaps(wiki, settings);
  return settings;
}

const std::vector<Interwiki>& usual_interwikis() {
  static const std::vector<Interwiki> usual = [] {
    std::vector<Interwiki> list = mediawiki::wikimedia_settings({}, "*wikipedia").value().interwikis;
    std::erase_if(
        list, [](const Interwiki& interwiki) { return !vocabulary("interwiki").contains(interwiki.prefix); });
    for (const std::string_view code : Language::all_codes())
      list.push_back({std::string(code),
                      std::string("https://").append(code).append(".wikipedia.org/wiki/$1"), true, true});
    return list;
  }();
  return usual;
}

}  // namespace wikicrawl::wikitext
