#pragma once

#include <vector>

#include "url/url.h"

namespace wikicrawl {

/// The software that runs a wiki. Stores hold the numbers.
enum class EngineKind : std::uint8_t { MediaWiki, DokuWiki };

// Namespaces are numbered as in MediaWiki, whatever the engine. Articles are in 0.
inline constexpr int kSpecialNamespace = -1;
inline constexpr int kProjectNamespace = 4;
inline constexpr int kCategoryNamespace = 14;

struct NamespaceName {
  std::string name;
  int id = 0;
  bool operator==(const NamespaceName&) const = default;
};

/// How a wiki maps titles to URLs.
struct WikiLayout {
  Url base;            ///< The URL of an empty title: /wiki/, /, /index.php/ or /index.php?title=
  std::string script;  ///< The path of the entry script, such as /w/index.php; empty if unknown.
  bool operator==(const WikiLayout&) const = default;
};

/// What is known of one wiki. Its layout's base URL identifies it; one host can have several.
struct Wiki {
  WikiLayout layout;
  std::string language;
  std::string site_name;
  std::vector<NamespaceName>
      own_namespaces;  ///< The names and aliases that are not standard in its language.
  bool is_wiktionary = false;
  std::string api_path;             ///< Empty if its pages name no API on their own host.
  bool capitalises_titles = false;  ///< Known only from the API or a dump.
  std::string licence;              ///< Known only from the API.
  EngineKind engine = EngineKind::MediaWiki;
  std::vector<NamespaceName> content_namespaces;  ///< Those besides 0. Known only from the API.
  std::uint32_t titles_in_a_request = 0;          ///< What the API allows this user; 0 if unknown.
  bool links_show_titles =
      false;  ///< A link's text is its target's heading, so an edit can change other pages.

  [[nodiscard]] std::string origin() const { return layout.base.origin(); }
  bool operator==(const Wiki&) const = default;
};

using Wikis = std::vector<Wiki>;

/// Which wiki page a URL shows, and in which view.
struct PageAddress {
  enum class View : std::uint8_t {
    Page,
    NextMembers,  ///< A further page of a category's members.
    Other,        ///< Edit form, history, old revision, print version...
  };
  std::string title;
  View view = View::Page;
};

}  // namespace wikicrawl
