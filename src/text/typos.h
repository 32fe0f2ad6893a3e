#pragma once

#include "base/strings.h"

namespace wikicrawl {

/// Returns each spelling that one typing mistake turns into `word`: two letters swapped, or one left out,
/// added or replaced. New letters are of the word's own scripts, and have neither case nor accents.
Strings typo_corrections(std::string_view word);

}  // namespace wikicrawl
