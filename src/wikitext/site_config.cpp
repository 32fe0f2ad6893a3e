#include "wikitext/site_config.h"

#include <algorithm>

#include "engines/mediawiki/layout.h"
#include "engines/mediawiki/titles.h"
#include "html/entities.h"
#include "text/unicode.h"
#include "url/percent.h"
#include "wikitext/default_settings.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

/// Returns whether the text has a %XX. Such a title could not be told from an escaped one.
bool has_percent_escape(std::string_view text) {
  for (text = after(text, "%"); text.size() >= 2; text = after(text, "%")) {
    if (hex_value(text[0]) >= 0 && hex_value(text[1]) >= 0) return true;
  }
  return false;
}

bool is_legal(std::string_view text) {
  static constexpr ByteSet kIllegal("<>[]|{}\n\t\r\x7F");
  const bool is_relative = text == "." || text == ".." || text.starts_with("./") || text.starts_with("../") ||
                           contains(text, "/../") || contains(text, "/./") || text.ends_with("/.") ||
                           text.ends_with("/..");
  return kIllegal.span(text, false) == text.size() && !is_relative && !text.starts_with(':') &&
         !contains(text, "~~~") && !has_percent_escape(text);
}

}  // namespace

SiteConfig::SiteConfig(Wiki own_wiki, const WikiSettings& known)
    : wiki(std::move(own_wiki)),
      language(Language::of(wiki.language)),
      settings(with_defaults(wiki, known)),
      standard_wiki_{.language = wiki.language, .site_name = wiki.site_name} {
  for (const NamespaceSettings& space : settings.namespaces) {
    for (const std::string& alias : space.aliases) namespace_ids_[fold_case(alias)] = space.id;
  }
  for (const NamespaceSettings& space : settings.namespaces) {
    for (const std::string& name : {space.canonical_name, space.name})
      namespace_ids_[fold_case(name)] = space.id;
  }
  for (const Interwiki& interwiki : interwikis()) interwikis_[interwiki.prefix] = &interwiki;
  for (const MagicWord& word : settings.magic_words) add_magic_word(word);
}

/// Adds the spellings of a magic word. The API leaves out the # before a function's name, and gives the colon
/// behind it.
void SiteConfig::add_magic_word(const MagicWord& word) {
  const auto is_known = [&](const std::string& spelling) {
    return language.magic_words().find(spelling) == word.id;
  };
  const auto bare = [](std::string_view spelling) {
    return std::string(before(before(spelling, ":"), "："));
  };
  const bool is_plain =
      word.id.starts_with("img_") || std::ranges::any_of(word.spellings, [&](const std::string& spelling) {
        return spelling.starts_with("__") || is_known(bare(spelling));
      });
  for (const std::string& spelling : word.spellings)
    own_words_.add(word.id, (is_plain || spelling.starts_with('#') ? "" : "#") + bare(spelling),
                   word.is_case_sensitive);
}

const NamespaceSettings* SiteConfig::find_namespace(int id) const {
  const auto found = std::ranges::lower_bound(settings.namespaces, id, {}, &NamespaceSettings::id);
  return found != settings.namespaces.end() && found->id == id ? &*found : nullptr;
}

std::optional<int> SiteConfig::namespace_named(std::string_view name) const {
  const auto found = namespace_ids_.find(all_ascii(name) ? ascii_lower(name) : fold_case(name));
  if (found != namespace_ids_.end()) return found->second;
  const int id = mediawiki::namespace_of(standard_wiki_, std::string(name) + ":");
  return id != 0 ? std::optional(id) : std::nullopt;
}

std::string_view SiteConfig::namespace_name(int id) const {
  const NamespaceSettings* space = find_namespace(id);
  return space != nullptr ? space->name : std::string_view();
}

bool SiteConfig::has_subpages(int id) const {
  const NamespaceSettings* space = find_namespace(id);
  return space != nullptr && space->has_subpages.value_or(false);
}

const std::vector<Interwiki>& SiteConfig::interwikis() const {
  return settings.interwikis.empty() ? usual_interwikis() : settings.interwikis;
}

const Interwiki* SiteConfig::find_interwiki(std::string_view prefix) const {
  const auto found = interwikis_.find(prefix);
  return found == interwikis_.end() ? nullptr : found->second;
}

std::string_view SiteConfig::magic_word(std::string_view spelling) const {
  const std::string_view id = language.magic_words().find(spelling);
  if (id.empty()) return own_words_.find(spelling);
  // On a wiki that lacks the word, it is a template's name.
  const bool is_lacking =
      !settings.magic_words.empty() && !spelling.starts_with('#') &&
      !std::ranges::binary_search(settings.magic_words, id, {},
                                  [](const MagicWord& word) { return std::string_view(word.id); });
  return is_lacking ? std::string_view() : id;
}

std::string_view SiteConfig::image_option(std::string_view option) const {
  const std::string_view id = language.magic_words().find_image_option(option);
  return id.empty() ? own_words_.find_image_option(option) : id;
}

bool SiteConfig::is_extension_tag(std::string_view name) const {
  if (settings.extension_tags.empty()) return is_usual_extension_tag(name);
  // The Translate extension takes its tags out before the parser sees them.
  return std::ranges::binary_search(settings.extension_tags, name) || name == "translate" || name == "tvar";
}

void SiteConfig::read_prefix(Title& title) const {
  while (contains(title.text, ":") && !trim(before(title.text, ":")).empty()) {
    const std::string_view prefix = trim(before(title.text, ":"));
    const auto id = namespace_named(prefix);
    const Interwiki* interwiki = id ? nullptr : find_interwiki(Language::lower_case(prefix));
    if (!id && interwiki == nullptr) return;
    title.namespace_id = id.value_or(0);
    title.text = trim(after(title.text, ":"));
    if (id) return;
    if (!interwiki->is_own || title.text.empty()) {
      title.interwiki = interwiki->prefix;
      return;
    }
  }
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
  const NamespaceSettings* space = find_namespace(title.namespace_id);
  if (space != nullptr && space->capitalises_titles.value_or(false)) title.text = capitalised(title.text);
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
  if (const Interwiki* other = find_interwiki(title.interwiki);
      other != nullptr && !title.interwiki.empty()) {
    const std::string url = replace_all(other->url, "$1", encode_title(title.text));
    return query.empty() ? url : url + (contains(url, "?") ? "&" : "?") + std::string(query);
  }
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
