#pragma once

#include <functional>
#include <optional>
#include <string>

#include "extract/section.h"
#include "extract/text_builder.h"
#include "html/document.h"

namespace wikicrawl {

class SiteEngine;

/// Returns the text of a page's content area, which is written in `language`.
PageText read_text(const html::Node& content, const SiteEngine& engine, std::string_view language);

/// Returns the text of a page's content, cut at its headings.
TextSections read_sections(const html::Node& content, const SiteEngine& engine);

using NodeTest = std::function<bool(const html::Node&)>;

/// Returns the text of one element of a wiki page on one line, without boilerplate and without the elements
/// that `leave_out` picks.
std::string read_line(const html::Node& element, const NodeTest& leave_out = nullptr);
/// Returns an element's text with its line ends.
std::string read_lines(const html::Node& element, const NodeTest& leave_out = nullptr);

/// Returns a superscript or subscript of digits in Unicode's characters for them. Nothing for any other
/// element, such as the raised letters of an abbreviation.
std::optional<std::string> read_shifted(const html::Node& element);

}  // namespace wikicrawl
