#pragma once

#include "exporting/manifest.h"
#include "extract/language_choice.h"

namespace wikicrawl {

/// Writes `path`, which ends in .ifo, and the .idx, .dict and .syn beside it. Returns the number of articles.
std::uint64_t export_stardict(const Snapshot& snapshot, const Status& status, const LanguageChoice& language,
                              const std::string& path);

}  // namespace wikicrawl
