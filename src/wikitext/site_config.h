#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/wiki.h"
#include "wikitext/language.h"

namespace wikicrawl::wikitext {

inline constexpr int kMediaNamespace = -2;
inline constexpr int kFileNamespace = 6;
inline constexpr int kMessageNamespace = 8;
inline constexpr int kTemplateNamespace = 10;
inline constexpr int kModuleNamespace = 828;

struct Title {
  int namespace_id = 0;
  std::string text;  ///< Without the namespace, and with spaces.
  std::string fragment{};
  std::string interwiki{};

  [[nodiscard]] bool is_same_page(const Title& other) const {
    return namespace_id == other.namespace_id && text == other.text && interwiki == other.interwiki;
  }
  /// Unique among a wiki's pages, whatever its namespaces are called.
  [[nodiscard]] std::string key() const { return std::to_string(namespace_id) + ":" + text; }
};

/// One wiki's names and rules for titles.
class SiteConfig {
 public:
  struct Namespace {
    std::string name;
    std::string canonical_name;
  };

  explicit SiteConfig(Wiki own_wiki);

  /// As a link's target is read. Nothing if no page can have it.
  [[nodiscard]] std::optional<Title> parse_title(std::string_view typed, int default_namespace = 0) const;
  /// Of a page that the wiki has, whose title is taken as it is.
  [[nodiscard]] Title title_of_page(std::string_view full_text) const;
  [[nodiscard]] std::string full_text(const Title& title) const;
  /// Without the server.
  [[nodiscard]] std::string local_url(const Title& title, std::string_view query) const;

  [[nodiscard]] const std::map<int, Namespace>& namespaces() const { return namespaces_; }
  [[nodiscard]] std::optional<int> namespace_named(std::string_view name) const;
  /// Empty for 0, and for an unknown one.
  [[nodiscard]] std::string_view namespace_name(int id) const;
  static bool has_subpages(int id) { return id > 0 && id != kFileNamespace && id != kCategoryNamespace; }
  /// Whether a link with this prefix goes to the list of languages, and not into the text.
  static bool is_language_prefix(std::string_view prefix) { return Language::is_known(prefix); }

  const Wiki wiki;
  const Language& language;

 private:
  /// Takes a namespace or another wiki's prefix off the text.
  void read_prefix(Title& title) const;

  std::map<int, Namespace> namespaces_;
};

/// As a title stands in a URL.
std::string encode_title(std::string_view text);

}  // namespace wikicrawl::wikitext
