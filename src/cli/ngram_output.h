#pragma once

#include "cli/file_export.h"

namespace wikicrawl::cli {

std::vector<Option> ngram_flags();
/// Throws a usage Error for a wrong flag.
Export ngram_export(const Arguments& arguments);

}  // namespace wikicrawl::cli
