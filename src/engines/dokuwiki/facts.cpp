#include "engines/dokuwiki/facts.h"

#include "base/clock.h"
#include "engines/dokuwiki/layout.h"
#include "engines/page_parts.h"
#include "engines/script_config.h"

namespace wikicrawl::dokuwiki {
namespace {

using html::Node;

/// Returns what follows the name of the JSINFO object, in which a page names its id and its action.
std::string_view page_info(const PageMetadata& metadata) {
  for (const std::string_view script : metadata.scripts) {
    if (contains(script, "var JSINFO")) return after(script, "var JSINFO");
  }
  return {};
}

/// Resolves a link on the page's own host. A wiki behind a proxy may have the wrong host in its links, so
/// only their path and query are used.
std::optional<Url> on_this_host(const std::string& href, const Url& url) {
  const auto target = href.empty() ? std::nullopt : url.resolve(href);
  return target ? std::optional(target->on_origin_of(url)) : std::nullopt;
}

/// Sets the wiki and the page's name from the page's links to itself. Any of them can be switched off.
void read_own_links(const PageMetadata& metadata, const Url& url, PageFacts& facts) {
  const auto folder = on_this_host(metadata.link("start"), url);
  const Node* search = metadata.root.find_id("dw__search");
  // The last two lead to a page, but maybe not to this one.
  for (const auto& [href, is_own] :
       {std::pair(metadata.link("contents"), true), std::pair(metadata.link("canonical"), true),
        std::pair(metadata.link("edit"), true),
        std::pair(search != nullptr ? search->attribute("action") : "", false),
        std::pair(url.str(), false)}) {
    const auto example = on_this_host(href, url);
    const auto layout = example && folder ? layout_from_example(*example, folder->path) : std::nullopt;
    if (!layout) continue;
    facts.wiki = Wiki{.layout = *layout,
                      .language = facts.language,
                      .site_name = metadata.link("search", "title"),
                      .engine = EngineKind::DokuWiki};
    if (const auto address = address_of(*layout, *example); address && is_own)
      facts.page_name = address->title;
    return;
  }
}

/// Finds the page's action, such as "view". Releases before 2018 have it only as a class.
std::string action_of(const PageMetadata& metadata, const ScriptConfig& info) {
  std::string action = info.string("ACT");
  if (const Node* top = action.empty() ? metadata.root.find_class("dokuwiki") : nullptr)
    action = before(after(top->classes(), "mode_"), " ");
  return action.empty() ? "show" : action;
}

}  // namespace

bool is_dokuwiki_page(const PageMetadata& metadata) {
  return metadata.meta("generator").starts_with("DokuWiki") ||
         metadata.root.find_class("dokuwiki") != nullptr;
}

const Node& find_content(const Node& root) {
  static const std::vector<html::Selectors> areas = each_selector_for("dokuwiki-content");
  static const html::Selectors sections = any_selector_for("dokuwiki-section");
  const Node* content = &root;
  for (const html::Selectors& area : areas) {
    if (const Node* found = area.find_in(*content)) content = found;
  }
  if (areas.back().matches(*content)) return *content;
  const Node* section = sections.find_in(*content);
  const Node* around = section != nullptr ? section->parent() : nullptr;
  return around != nullptr ? *around : *content;
}

void add_facts(const PageMetadata& metadata, const Url& url, PageFacts& facts) {
  const ScriptConfig info(page_info(metadata));
  facts.page_name = info.string("\"id");  // The quote keeps a plugin's "userid" out.
  facts.has_wiki_skin = !facts.page_name.empty();
  if (facts.has_wiki_skin) read_own_links(metadata, url, facts);
  if (facts.wiki) facts.wiki->links_show_titles = info.number("useHeadingContent") == 1;
  facts.is_main_page =
      facts.page_name == "start" || (facts.has_wiki_skin && metadata.link("canonical").ends_with('/'));

  const std::string action = action_of(metadata, info);
  if (action == "denied") {
    facts.is_forbidden = true;
    facts.is_login_page = metadata.root.find_id("dw__login") != nullptr;
  }
  if (action != "show") return;
  if (!facts.edited_at) facts.edited_at = parse_iso_time(metadata.meta("date"));
  const std::string robots = metadata.meta("robots");
  const bool has_canonical = !metadata.link("canonical").empty();
  facts.is_missing =
      !has_canonical && (robots == "noindex,follow" || metadata.root.find_class("notFound") != nullptr);
  facts.may_be_indexed_later = has_canonical && robots == "noindex,nofollow";
}

}  // namespace wikicrawl::dokuwiki
