#pragma once

#include "base/files.h"
#include "exporting/pages/corpus_pages.h"

namespace wikicrawl {

/// All but the first leave out duplicates.
enum class PageFormat : std::uint8_t {
  JsonLines,
  Text,  ///< The title, the text and a blank line.
  Markdown,
  Sentences,
};

/// Returns the number of pages written.
std::uint64_t export_pages(const Snapshot& snapshot, PageFormat format, CorpusOptions options,
                           Output& output);

}  // namespace wikicrawl
