#pragma once

#include <functional>
#include <string>

#include "extract/text_builder.h"
#include "html/document.h"

namespace wikicrawl {

class SiteEngine;

/// The text of a page's content area, which is written in `language`.
PageText read_text(const html::Node& content, const SiteEngine& engine, std::string_view language);

using NodeTest = std::function<bool(const html::Node&)>;

/// The text of one element of a wiki page on one line, without boilerplate and without the elements
/// that `leave_out` picks.
std::string read_line(const html::Node& element, const NodeTest& leave_out = nullptr);
/// The same with its line ends.
std::string read_lines(const html::Node& element, const NodeTest& leave_out = nullptr);

}  // namespace wikicrawl
