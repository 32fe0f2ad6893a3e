#pragma once

#include <string_view>

#include "html/document.h"

namespace wikicrawl {

/// Returns whether the element is what a wiki shows for a call that failed: a script's error, or a red link
/// to a missing template. `language` is the wiki's.
bool is_failed_call(const html::Node& element, std::string_view language);

}  // namespace wikicrawl
