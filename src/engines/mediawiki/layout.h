#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "url/url.h"

namespace wikicrawl {

/// MediaWiki's spelling of a title: NFC, with single spaces for underscores.
std::string normalise_title(std::string_view title);

/// What a URL shows of a wiki page.
struct PageAddress {
  enum class View : std::uint8_t {
    Page,
    NextMembers,  ///< A further page of a category's members.
    Other,        ///< Edit form, history, old revision, print version...
  };

  std::string title;
  View view = View::Page;
};

/// How one MediaWiki maps titles to URLs.
struct WikiLayout {
  Url base;            ///< The URL of an empty title: /wiki/, /, /index.php/ or /index.php?title=
  std::string script;  ///< The path of index.php; empty if unknown.

  /// From a URL that is known to show the page with this title.
  static std::optional<WikiLayout> from_example(const Url& url, std::string_view title);
  /// From the shape of a URL alone, where it is one of the usual ones.
  static std::optional<WikiLayout> guess(const Url& url);

  /// Nothing for a URL outside the wiki.
  [[nodiscard]] std::optional<PageAddress> address_of(const Url& url) const;
  /// The title of a link like "/wiki/Title#part", without resolving it; empty for a link of any other shape.
  [[nodiscard]] std::string title_of_plain_link(std::string_view href) const;
  /// The URL as the wiki itself writes it.
  [[nodiscard]] std::string url_of(std::string_view title) const;
  /// The one URL for all spellings of `url`, whose address is `address`.
  [[nodiscard]] std::string canonical_url(const Url& url, const PageAddress& address) const;

  bool operator==(const WikiLayout&) const = default;
};

}  // namespace wikicrawl
