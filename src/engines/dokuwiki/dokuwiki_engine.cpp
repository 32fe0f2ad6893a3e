#include "engines/dokuwiki/facts.h"
#include "engines/dokuwiki/layout.h"
#include "engines/dokuwiki/listings.h"
#include "engines/dokuwiki/login.h"
#include "engines/engines.h"
#include "engines/page_parts.h"
#include "url/traps.h"

namespace wikicrawl {
namespace {

using html::Node;

class DokuWikiEngine final : public WikiEngine {
 public:
  [[nodiscard]] const Node& find_content(const Node& root) const override {
    return dokuwiki::find_content(root);
  }

  [[nodiscard]] const Node* find_title(const PageFacts& /*facts*/, const Node& /*root*/,
                                       const Node& content) const override {
    return headings_.find_in(content);
  }

  [[nodiscard]] bool is_own_boilerplate(const Node& element) const override {
    const bool is_footnote_mark = element.is(html::Tag::Sup) && !element.descendants().empty() &&
                                  element.descendants().front().has_class("fn_top");
    return is_footnote_mark || boilerplate_.matches(element);
  }

  [[nodiscard]] std::vector<const Node*> link_areas(const Node& root, const Node& content,
                                                    const PageFacts& facts) const override {
    if (!facts.wiki) return {&root};
    return {&content, facts.is_main_page ? root.find_id("dokuwiki__aside") : nullptr};
  }

  [[nodiscard]] std::optional<Link> read_link(const Node& anchor, std::string_view href,
                                              const PageFacts& facts, const Url& url) const override {
    if (!facts.wiki) return generic_engine().read_link(anchor, href, facts, url);
    const auto target = anchor.has_class("wikilink2") ? std::nullopt : facts.base.resolve(href);
    if (!target) return std::nullopt;
    // With rewritten URLs, only the class tells a page from whatever else is in the wiki's folder.
    const bool is_foreign = anchor.has_class("urlextern") || anchor.has_class("interwiki");
    const auto address = is_foreign && !contains(target->path, dokuwiki::kScript)
                             ? std::nullopt
                             : address_of(*facts.wiki, *target);
    if (!address) return Link{target->normalised().str(), false};
    if (address->view != PageAddress::View::Page) return std::nullopt;
    return Link{page_url(*facts.wiki, address->title), true};
  }

  [[nodiscard]] bool detect(const PageMetadata& metadata) const override {
    return dokuwiki::is_dokuwiki_page(metadata);
  }

  void add_facts(const PageMetadata& metadata, const Url& url, PageFacts& facts) const override {
    dokuwiki::add_facts(metadata, url, facts);
  }

  [[nodiscard]] bool says_no_such_page(std::string_view html) const override {
    return starts_own_page(html) &&
           (contains(html, "content=\"noindex,follow\"") || contains(html, " notFound "));
  }

  [[nodiscard]] bool starts_own_page(std::string_view html) const override {
    return contains(html, "content=\"DokuWiki") && contains(html, "<html");
  }

  [[nodiscard]] std::optional<WikiLayout> guess_layout(const Url& url) const override {
    return dokuwiki::guess_layout(url);
  }

  [[nodiscard]] bool looks_like_api(const Url& /*url*/) const override { return false; }

  [[nodiscard]] std::optional<PageAddress> address_of(const Wiki& wiki, const Url& url) const override {
    return dokuwiki::address_of(wiki.layout, url);
  }

  [[nodiscard]] std::string canonical_url(const Wiki& wiki, const Url& url,
                                          const PageAddress& address) const override {
    return address.view == PageAddress::View::Page ? page_url(wiki, address.title)
                                                   : without_session(url.normalised()).str();
  }

  [[nodiscard]] std::string page_url(const Wiki& wiki, std::string_view title) const override {
    return dokuwiki::url_of(wiki.layout, title);
  }

  [[nodiscard]] std::string canonical_title(const Wiki& /*wiki*/, std::string_view typed) const override {
    return dokuwiki::clean_id(typed);
  }

  [[nodiscard]] bool is_same_title(const Wiki& /*wiki*/, std::string_view asked,
                                   std::string_view given) const override {
    return dokuwiki::is_same_id(asked, given);
  }

  // Its namespaces are folders of articles, not kinds of page.
  [[nodiscard]] int namespace_of(const Wiki& /*wiki*/, std::string_view /*title*/) const override {
    return 0;
  }
  void learn_namespace(Wiki& /*wiki*/, const NamespaceName& /*name*/) const override {}

  [[nodiscard]] std::unique_ptr<WikiLogin> begin_login(const PageMetadata& /*page*/, const Url& url,
                                                       const std::string& user,
                                                       const std::string& password) const override {
    return dokuwiki::begin_login(url, user, password);
  }

  [[nodiscard]] bool is_login_cookie(std::string_view name) const override {
    return dokuwiki::is_login_cookie(name);
  }

  [[nodiscard]] std::optional<SourceKind> own_listing(const Wiki& /*wiki*/) const override {
    return SourceKind::Index;
  }

  [[nodiscard]] std::vector<ListingUrl> first_urls(const Wiki& wiki,
                                                   const ListingQuery& query) const override {
    return dokuwiki::first_urls(wiki.layout, query.kind);
  }

  [[nodiscard]] ListingReply read_listing(const Wiki& wiki, const Url& url, std::string_view body,
                                          std::int64_t since) const override {
    ListingReply reply = dokuwiki::read_listing(wiki.layout, url, body, since);
    reply.batch.changes_other_pages =
        wiki.links_show_titles && std::ranges::any_of(reply.batch.pages, [&](const ListedPage& page) {
          return page.time != 0 && page.time >= since;
        });
    return reply;
  }

 private:
  html::Selectors headings_ = any_selector_for("dokuwiki-title");
  html::Selectors boilerplate_ = any_selector_for("dokuwiki-drop");
};

}  // namespace

const WikiEngine& dokuwiki_engine() {
  static const DokuWikiEngine engine;
  return engine;
}

}  // namespace wikicrawl
