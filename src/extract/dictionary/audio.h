#pragma once

#include "extract/dictionary/outline.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds the recordings that a section plays or links to.
void read_audio(const Section& section, const Edition& edition, Entry& entry);

}  // namespace wikicrawl
