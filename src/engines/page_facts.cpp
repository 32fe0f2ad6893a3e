#include "engines/page_facts.h"

#include "engines/mediawiki/script_config.h"
#include "text/languages.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// The parts of a page that hold facts, found in one pass.
struct Sources {
  std::string script;
  std::string base_href;
  std::string canonical_href;
  std::string licence_href;
  std::string api_href;
  std::string search_title;
  std::string interface_language;
  std::string_view about;
  StringMap<std::string> meta;
  const Node* title = nullptr;
  const Node* body = nullptr;
  const Node* heading = nullptr;
  bool has_wiki_content = false;

  [[nodiscard]] std::string meta_value(std::string_view name) const {
    const auto found = meta.find(name);
    return found == meta.end() ? "" : found->second;
  }
};

void set_once(std::string& target, std::string value) {
  if (target.empty()) target = std::move(value);
}

void read_link(const Node& link, Sources& sources) {
  const auto is = [&](std::string_view relation) { return link.attribute_has("rel", relation); };
  if (is("canonical") || is("dc:isVersionOf")) set_once(sources.canonical_href, link.attribute("href"));
  if (is("license") || is("copyright")) set_once(sources.licence_href, link.attribute("href"));
  if (is("EditURI")) set_once(sources.api_href, link.attribute("href"));
  if (is("search")) set_once(sources.search_title, link.attribute("title"));
}

void read_meta(const Node& meta, std::string_view agent, Sources& sources, PageDirectives& directives) {
  std::string name = meta.attribute("name");
  set_once(name, meta.attribute("property"));
  set_once(name, meta.attribute("http-equiv"));
  name = ascii_lower(trim(name));
  if (name == "robots" || equals_ignoring_case(name, agent)) directives.add(meta.attribute("content"), agent);
  sources.meta.try_emplace(name, meta.attribute("content"));
}

Sources find_sources(const Node& root, std::string_view agent, PageDirectives& directives) {
  Sources sources;
  for (const Node& node : root.descendants()) {
    switch (node.tag()) {
      case Tag::Text:
        if (node.parent()->is(Tag::Script) && !contains(sources.script, "wgPageName") &&
            (contains(node.raw(), "wgPageName") || contains(node.raw(), "wgNamespaceNumber"))) {
          sources.script += node.raw();
        }
        break;
      case Tag::Html:
        set_once(sources.interface_language, node.attribute("lang"));
        set_once(sources.interface_language, node.attribute("xml:lang"));
        sources.about = node.raw_attribute("about").value_or("");
        break;
      case Tag::Base:
        set_once(sources.base_href, node.attribute("href"));
        break;
      case Tag::Link:
        read_link(node, sources);
        break;
      case Tag::Meta:
        read_meta(node, agent, sources, directives);
        break;
      case Tag::Title:
        if (sources.title == nullptr) sources.title = &node;
        break;
      default:
        if (node.is(Tag::Body) && sources.body == nullptr) sources.body = &node;
        if (node.is(Tag::H1) && (node.id() == "firstHeading" || node.has_class("firstHeading")))
          sources.heading = &node;
        if (!sources.has_wiki_content) {
          sources.has_wiki_content = node.id() == "mw-content-text" || node.has_class("mw-parser-output");
        }
    }
  }
  return sources;
}

std::optional<std::int64_t> namespace_in_classes(const Node* body) {
  std::optional<std::int64_t> id;
  if (body == nullptr) return id;
  html::any_class(body->classes(), [&](std::string_view name) {
    if (name.starts_with("ns-")) id = parse_integer(name.substr(3));
    return id.has_value();
  });
  return id;
}

/// Mirrors keep the original's canonical link, so only its path is believed.
std::optional<Url> canonical_on_this_host(const Sources& sources, const Url& url) {
  const auto canonical = sources.canonical_href.empty() ? std::nullopt : url.resolve(sources.canonical_href);
  if (!canonical) return std::nullopt;
  return Url{url.scheme, url.host, url.port, canonical->path, canonical->query};
}

/// MediaWiki gives each link to a page that page's title.
std::optional<WikiLayout> layout_of_links(const Node& root, const PageFacts& facts, const Url& url) {
  for (const Node& node : root.descendants()) {
    if (!node.is(Tag::A) || !node.raw_attribute("title") || node.has_class("extiw")) continue;
    const auto target = facts.base.resolve(node.attribute("href"));
    if (!target || target->authority() != url.authority() || target->parameters().size() > 1) continue;
    const std::string title = normalise_title(node.attribute("title"));
    if (title.empty()) continue;
    if (auto layout = WikiLayout::from_example(*target, title)) return layout;
  }
  return std::nullopt;
}

std::optional<WikiLayout> find_layout(const Node& root, const Sources& sources, const PageFacts& facts,
                                      const Url& url) {
  const auto canonical = canonical_on_this_host(sources, url);
  std::optional<WikiLayout> layout;
  const auto try_example = [&](const Url& example, const std::string& title) {
    if (!layout && !title.empty()) layout = WikiLayout::from_example(example, title);
  };
  // A view with parameters may name index.php as canonical on a wiki that has short URLs.
  if (canonical && canonical->parameters().size() <= 1) try_example(*canonical, facts.page_name);
  if (!url.query) {
    try_example(url, facts.redirected_from);
    if (!contains(url.path, "/index.php/")) try_example(url, facts.page_name);
  }
  if (!layout) layout = layout_of_links(root, facts, url);
  try_example(url, facts.redirected_from);
  try_example(url, facts.page_name);
  if (!layout) layout = WikiLayout::guess(url);
  if (layout && layout->script.empty() && contains(sources.api_href, "api.php")) {
    if (const auto api = url.resolve(sources.api_href))
      layout->script = replace_all(api->path, "api.php", "index.php");
  }
  return layout;
}

void read_wiki_facts(const Node& root, const Sources& sources, const Url& url, PageFacts& facts) {
  const ScriptConfig config(sources.script);
  facts.page_name = normalise_title(config.string("wgPageName"));
  facts.redirected_from = normalise_title(config.string("wgRedirectedFrom"));
  facts.special_page = config.string("wgCanonicalSpecialPageName");
  facts.categories = config.strings("wgCategories");
  facts.is_main_page = config.flag("wgIsMainPage") || facts.page_name == "Main Page";
  facts.is_missing =
      config.number("wgArticleId").value_or(0) == 0 && root.find_class("noarticletext") != nullptr;
  for (const auto& revision : {parse_integer(after(sources.about, "/revision/")),
                               config.number("wgCurRevisionId"), config.number("wgRevisionId")}) {
    if (revision.value_or(0) > 0) facts.revision = revision;
  }
  if (const auto language = config.string("wgPageContentLanguage"); !language.empty()) {
    facts.language = normalise_language_tag(language);
  }

  auto namespace_id = config.number("wgNamespaceNumber");
  if (!namespace_id) namespace_id = namespace_in_classes(sources.body);
  if (!namespace_id) namespace_id = parse_integer(sources.meta_value("mw:pagenamespace"));
  facts.namespace_id = static_cast<int>(namespace_id.value_or(0));

  const auto layout = find_layout(root, sources, facts, url);
  if (facts.page_name.empty()) {
    const auto address =
        layout ? layout->address_of(canonical_on_this_host(sources, url).value_or(url)) : std::nullopt;
    if (address) facts.page_name = address->title;
    if (sources.heading != nullptr) set_once(facts.page_name, normalise_title(sources.heading->text()));
  }
  if (!layout) return;

  const std::string wiki_language = normalise_language_tag(sources.interface_language);
  Wiki wiki{*layout,
            wiki_language.empty() ? facts.language : wiki_language,
            std::string(sources.search_title.substr(0, sources.search_title.rfind(" ("))),
            {}};
  wiki.is_wiktionary = config.string("wgNoticeProject") == "wiktionary" || contains(url.host, "wiktionary") ||
                       contains(sources.canonical_href, ".wiktionary.org/") ||
                       contains(wiki.site_name, "Wiktionary");
  if (const auto api = url.resolve(sources.api_href);
      api && api->path.ends_with("/api.php") && api->authority() == url.authority()) {
    wiki.api_path = api->path;
  }
  if (!namespace_id) facts.namespace_id = wiki.namespace_of(facts.page_name);
  if (facts.namespace_id != 0 && contains(facts.page_name, ":")) {
    wiki.learn_namespace({std::string(before(facts.page_name, ":")), facts.namespace_id});
  }
  facts.wiki = std::move(wiki);
}

}  // namespace

PageFacts read_page_facts(const html::Document& document, const Url& url, std::string_view agent) {
  PageFacts facts;
  const Sources sources = find_sources(document.root(), agent, facts.directives);
  facts.base = url.resolve(sources.base_href).value_or(url);
  if (sources.title != nullptr) facts.html_title = sources.title->text();
  facts.description = sources.meta_value("description");
  set_once(facts.description, sources.meta_value("og:description"));
  facts.language = sources.interface_language;
  set_once(facts.language, std::string(before(sources.meta_value("content-language"), ",")));
  facts.language = normalise_language_tag(facts.language);
  if (const auto licence = url.resolve(sources.licence_href); licence && !sources.licence_href.empty()) {
    facts.licence = licence->str();
  }

  facts.has_wiki_skin = !sources.script.empty() || sources.meta_value("generator").starts_with("MediaWiki") ||
                        (sources.body != nullptr && sources.body->has_class("mediawiki"));
  facts.is_mediawiki = facts.has_wiki_skin || sources.has_wiki_content;
  if (facts.is_mediawiki) read_wiki_facts(document.root(), sources, url, facts);
  return facts;
}

}  // namespace wikicrawl
