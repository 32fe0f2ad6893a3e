#pragma once

#include <cstdint>

#include "model/named_enum.h"

namespace wikicrawl {

/// Where a page came from. Stores and exports hold the names.
enum class Provenance : std::uint8_t { File, Crawl, Dump, Enterprise, Warc, Zim, Wikitext, Folder };
inline constexpr std::array<std::string_view, 8> kProvenanceNames{"file", "crawl", "dump",     "enterprise",
                                                                  "warc", "zim",   "wikitext", "folder"};

/// Returns the page was rendered here, and not by its wiki.
constexpr bool is_from_wikitext(Provenance source) {
  return source == Provenance::Dump || source == Provenance::Wikitext;
}

/// Returns whether such a page is dated by its revision, and not by its fetching.
constexpr bool is_dated_by_edit(Provenance source) {
  return is_from_wikitext(source) || source == Provenance::Enterprise;
}

constexpr bool is_imported(Provenance source) {
  return source != Provenance::Crawl && source != Provenance::Wikitext;
}

inline std::string_view name_of(Provenance value) {
  return kProvenanceNames.at(static_cast<std::size_t>(value));
}
inline bool parse_name(std::string_view name, Provenance& value) {
  return find_enumerator(kProvenanceNames, name, value);
}

}  // namespace wikicrawl
