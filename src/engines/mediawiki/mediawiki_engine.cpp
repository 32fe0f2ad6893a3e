#include "engines/engines.h"
#include "engines/mediawiki/api.h"
#include "engines/mediawiki/category_page.h"
#include "engines/mediawiki/facts.h"
#include "engines/mediawiki/login.h"
#include "engines/mediawiki/text_api.h"
#include "engines/mediawiki/titles.h"
#include "engines/page_parts.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;

std::optional<Link> link_on_wiki(const Node& anchor, std::string_view href, const Url& base,
                                 const WikiLayout& layout) {
  if (base.scheme == layout.base.scheme && base.host == layout.base.host && base.port == layout.base.port) {
    if (const std::string title = mediawiki::title_of_plain_link(layout, href); !title.empty())
      return Link{mediawiki::url_of(layout, title), true};
  }
  const auto target = base.resolve(href);
  if (!target) return std::nullopt;
  // If articles are at the site's root, only the class distinguishes them from uploads and other wikis.
  const bool is_no_page =
      anchor.has_class("internal") || anchor.has_class("extiw") || anchor.has_class("external");
  const auto address =
      is_no_page && layout.base.path == "/" ? std::nullopt : mediawiki::address_of(layout, *target);
  if (!address) return Link{target->normalised().str(), false};
  if (address->view == PageAddress::View::Other) return std::nullopt;
  return Link{mediawiki::canonical_url(layout, *target, *address), true};
}

ListingUrl first_url_of_category(const Wiki& wiki, const std::string& typed, SourceKind kind) {
  const char* prefix = mediawiki::namespace_of(wiki, typed) == kCategoryNamespace ? "" : "Category:";
  const std::string title = prefix + mediawiki::normalise_title(typed);
  if (kind == SourceKind::ApiCategories)
    return {mediawiki::category_url(wiki, title), ListingKind::Api, false, title};
  return {mediawiki::url_of(wiki.layout, title), ListingKind::CategoryPage, false, title};
}

class MediaWikiEngine final : public WikiEngine {
 public:
  [[nodiscard]] const Node& find_content(const Node& root) const override {
    for (const html::Selectors& selector : content_) {
      if (const Node* found = selector.find_in(root)) return *found;
    }
    return generic_engine().find_content(root);
  }

  /// A page's name is not converted to the variant, but its heading is.
  [[nodiscard]] const Node* find_title(const PageFacts& facts, const Node& root,
                                       const Node& /*content*/) const override {
    return contains(facts.variant, "-") ? root.find_id("firstHeading") : nullptr;
  }

  /// MediaWiki content is often pasted into other sites, so is_boilerplate() applies its rules everywhere.
  [[nodiscard]] bool is_own_boilerplate(const Node& /*element*/) const override { return false; }

  [[nodiscard]] std::vector<const Node*> link_areas(const Node& root, const Node& content,
                                                    const PageFacts& facts) const override {
    if (!facts.wiki) return {&root};
    return {&content, root.find_id("catlinks"), root.find_id("articleCategories"),
            facts.namespace_id == kCategoryNamespace ? content.parent() : nullptr,
            facts.is_main_page ? &root : nullptr};
  }

  [[nodiscard]] std::optional<Link> read_link(const Node& anchor, std::string_view href,
                                              const PageFacts& facts, const Url& url) const override {
    if (anchor.has_class("new")) return std::nullopt;
    return facts.wiki ? link_on_wiki(anchor, href, facts.base, facts.wiki->layout)
                      : generic_engine().read_link(anchor, href, facts, url);
  }

  [[nodiscard]] bool detect(const PageMetadata& metadata) const override {
    return mediawiki::is_mediawiki_page(metadata);
  }

  void add_facts(const PageMetadata& metadata, const Url& url, PageFacts& facts) const override {
    mediawiki::add_facts(metadata, url, facts);
  }

  [[nodiscard]] bool says_no_such_page(std::string_view html) const override {
    return contains(html, "noarticletext");
  }

  [[nodiscard]] bool starts_own_page(std::string_view html) const override {
    return contains(html, "wgPageName") && contains(html, "<html");
  }

  [[nodiscard]] std::optional<WikiLayout> guess_layout(const Url& url) const override {
    return mediawiki::guess_layout(url);
  }

  [[nodiscard]] bool looks_like_api(const Url& url) const override { return url.path.ends_with("/api.php"); }

  [[nodiscard]] std::optional<PageAddress> address_of(const Wiki& wiki, const Url& url) const override {
    return mediawiki::address_of(wiki.layout, url);
  }

  [[nodiscard]] std::string canonical_url(const Wiki& wiki, const Url& url,
                                          const PageAddress& address) const override {
    return mediawiki::canonical_url(wiki.layout, url, address);
  }

  [[nodiscard]] std::string page_url(const Wiki& wiki, std::string_view title) const override {
    return mediawiki::url_of(wiki.layout, title);
  }

  [[nodiscard]] std::string canonical_title(const Wiki& wiki, std::string_view typed) const override {
    return mediawiki::canonical_title(wiki, typed);
  }

  /// The case of the first letter may differ, and which name of the namespace is used.
  [[nodiscard]] bool is_same_title(const Wiki& wiki, std::string_view asked,
                                   std::string_view given) const override {
    const auto parts = [&](std::string_view title) {
      const int id = namespace_of(wiki, title);
      return std::pair(id, capitalised(trim(id != 0 ? after(title, ":") : title)));
    };
    return asked == given || parts(asked) == parts(given);
  }

  [[nodiscard]] int namespace_of(const Wiki& wiki, std::string_view title) const override {
    return mediawiki::namespace_of(wiki, title);
  }

  void learn_namespace(Wiki& wiki, const NamespaceName& name) const override {
    mediawiki::learn_namespace(wiki, name);
  }

  [[nodiscard]] std::unique_ptr<WikiLogin> begin_login(const PageMetadata& page, const Url& url,
                                                       const std::string& user,
                                                       const std::string& password) const override {
    return mediawiki::begin_login(page, url, user, password);
  }

  [[nodiscard]] std::optional<SourceKind> own_listing(const Wiki& wiki) const override {
    return wiki.api_path.empty() ? std::nullopt : std::optional(SourceKind::Api);
  }

  [[nodiscard]] std::vector<ListingUrl> first_urls(const Wiki& wiki,
                                                   const ListingQuery& query) const override {
    if (query.kind == SourceKind::Sitemap) return {};  // Only robots.txt tells where they are.
    if (query.kind == SourceKind::Changes) return {{mediawiki::oldest_change_url(wiki), ListingKind::Api}};
    std::vector<ListingUrl> urls;
    if (query.with_site_info && query.kind != SourceKind::CategoryPages)
      urls.push_back({mediawiki::site_info_url(wiki), ListingKind::Api});
    if (query.kind == SourceKind::Api) {
      for (const int id : query.namespaces)
        urls.push_back({mediawiki::all_pages_url(wiki, id), ListingKind::Api});
    }
    for (const std::string& name : query.categories)
      urls.push_back(first_url_of_category(wiki, name, query.kind));
    return urls;
  }

  [[nodiscard]] ListingReply read_listing(const Wiki& wiki, const Url& url, std::string_view body,
                                          std::int64_t since) const override {
    return mediawiki::read_reply(url, body, wiki, since);
  }

  [[nodiscard]] ListingReply read_category_page(const Wiki& wiki, const Node& root,
                                                const PageFacts& facts) const override {
    Wiki known = wiki;
    mediawiki::learn_namespace(known, {std::string(before(facts.page_name, ":")), kCategoryNamespace});
    return {.batch = mediawiki::read_category_page(root, facts.base, known), .wiki = known};
  }

  [[nodiscard]] const TextApi* text_api() const override { return &mediawiki::text_api(); }

  [[nodiscard]] std::optional<int> namespace_of_sitemap(const Url& url) const override {
    return parse_integer(before(after(url.path, "-NS_"), "-"));
  }

 private:
  std::vector<html::Selectors> content_ = each_selector_for("wiki-content");
};

}  // namespace

const WikiEngine& mediawiki_engine() {
  static const MediaWikiEngine engine;
  return engine;
}

}  // namespace wikicrawl
