#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/files.h"

namespace wikicrawl {

/// Writes a ZIP file with these names and contents.
void write_zip(const std::vector<std::pair<std::string, std::string_view>>& files, TempFile& target);

}  // namespace wikicrawl
