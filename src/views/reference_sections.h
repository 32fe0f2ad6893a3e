#pragma once

#include "views/page_view.h"

namespace wikicrawl {

/// Removes the sections of references and links, which are known by data/reference_headings.tsv or by their
/// content. Returns whether there was one.
bool remove_reference_sections(const Article& article, std::vector<PageSection>& sections);

}  // namespace wikicrawl
