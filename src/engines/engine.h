#pragma once

#include <memory>

#include "engines/page_facts.h"
#include "engines/page_metadata.h"
#include "http/message.h"
#include "model/listing.h"

// All that is particular to one kind of site software. Engines have no state and do no I/O, so any thread
// may call them.
namespace wikicrawl {

class WikiLogin;

struct Link {
  std::string url;        ///< Absolute and canonical.
  bool internal = false;  ///< It stays on the page's site (on a wiki: in the wiki), and is not nofollow.
};

/// Finds the parts of a page. Every page has such an engine, if only the generic one.
class SiteEngine {
 public:
  virtual ~SiteEngine() = default;

  /// Returns the element that holds the page's own content, or `root` as a fallback.
  [[nodiscard]] virtual const html::Node& find_content(const html::Node& root) const = 0;
  /// Returns the element that shows the page's title, where that differs from its name; else null.
  [[nodiscard]] virtual const html::Node* find_title(const PageFacts& /*facts*/, const html::Node& /*root*/,
                                                     const html::Node& /*content*/) const {
    return nullptr;
  }
  /// Returns whether the element is boilerplate on this engine's pages only. See also is_boilerplate().
  [[nodiscard]] virtual bool is_own_boilerplate(const html::Node& element) const = 0;
  /// Returns the elements whose links count. Null ones are ignored.
  [[nodiscard]] virtual std::vector<const html::Node*> link_areas(const html::Node& root,
                                                                  const html::Node& content,
                                                                  const PageFacts& facts) const = 0;
  /// Interprets a link. Nothing for a link to a page that does not exist, or to an edit or history view.
  [[nodiscard]] virtual std::optional<Link> read_link(const html::Node& anchor, std::string_view href,
                                                      const PageFacts& facts, const Url& page_url) const = 0;
};

struct ListingQuery {
  SourceKind kind = SourceKind::Api;
  std::vector<int> namespaces;
  Strings categories;           ///< As the user typed them.
  bool with_site_info = false;  ///< Also request the wiki's namespaces, licence and statistics.
};

struct ListingReply {
  enum class Status : std::uint8_t {
    Ok,
    Busy,    ///< The wiki asks for a pause.
    Error,   ///< A retry may work.
    Denied,  ///< A retry will not work.
  };
  Status status = Status::Ok;
  std::string reason;
  ListingBatch batch;
  std::optional<Wiki> wiki;  ///< Set if the reply has new facts about the wiki.
  bool has_site_info = false;
  bool needs_login = false;  ///< That is why it is Denied.
};

/// The part of an API that gives wikitext, and tells of templates. WikiEngine::read_listing() reads the
/// responses to its listings' URLs.
class TextApi {
 public:
  virtual ~TextApi() = default;

  /// Returns the namespaces that template_listings() lists.
  [[nodiscard]] virtual std::vector<int> template_namespaces(const Wiki& wiki) const = 0;
  /// Returns the first URLs that list the wiki's templates and modules. Its namespaces must be known.
  [[nodiscard]] virtual std::vector<ListingUrl> template_listings(const Wiki& wiki) const = 0;
  [[nodiscard]] virtual ListingUrl redirect_listing(const Wiki& wiki, int namespace_id) const = 0;
  /// Asks for the settings that rendering depends on.
  [[nodiscard]] virtual ListingUrl settings_url(const Wiki& wiki) const = 0;
  /// Asks how many titles a request may have.
  [[nodiscard]] virtual ListingUrl limits_url(const Wiki& wiki) const = 0;
  /// Lists the pages that include the changed ones. `are_included` says that some page is known to include
  /// each.
  [[nodiscard]] virtual std::vector<ListingUrl> users_urls(const Wiki& wiki,
                                                           const std::vector<ListedTemplate>& changes,
                                                           bool are_included,
                                                           const std::vector<int>& namespaces) const = 0;
  /// Returns the changes from `since` on, whether the list reaches back that far or not.
  [[nodiscard]] virtual std::vector<ListingUrl> recent_changes(const Wiki& wiki,
                                                               std::int64_t since) const = 0;
  /// Asks when the wiki last renewed these pages.
  [[nodiscard]] virtual std::vector<ListingUrl> renewal_urls(const Wiki& wiki,
                                                             const Strings& titles) const = 0;
  [[nodiscard]] virtual std::size_t titles_in_a_request(const Wiki& wiki) const = 0;
  [[nodiscard]] virtual Request text_request(const Wiki& wiki, const Strings& titles) const = 0;
  /// Parses a response with wikitext. The pages are in `batch.texts`.
  [[nodiscard]] virtual ListingReply read_texts(std::string_view body) const = 0;
};

/// An engine whose sites also have titles, namespaces and listings.
class WikiEngine : public SiteEngine {
 public:
  // Pages

  [[nodiscard]] virtual bool detect(const PageMetadata& metadata) const = 0;
  virtual void add_facts(const PageMetadata& metadata, const Url& url, PageFacts& facts) const = 0;
  /// Returns whether the body of a 404 is this engine's own "no such page".
  [[nodiscard]] virtual bool says_no_such_page(std::string_view html) const = 0;
  /// Returns whether the HTML starts like one of this engine's pages. A complete one always ends with
  /// </html>.
  [[nodiscard]] virtual bool starts_own_page(std::string_view html) const = 0;

  // Titles and URLs

  /// Guesses the wiki's layout from the shape of a URL alone.
  [[nodiscard]] virtual std::optional<WikiLayout> guess_layout(const Url& url) const = 0;
  [[nodiscard]] virtual bool looks_like_api(const Url& url) const = 0;
  /// Returns the page and the view that a URL names. Nothing for a URL outside the wiki.
  [[nodiscard]] virtual std::optional<PageAddress> address_of(const Wiki& wiki, const Url& url) const = 0;
  /// Returns the canonical form of `url`. `address` is what address_of() returned for it.
  [[nodiscard]] virtual std::string canonical_url(const Wiki& wiki, const Url& url,
                                                  const PageAddress& address) const = 0;
  [[nodiscard]] virtual std::string page_url(const Wiki& wiki, std::string_view title) const = 0;
  /// Returns a title that a person typed as the wiki spells it; empty if no page can have it.
  [[nodiscard]] virtual std::string canonical_title(const Wiki& wiki, std::string_view typed) const = 0;
  /// Returns whether a request for the title `asked` rightly gives the page `given`, with no redirect in
  /// between.
  [[nodiscard]] virtual bool is_same_title(const Wiki& wiki, std::string_view asked,
                                           std::string_view given) const = 0;
  [[nodiscard]] virtual int namespace_of(const Wiki& wiki, std::string_view title) const = 0;
  virtual void learn_namespace(Wiki& wiki, const NamespaceName& name) const = 0;

  // Logging in

  /// Starts a login. `page` is any page of the wiki, such as its login form, which `url` gave. Without a
  /// password, the login only looks for what the request's headers and cookies open. Null if the wiki offers
  /// no way.
  [[nodiscard]] virtual std::unique_ptr<WikiLogin> begin_login(const PageMetadata& page, const Url& url,
                                                               const std::string& user,
                                                               const std::string& password) const = 0;
  /// Returns whether the wiki deletes this cookie in every response to an anonymous request.
  [[nodiscard]] virtual bool is_login_cookie(std::string_view /*name*/) const { return false; }

  // Listings and changes

  /// Returns how the wiki lists all its pages, if it does. Such a wiki also lists its changes.
  [[nodiscard]] virtual std::optional<SourceKind> own_listing(const Wiki& wiki) const = 0;
  /// Returns the first URLs of a listing. Empty for a kind of listing that the engine does not have.
  [[nodiscard]] virtual std::vector<ListingUrl> first_urls(const Wiki& wiki,
                                                           const ListingQuery& query) const = 0;
  /// Changes up to `since`, by the wiki's clock, are already known.
  [[nodiscard]] virtual ListingReply read_listing(const Wiki& wiki, const Url& url, std::string_view body,
                                                  std::int64_t since) const = 0;
  [[nodiscard]] virtual ListingReply read_category_page(const Wiki& /*wiki*/, const html::Node& /*root*/,
                                                        const PageFacts& /*facts*/) const {
    return {ListingReply::Status::Denied, "the wiki has no categories"};
  }
  /// Returns the engine's API for wikitext, or null if it has none.
  [[nodiscard]] virtual const TextApi* text_api() const { return nullptr; }
  /// Returns the namespace, if the sitemap's file name shows that it lists only one.
  [[nodiscard]] virtual std::optional<int> namespace_of_sitemap(const Url& /*url*/) const {
    return std::nullopt;
  }
};

}  // namespace wikicrawl
