#pragma once

#include <string_view>

#include "base/strings.h"
#include "base/tables.h"

namespace wikicrawl::wikitext {

/// The names in the rows of data/wikitext.tsv with this role.
const StringSet& vocabulary(std::string_view role);

/// The same rows one by one, without their role.
const std::vector<TableRow>& vocabulary_rows(std::string_view role);

/// For a wiki whose own list of them is unknown.
bool is_usual_extension_tag(std::string_view lower_case_name);

/// The length of the URL scheme, such as "https://", that the text starts with; else 0.
std::size_t protocol_size(std::string_view text);

}  // namespace wikicrawl::wikitext
