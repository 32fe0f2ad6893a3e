#pragma once

#include <cstdint>

#include "model/named_enum.h"

namespace wikicrawl {

/// Where a page came from. Stores and exports hold the names.
enum class Provenance : std::uint8_t { File, Crawl, Dump, Enterprise, Warc };
inline constexpr std::array<std::string_view, 5> kProvenanceNames{"file", "crawl", "dump", "enterprise",
                                                                  "warc"};

inline std::string_view name_of(Provenance value) {
  return kProvenanceNames.at(static_cast<std::size_t>(value));
}
inline bool parse_name(std::string_view name, Provenance& value) {
  return find_enumerator(kProvenanceNames, name, value);
}

}  // namespace wikicrawl
