#pragma once

#include "html/selector.h"

// The selectors of data/page_parts.tsv, by their role.
namespace wikicrawl {

html::Selectors any_selector_for(std::string_view role);
/// Returns the selectors separately, for roles where the first one that matches wins.
std::vector<html::Selectors> each_selector_for(std::string_view role);

}  // namespace wikicrawl
