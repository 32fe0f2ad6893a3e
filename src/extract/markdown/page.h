#pragma once

#include "extract/section.h"
#include "html/document.h"

namespace wikicrawl {

class SiteEngine;

}  // namespace wikicrawl

namespace wikicrawl::markdown {

/// A page's content with its lists, tables, code and formulas. The headings are plain text.
TextSections read_sections(const html::Node& content, const SiteEngine& engine);

/// The title as the only heading of level 1, then the sections.
std::string write_page(std::string_view title, const TextSections& sections);

}  // namespace wikicrawl::markdown
