#pragma once

#include <cstdint>

#include "base/files.h"
#include "extract/language_choice.h"
#include "store/store.h"

namespace wikicrawl {

enum class PageFormat : std::uint8_t {
  JsonLines,
  Text,  ///< The title, the text and a blank line; without duplicates.
};

/// Returns the number of pages written.
std::uint64_t export_pages(const Snapshot& snapshot, PageFormat format, const LanguageChoice& language,
                           Output& output);

}  // namespace wikicrawl
