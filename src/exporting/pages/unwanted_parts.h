#pragma once

#include "extract/section.h"
#include "rendering/stored_html.h"

namespace wikicrawl {

// What a text corpus may not want, by data/corpus_filters.tsv.

/// Returns whether it is a disambiguation page. `html` is null if the page's original cannot be read.
bool is_disambiguation(const Page& page, const PageHtml* html);

/// Removes the sections of references and links, with their subsections.
void remove_reference_sections(TextSections& sections);

}  // namespace wikicrawl
