#pragma once

#include <cstdint>

#include "model/named_enum.h"

namespace wikicrawl {

/// Where a page came from. Stores and exports hold the names.
enum class Provenance : std::uint8_t { File, Crawl, Dump, Enterprise, Warc, Zim, Wikitext };
inline constexpr std::array<std::string_view, 7> kProvenanceNames{"file", "crawl", "dump",    "enterprise",
                                                                  "warc", "zim",   "wikitext"};

/// Returns the page was rendered here, and not by its wiki.
constexpr bool is_from_wikitext(Provenance source) {
  return source == Provenance::Dump || source == Provenance::Wikitext;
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
