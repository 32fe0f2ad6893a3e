#pragma once

#include <string>
#include <string_view>

namespace wikicrawl {

/// Returns the text for a unit's code of {{convert}}, by data/units.tsv. An unknown code gives kHoleMark.
std::string unit_text(std::string_view code);

}  // namespace wikicrawl
