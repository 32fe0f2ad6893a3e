#pragma once

#include "extract/section.h"
#include "html/document.h"

namespace wikicrawl {

class SiteEngine;

}  // namespace wikicrawl

namespace wikicrawl::markdown {

/// Returns a page's content as Markdown, with its lists, tables, code and formulas. The headings are plain
/// text.
TextSections read_sections(const html::Node& content, const SiteEngine& engine);

/// Returns the title as the only heading of level 1, then the sections.
std::string write_page(std::string_view title, const TextSections& sections);

}  // namespace wikicrawl::markdown
