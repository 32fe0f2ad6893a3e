#include "engines/mediawiki/site_info.h"

#include "base/error.h"
#include "engines/mediawiki/api_json.h"
#include "engines/mediawiki/layout.h"
#include "engines/mediawiki/wiktionary.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl::mediawiki {
namespace {

std::string name_in(const json& item, const char* key) {
  return replace_all(printable(text_of(member(item, item.contains("*") ? "*" : key))), "_", " ");
}

int id_of(const json& space) { return static_cast<int>(number_of(member(space, "id"))); }

void read_namespaces(const json& query, WikiSettings& settings) {
  for (const json& item : member(query, "namespaces")) {
    NamespaceSettings& space = settings.namespace_with(id_of(item));
    space.name = name_in(item, "name");
    space.canonical_name = printable(text_of(member(item, "canonical")));
    if (item.contains("case")) space.capitalises_titles = member(item, "case") == "first-letter";
    space.has_subpages = flag_of(member(item, "subpages"));
    space.is_content = flag_of(member(item, "content"));
  }
  for (const json& item : member(query, "namespacealiases"))
    add_once(settings.namespace_with(id_of(item)).aliases, name_in(item, "alias"));
}

Interwiki read_interwiki(const json& item) {
  return {fold_case(printable(text_of(member(item, "prefix")))), printable(text_of(member(item, "url"))),
          flag_of(member(item, "local")), item.contains("language") || flag_of(member(item, "extralanglink")),
          flag_of(member(item, "localinterwiki"))};
}

MagicWord read_magic_word(const json& item) {
  MagicWord word{text_of(member(item, "name")), {}, flag_of(member(item, "case-sensitive"))};
  for (const json& spelling : member(item, "aliases")) add_once(word.spellings, text_of(spelling));
  return word;
}

}  // namespace

WikiSettings read_settings(const json& query) {
  WikiSettings settings{WikiSettings::Source::Api,
                        printable(text_of(member(member(query, "general"), "wikiid")))};
  read_namespaces(query, settings);
  for (const json& item : member(query, "interwikimap")) settings.interwikis.push_back(read_interwiki(item));
  for (const json& item : member(query, "magicwords")) settings.magic_words.push_back(read_magic_word(item));
  for (const json& tag : member(query, "extensiontags"))
    add_once(settings.extension_tags, ascii_lower(before(after(text_of(tag), "<"), ">")));
  // Their order can change from one response to the next.
  std::ranges::stable_sort(settings.interwikis, {}, &Interwiki::prefix);
  std::ranges::stable_sort(settings.magic_words, {}, &MagicWord::id);
  std::ranges::sort(settings.extension_tags);
  return settings;
}

Url wiki_info_url(const Url& api) {
  return require_url(query_url({.layout = {api}, .api_path = api.path}, "meta=siteinfo&siprop=general"));
}

ListingReply read_wiki_info(const Url& api, std::string_view body) {
  std::optional<ListingReply> failure;
  const json response = parse_response(body, failure);
  if (failure) return *failure;
  const json& general = member(member(response, "query"), "general");
  const std::optional<WikiLayout> layout = read_layout(general, api);
  if (!layout) return {ListingReply::Status::Error, "an API response without the wiki's addresses"};
  Wiki wiki{*layout, normalise_language_tag(text_of(member(general, "lang"))),
            printable(text_of(member(general, "sitename")))};
  wiki.is_wiktionary = is_wiktionary(api.host, wiki.site_name, text_of(member(general, "wikiid")));
  wiki.api_path = api.path;
  wiki.capitalises_titles = member(general, "case") == "first-letter";
  return {.wiki = std::move(wiki)};
}

std::optional<WikiLayout> read_layout(const json& general, const Url& site) {
  const auto example = site.resolve(replace_all(text_of(member(general, "articlepath")), "$1", "Example"));
  auto layout = example ? layout_from_example(example->on_origin_of(site), "Example") : std::nullopt;
  if (layout) layout->script = text_of(member(general, "script"));
  return layout;
}

std::optional<SiteInfo> read_saved_site_info(std::string_view text) {
  std::optional<ListingReply> failure;
  const json response = parse_response(text, failure);
  if (failure) fail_input(fmt::format("it holds {}", printable(failure->reason)));
  const json& query = response.contains("query") ? member(response, "query") : response;
  if (!query.contains("general") && !query.contains("namespaces")) return std::nullopt;
  for (const char* list : {"namespaces", "namespacealiases"}) {
    for (const json& item : member(query, list)) {
      if (!member(item, "id").is_number_integer())
        fail_input(fmt::format("an item of its {} has no integer as its id", list));
    }
  }
  SiteInfo info{text_of(member(member(query, "general"), "base")), read_settings(query)};
  info.settings.source = WikiSettings::Source::SiteInfoFile;
  return info;
}

}  // namespace wikicrawl::mediawiki
