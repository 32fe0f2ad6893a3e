#include "engines/mediawiki/facts.h"

#include "engines/edit_time.h"
#include "engines/mediawiki/titles.h"
#include "engines/mediawiki/wiktionary.h"
#include "engines/script_config.h"
#include "text/languages.h"
#include "url/percent.h"

namespace wikicrawl::mediawiki {
namespace {

using html::Node;
using html::Tag;

/// Returns the scripts that set the page's wg variables.
std::string config_script(const PageMetadata& metadata) {
  std::string script;
  for (const std::string_view text : metadata.scripts) {
    const bool names_page = contains(text, "wgPageName");
    if (names_page || contains(text, "wgNamespaceNumber")) script += text;
    if (names_page) break;
  }
  return script;
}

bool has_skin(const PageMetadata& metadata) {
  return metadata.meta("generator").starts_with("MediaWiki") ||
         (metadata.body != nullptr && metadata.body->has_class("mediawiki")) ||
         !config_script(metadata).empty();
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

std::string canonical_href(const PageMetadata& metadata) {
  return or_else(metadata.link("canonical"), metadata.link("dc:isVersionOf"));
}

/// Returns the page's canonical URL on its own host, since a mirror keeps the original's link.
std::optional<Url> canonical_on_this_host(const PageMetadata& metadata, const Url& url) {
  const std::string href = canonical_href(metadata);
  const auto canonical = href.empty() ? std::nullopt : url.resolve(href);
  if (!canonical) return std::nullopt;
  return canonical->on_origin_of(url);
}

/// Infers the wiki's layout from the page's links. MediaWiki puts a page's title into the `title` attribute
/// of each link to it.
std::optional<WikiLayout> layout_of_links(const Node& root, const PageFacts& facts, const Url& url) {
  for (const Node& node : root.descendants()) {
    if (!node.is(Tag::A) || !node.raw_attribute("title") || node.has_class("extiw")) continue;
    const auto target = facts.base.resolve(node.attribute("href"));
    if (!target || target->authority() != url.authority() || target->parameters().size() > 1) continue;
    const std::string title = normalise_title(node.attribute("title"));
    if (title.empty()) continue;
    if (auto layout = layout_from_example(*target, title)) return layout;
  }
  return std::nullopt;
}

std::optional<WikiLayout> find_layout(const PageMetadata& metadata, const PageFacts& facts, const Url& url) {
  const auto canonical = canonical_on_this_host(metadata, url);
  std::optional<WikiLayout> layout;
  const auto try_example = [&](const Url& example, const std::string& title) {
    if (!layout && !title.empty()) layout = layout_from_example(example, title);
  };
  // A view with parameters may name index.php as canonical on a wiki that has short URLs.
  if (canonical && canonical->parameters().size() <= 1) try_example(*canonical, facts.page_name);
  if (!url.query) {
    try_example(url, facts.redirected_from);
    if (!contains(url.path, "/index.php/")) try_example(url, facts.page_name);
  }
  if (!layout) layout = layout_of_links(metadata.root, facts, url);
  try_example(url, facts.redirected_from);
  try_example(url, facts.page_name);
  if (!layout) layout = guess_layout(url);
  if (const std::string api_href = metadata.link("EditURI");
      layout && layout->script.empty() && contains(api_href, "api.php")) {
    if (const auto api = url.resolve(api_href))
      layout->script = replace_all(api->path, "api.php", "index.php");
  }
  return layout;
}

/// Finds the name of a page whose scripts do not give it.
std::string find_page_name(const PageMetadata& metadata, const std::optional<WikiLayout>& layout,
                           const Url& url) {
  const auto address =
      layout ? address_of(*layout, canonical_on_this_host(metadata, url).value_or(url)) : std::nullopt;
  if (address && !address->title.empty()) return address->title;
  const Node* heading = metadata.root.find_if([](const Node& node) {
    return node.is(Tag::H1) && (node.id() == "firstHeading" || node.has_class("firstHeading"));
  });
  return heading != nullptr ? normalise_title(heading->text()) : "";
}

Strings find_categories(const Node& root, const ScriptConfig& config) {
  Strings names;
  if (const Node* box = root.find_id("mw-normal-catlinks")) {
    for (const Node& node : box->descendants()) {
      if (node.is(Tag::Li) || (node.raw() == "span" && node.parent() == box))
        names.push_back(normalise_title(node.text()));
    }
  } else if (const auto listed = config.strings("wgCategories")) {
    // Unlike the visible category box, this list includes the hidden maintenance categories.
    StringSet hidden;
    const Node* hidden_box = root.find_id("mw-hidden-catlinks");
    for (const Node& node : hidden_box != nullptr ? hidden_box->descendants() : std::span<const Node>()) {
      if (node.is(Tag::A)) hidden.insert(normalise_title(node.text()));
    }
    for (const std::string& name : *listed) {
      if (std::string title = normalise_title(name); !hidden.contains(title))
        names.push_back(std::move(title));
    }
  } else {
    for (const Node& node : root.descendants()) {
      if (node.is(Tag::Link) && node.attribute_has("rel", "mw:PageProp/Category"))
        names.push_back(normalise_title(after(percent_decode(before(node.attribute("href"), "#")), ":")));
    }
  }
  return names;
}

Wiki describe_wiki(const WikiLayout& layout, const PageMetadata& metadata, const ScriptConfig& config,
                   const PageFacts& facts, const Url& url) {
  const std::string search_title = metadata.link("search", "title");
  Wiki wiki{layout, or_else(normalise_language_tag(metadata.language), facts.language),
            search_title.substr(0, search_title.rfind(" ("))};
  wiki.is_wiktionary = config.string("wgNoticeProject") == "wiktionary" ||
                       is_wiktionary(url.host, wiki.site_name) ||
                       is_wiktionary(url.resolve(canonical_href(metadata)).value_or(url).host);
  const auto api = url.resolve(metadata.link("EditURI"));
  if (api && api->path.ends_with("/api.php") && api->authority() == url.authority())
    wiki.api_path = api->path;
  return wiki;
}

/// Finds a line of the page's footer. It searches from the end, where that is.
const Node* find_in_footer(const Node& root, std::initializer_list<std::string_view> ids) {
  constexpr std::size_t kMostNodes = 3000;
  const std::span<const Node> nodes = root.descendants();
  for (const Node& node : nodes.last(std::min(nodes.size(), kMostNodes))) {
    if (!node.id().empty() && has(ids, node.id())) return &node;
  }
  return nullptr;
}

void add_ids_and_time(const PageMetadata& metadata, const ScriptConfig& config, PageFacts& facts) {
  facts.ids.overlay({parse_integer(metadata.meta("mw:pageid")).value_or(0)});
  facts.ids.overlay({config.number("wgArticleId").value_or(0), config.string("wgWikibaseItemId")});
  if (facts.edited_at) return;
  if (const Node* line = find_in_footer(metadata.root, {"footer-info-lastmod", "lastmod", "f-lastmod"}))
    facts.edited_at = written_edit_time(line->text(), normalise_language_tag(metadata.language));
}

}  // namespace

bool is_mediawiki_page(const PageMetadata& metadata) {
  const auto is_content = [](const Node& node) {
    return node.id() == "mw-content-text" || node.has_class("mw-parser-output");
  };
  return has_skin(metadata) || metadata.root.find_if(is_content) != nullptr;
}

void add_facts(const PageMetadata& metadata, const Url& url, PageFacts& facts) {
  const std::string script = config_script(metadata);
  const ScriptConfig config(script);
  facts.has_wiki_skin = has_skin(metadata);
  facts.page_name = normalise_title(config.string("wgPageName"));
  facts.redirected_from = normalise_title(config.string("wgRedirectedFrom"));
  if (const Node* box = config.flag("wgIsRedirect") ? metadata.root.find_class("redirectText") : nullptr)
    facts.redirects_to = normalise_title(before(box->text(), "#"));
  facts.variant = config.string("wgUserVariant");
  facts.categories = find_categories(metadata.root, config);
  const std::string special_page = config.string("wgCanonicalSpecialPageName");
  facts.is_login_page = special_page == "Userlogin" || special_page == "Badtitle";
  facts.is_main_page = config.flag("wgIsMainPage") || facts.page_name == "Main Page";
  facts.is_missing =
      config.number("wgArticleId").value_or(0) == 0 && metadata.root.find_class("noarticletext") != nullptr;
  for (const auto& revision : {parse_integer(after(metadata.about, "/revision/")),
                               config.number("wgCurRevisionId"), config.number("wgRevisionId")}) {
    if (revision.value_or(0) > 0) facts.revision = revision;
  }
  if (const auto language = config.string("wgPageContentLanguage"); !language.empty())
    facts.language = normalise_language_tag(language);

  add_ids_and_time(metadata, config, facts);

  auto namespace_id = config.number("wgNamespaceNumber");
  if (!namespace_id) namespace_id = namespace_in_classes(metadata.body);
  if (!namespace_id) namespace_id = parse_integer(metadata.meta("mw:pagenamespace"));
  facts.namespace_id = static_cast<int>(namespace_id.value_or(0));

  const auto layout = find_layout(metadata, facts, url);
  if (facts.page_name.empty()) facts.page_name = find_page_name(metadata, layout, url);
  if (!layout) return;

  Wiki& wiki = facts.wiki.emplace(describe_wiki(*layout, metadata, config, facts, url));
  if (!namespace_id) facts.namespace_id = namespace_of(wiki, facts.page_name);
  if (facts.namespace_id != 0 && contains(facts.page_name, ":"))
    learn_namespace(wiki, {std::string(before(facts.page_name, ":")), facts.namespace_id});
}

}  // namespace wikicrawl::mediawiki
