#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl {

/// Visits the items of a user's list, plain or gzipped: one per line, or one column of a tab-separated or
/// .csv file. That is the column headed "word", "title" or "url", else the first. Blank lines and comments
/// that start with "# " are skipped. Items are in NFC, with single spaces and no invisible marks. `name` is
/// the file's name. Returns the column's heading, or an empty string.
std::string visit_list(std::string_view bytes, std::string_view name,
                       const std::function<void(std::string)>& visit);

Strings parse_list(std::string_view bytes, std::string_view name);
Strings read_list_file(const std::string& path);
/// Returns the list's whole text, unpacked and in UTF-8.
std::string list_text(std::string_view bytes, std::string_view name);

}  // namespace wikicrawl
