#pragma once

#include "corpus/status.h"
#include "exporting/dictionary_export.h"

namespace wikicrawl {

/// What a StarDict dictionary is made of.
struct StarDictSource {
  const LanguageChoice& language;
  EntryFilter keep_entry;
  /// Set for a wiki that is no dictionary, whose pages are the articles.
  std::function<bool(std::string_view title)> keep_title;
  std::string name;  ///< Empty for the sites' names.
};

/// Writes `path`, which ends in .ifo, and the .idx, .dict.dz and .syn beside it. Returns the number of
/// articles.
std::uint64_t export_stardict(const Snapshot& snapshot, const Status& status, const StarDictSource& source,
                              const std::string& path);

}  // namespace wikicrawl
