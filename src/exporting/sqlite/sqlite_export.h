#pragma once

#include "base/files.h"
#include "corpus/status.h"
#include "extract/language_choice.h"

namespace wikicrawl {

/// Returns the number of pages.
std::uint64_t export_sqlite(const Snapshot& snapshot, const Status& status, const LanguageChoice& language,
                            Output& output);

}  // namespace wikicrawl
