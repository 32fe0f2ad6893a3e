#pragma once

#include <optional>
#include <string>

#include "model/wiki.h"
#include "model/wiki_settings.h"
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
  std::string interwiki{};  ///< With the namespace of modules, it is the prefix of a library.

  [[nodiscard]] bool is_same_page(const Title& other) const {
    return namespace_id == other.namespace_id && text == other.text && interwiki == other.interwiki;
  }
  /// Returns a key that is unique among a wiki's pages, whatever its namespaces are called.
  [[nodiscard]] std::string key() const { return interwiki + std::to_string(namespace_id) + ":" + text; }
  [[nodiscard]] bool is_in_library() const { return !interwiki.empty() && namespace_id == kModuleNamespace; }
};

/// Looks things up in one wiki's settings, and applies its rules for titles.
class SiteConfig {
 public:
  explicit SiteConfig(Wiki own_wiki, const WikiSettings& known = {});
  SiteConfig(const SiteConfig&) = delete;
  SiteConfig& operator=(const SiteConfig&) = delete;

  /// Parses a title as a link's target is read. Nothing if no page can have it.
  [[nodiscard]] std::optional<Title> parse_title(std::string_view typed, int default_namespace = 0) const;
  /// Parses the title of a page that the wiki has, which is taken as it is.
  [[nodiscard]] Title title_of_page(std::string_view full_text) const;
  [[nodiscard]] std::string full_text(const Title& title) const;
  /// Returns a page's URL without the server, unless the title is another wiki's.
  [[nodiscard]] std::string local_url(const Title& title, std::string_view query) const;

  /// Returns the namespace with this id, or null.
  [[nodiscard]] const NamespaceSettings* find_namespace(int id) const;
  [[nodiscard]] std::optional<int> namespace_named(std::string_view name) const;
  /// Returns a namespace's name; empty for 0, and for an unknown one.
  [[nodiscard]] std::string_view namespace_name(int id) const;
  [[nodiscard]] bool has_subpages(int id) const;

  [[nodiscard]] const std::vector<Interwiki>& interwikis() const;
  /// Returns the interwiki with this prefix, which is in lower case, or null.
  [[nodiscard]] const Interwiki* find_interwiki(std::string_view prefix) const;

  // As in MagicWords.
  [[nodiscard]] std::string_view magic_word(std::string_view spelling) const;
  [[nodiscard]] std::string_view image_option(std::string_view option) const;
  /// Returns whether the wiki has an extension tag with this name, which is in lower case.
  [[nodiscard]] bool is_extension_tag(std::string_view name) const;

  const Wiki wiki;
  const Language& language;
  const WikiSettings settings;  ///< With its defaults.

 private:
  /// Takes a namespace or another wiki's prefix off the text.
  void read_prefix(Title& title) const;
  void add_magic_word(const MagicWord& word);

  const Wiki standard_wiki_;      ///< Without its own names of namespaces.
  StringMap<int> namespace_ids_;  ///< By their case-folded names and aliases.
  std::unordered_map<std::string_view, const Interwiki*> interwikis_;
  MagicWords own_words_;
};

/// Encodes a title as it stands in a URL.
std::string encode_title(std::string_view text);

}  // namespace wikicrawl::wikitext
