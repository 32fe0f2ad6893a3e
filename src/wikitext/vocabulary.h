#pragma once

#include <string_view>

#include "base/strings.h"
#include "base/tables.h"

namespace wikicrawl::wikitext {

/// Returns the names in the rows of data/wikitext.tsv with this role.
const StringSet& vocabulary(std::string_view role);

/// Returns the rows with this role one by one, without the role.
const std::vector<TableRow>& vocabulary_rows(std::string_view role);

/// Returns whether it is a common extension tag, for a wiki whose own list of them is unknown.
bool is_usual_extension_tag(std::string_view lower_case_name);

/// Returns the length of the URL scheme, such as "https://", that the text starts with; else 0.
std::size_t protocol_size(std::string_view text);

}  // namespace wikicrawl::wikitext
