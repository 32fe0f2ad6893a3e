#pragma once

#include <optional>

#include "html/document.h"

namespace wikicrawl::markdown {

/// Returns the formula as TeX between dollar signs; nothing for another element, or for a formula without its
/// source.
std::optional<std::string> read_formula(const html::Node& element);

}  // namespace wikicrawl::markdown
