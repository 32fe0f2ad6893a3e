#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::wikitext {

/// Marks the place of a call that showed nothing. XML cannot contain it.
inline constexpr std::string_view kOmission = "\x01";

/// Removes the marks, with the brackets, quotes and separators that they leave without content: "Andorra (; ,
/// ) is" becomes "Andorra is". One in the place of a word becomes kHoleMark.
std::string tidy_omissions(std::string text);

}  // namespace wikicrawl::wikitext
