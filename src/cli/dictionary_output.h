#pragma once

#include "cli/file_export.h"

namespace wikicrawl::cli {

// The exports of a dictionary. Each throws a usage Error for a wrong flag.

std::vector<Option> entry_flags();
Export entry_export(const Arguments& arguments);

std::vector<Option> form_flags();
Export form_export(const Arguments& arguments);

std::vector<Option> translation_flags();
Export translation_export(const Arguments& arguments);

std::vector<Option> sqlite_flags();
Export sqlite_export(const Arguments& arguments);

}  // namespace wikicrawl::cli
