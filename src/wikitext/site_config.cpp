#include "wikitext/site_config.h"

#include <algorithm>

#include "base/tables.h"
#include "engines/mediawiki/layout.h"
#include "engines/mediawiki/titles.h"
#include "html/entities.h"
#include "text/unicode.h"
#include "url/percent.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

constexpr int kProjectNamespace = 4;

/// Each namespace's first name in the language.
std::map<int, std::string> standard_names(std::string_view language) {
  static const std::vector<TableRow> rows = read_table("namespaces.tsv");
  std::map<int, std::string> names;
  const auto row = std::ranges::find(rows, language, [](const TableRow& cells) { return cells[0]; });
  for (std::size_t i = 2; row != rows.end() && i < row->size(); ++i)
    names.emplace(parse_integer(before((*row)[i], "=")).value_or(0), after((*row)[i], "="));
  return names;
}

bool is_legal(std::string_view text) {
  static constexpr ByteSet kIllegal("<>[]|{}\n\t\r\x7F");
  const bool is_relative = text == "." || text == ".." || text.starts_with("./") || text.starts_with("../") ||
                           contains(text, "/../");
  return kIllegal.span(text, false) == text.size() && !is_relative && !text.starts_with(':') &&
         !contains(text, "~~~");
}

}  // namespace

SiteConfig::SiteConfig(Wiki own_wiki) : wiki(std::move(own_wiki)), language(Language::of(wiki.language)) {
  for (const auto& [id, name] : standard_names("en")) namespaces_[id] = {name, name};
  namespaces_[0] = {};
  namespaces_[kProjectNamespace] = {wiki.site_name.empty() ? "Project" : wiki.site_name, "Project"};
  namespaces_[kProjectNamespace + 1].canonical_name = "Project talk";
  namespaces_[kModuleNamespace] = {"Module", "Module"};
  namespaces_[kModuleNamespace + 1] = {"Module talk", "Module talk"};
  Strings chain(language.fallbacks().rbegin(), language.fallbacks().rend());
  chain.push_back(language.code());
  for (const std::string& code : chain) {
    for (const auto& [id, name] : standard_names(code)) namespaces_[id].name = name;
  }
  for (const auto& [name, id] : wiki.own_namespaces) {
    Namespace& space = namespaces_[id];
    space.name = name;
    if (space.canonical_name.empty()) space.canonical_name = name;
  }
  std::string& project_talk = namespaces_[kProjectNamespace + 1].name;
  project_talk = replace_all(project_talk, "$1", namespaces_[kProjectNamespace].name);
  // A dump's header leaves out the names that follow from their subject's.
  for (auto space = namespaces_.lower_bound(0); space != namespaces_.end(); ++space) {
    if (space->first % 2 == 0)
      namespaces_.try_emplace(space->first + 1,
                              Namespace{space->second.name + " talk", space->second.name + " talk"});
  }
}

std::optional<int> SiteConfig::namespace_named(std::string_view name) const {
  for (const auto& [id, space] : namespaces_) {
    if (equals_ignoring_case(name, space.name) || equals_ignoring_case(name, space.canonical_name)) return id;
  }
  const int id = mediawiki::namespace_of(wiki, std::string(name) + ":");
  return id != 0 ? std::optional(id) : std::nullopt;
}

std::string_view SiteConfig::namespace_name(int id) const {
  const auto found = namespaces_.find(id);
  return found == namespaces_.end() ? std::string_view() : found->second.name;
}

void SiteConfig::read_prefix(Title& title) const {
  static const StringSet& interwikis = vocabulary("interwiki");
  const std::string_view prefix = trim(before(title.text, ":"));
  if (prefix.empty() || !contains(title.text, ":")) return;
  const std::string lower = ascii_lower(prefix);
  const auto id = namespace_named(prefix);
  if (!id && !interwikis.contains(lower) && !is_language_prefix(lower)) return;
  title.namespace_id = id.value_or(0);
  if (!id) title.interwiki = lower;
  title.text = trim(after(title.text, ":"));
}

std::optional<Title> SiteConfig::parse_title(std::string_view typed, int default_namespace) const {
  constexpr std::size_t kLongestTitle = 255;
  constexpr std::size_t kLongestTyped = 4096;
  if (typed.size() > kLongestTyped || !is_valid_utf8(typed)) return std::nullopt;
  const std::string decoded = contains(typed, "&") ? html::decode_text(typed) : "";
  const std::string_view whole = decoded.empty() ? typed : decoded;
  if (!is_legal(replace_all(trim(before(whole, "#")), ":", "x"))) return std::nullopt;

  Title title{default_namespace, mediawiki::normalise_title(before(whole, "#")),
              replace_all(after(whole, "#"), "_", " ")};
  if (title.text.starts_with(':')) {
    title.namespace_id = 0;
    title.text = trim(std::string_view(title.text).substr(1));
  }
  read_prefix(title);
  if (!title.interwiki.empty()) return title;
  const bool is_fragment_only = title.namespace_id == 0 && contains(whole, "#");
  if ((title.text.empty() && !is_fragment_only) || title.text.size() > kLongestTitle || !is_legal(title.text))
    return std::nullopt;
  const bool is_always_capital = title.namespace_id == kSpecialNamespace || title.namespace_id == 2 ||
                                 title.namespace_id == kMessageNamespace;
  if (wiki.capitalises_titles || is_always_capital) title.text = capitalised(title.text);
  return title;
}

Title SiteConfig::title_of_page(std::string_view full_text) const {
  const auto id = contains(full_text, ":") && !full_text.starts_with(':')
                      ? namespace_named(before(full_text, ":"))
                      : std::nullopt;
  // MediaWiki removes the space after a real prefix, so "Halo: Reach" is an article.
  if (!id || after(full_text, ":").starts_with(' ')) return {0, std::string(full_text)};
  return {*id, std::string(after(full_text, ":"))};
}

std::string SiteConfig::full_text(const Title& title) const {
  const std::string_view prefix =
      title.interwiki.empty() ? namespace_name(title.namespace_id) : title.interwiki;
  return prefix.empty() ? title.text : std::string(prefix).append(":").append(title.text);
}

std::string SiteConfig::local_url(const Title& title, std::string_view query) const {
  const std::string name = encode_title(full_text(title));
  if (query.empty()) return wiki.layout.base.target() + name;
  return std::string(wiki.layout.script.empty() ? "/w/index.php" : wiki.layout.script)
      .append("?title=")
      .append(name)
      .append("&")
      .append(query);
}

std::string encode_title(std::string_view text) {
  return percent_encode_all_but(replace_all(text, " ", "_"), ";@$!*(),/:");
}

}  // namespace wikicrawl::wikitext
