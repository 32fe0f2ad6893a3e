#pragma once

#include <functional>
#include <optional>
#include <string>

#include "extract/text_builder.h"
#include "html/document.h"

namespace wikicrawl {

using NodeTest = std::function<bool(const html::Node&)>;

/// Returns the text of one element of a wiki page on one line, without boilerplate and without the elements
/// that `leave_out` picks.
std::string read_line(const html::Node& element, const NodeTest& leave_out = nullptr);
/// Returns an element's text with its line ends.
std::string read_lines(const html::Node& element, const NodeTest& leave_out = nullptr);

/// Returns a superscript or subscript of digits in Unicode's characters for them. Nothing for any other
/// element, such as the raised letters of an abbreviation.
std::optional<std::string> read_shifted(const html::Node& element);

/// Returns whether the element, when rendered, separates the text on its two sides.
bool takes_room(const html::Node& element);
/// Returns whether its text is struck out.
bool is_struck(const html::Node& element);

}  // namespace wikicrawl
