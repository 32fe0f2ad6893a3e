#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/strings.h"

namespace wikicrawl {

/// What is empty is unknown.
struct NamespaceSettings {
  int id = 0;
  std::string name{};
  std::string canonical_name{};
  Strings aliases{};
  std::optional<bool> capitalises_titles{};
  std::optional<bool> has_subpages{};
  std::optional<bool> is_content{};

  bool operator==(const NamespaceSettings&) const = default;
};

struct Interwiki {
  std::string prefix;        ///< In lower case.
  std::string url;           ///< With $1 for the title.
  bool is_local = false;     ///< It leads to a wiki of the same farm.
  bool is_language = false;  ///< Its links go to the list of languages, and not into the text.
  bool is_own = false;       ///< It leads to the wiki itself.

  bool operator==(const Interwiki&) const = default;
};

struct MagicWord {
  std::string id;
  Strings spellings;
  bool is_case_sensitive = false;

  bool operator==(const MagicWord&) const = default;
};

/// What a MediaWiki's rendering depends on besides its pages. An empty list is unknown.
struct WikiSettings {
  /// Each is trusted over the ones before it. Stores hold the numbers.
  enum class Source : std::uint8_t { None, DumpHeader, SiteInfoFile, Api };

  Source source = Source::None;
  std::string database{};
  std::vector<NamespaceSettings> namespaces{};  ///< In the order of their ids.
  std::vector<Interwiki> interwikis{};
  std::vector<MagicWord> magic_words{};
  Strings extension_tags{};

  /// Adds the namespace if need be.
  NamespaceSettings& namespace_with(int id);
  /// Takes over all that `other` knows.
  void overlay(const WikiSettings& other);

  bool operator==(const WikiSettings&) const = default;
};

/// Returns the settings that hold once `seen` is known too. A less trusted source only adds namespaces.
WikiSettings updated_settings(WikiSettings stored, const WikiSettings& seen);

}  // namespace wikicrawl
