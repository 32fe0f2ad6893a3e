#pragma once

#include "cli/file_export.h"

namespace wikicrawl::cli {

// The exports of page text. Each throws a usage Error for a wrong flag.

std::vector<Option> page_flags();
Export page_export(const Arguments& arguments);

std::vector<Option> dataset_flags();
Export dataset_export(const Arguments& arguments);

}  // namespace wikicrawl::cli
