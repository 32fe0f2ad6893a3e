#pragma once

#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl {

/// The items of a list that a person typed or saved: one a line, or the first column of a tab-separated
/// or .csv file, whose heading is passed over. So are blank lines, and comments that start with "# ".
/// Items are in NFC, with single spaces and no invisible marks. `name` is the file's, for errors.
Strings parse_list(std::string_view bytes, std::string_view name);

Strings read_list_file(const std::string& path);

}  // namespace wikicrawl
