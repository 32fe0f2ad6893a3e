#pragma once

#include <functional>

#include "html/document.h"

namespace wikicrawl::markdown {

/// Returns whether the table only arranges other content, which a Markdown table could not hold.
bool is_layout_table(const html::Node& table);

/// Returns a pipe table after its caption. A cell that spans several has its text in the first.
std::string write_table(const html::Node& table, const std::function<bool(const html::Node&)>& is_left_out,
                        const std::function<std::string(const html::Node& cell)>& read_cell);

}  // namespace wikicrawl::markdown
