#pragma once

#include <string>

#include "importing/formats.h"

namespace wikicrawl {

/// Reads the wiki's settings from the dump's header, and from a siteinfo.json beside the dump at `path`.
/// Throws BadInputFile if that cannot be read.
WikiSettings settings_of_dump(const std::string& path, const ImportFormat& dump);

}  // namespace wikicrawl
