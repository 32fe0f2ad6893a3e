#pragma once

#include <string>

#include "importing/formats.h"

namespace wikicrawl {

/// The wiki's settings as the dump's header gives them, and a siteinfo.json beside the dump at `path`. Throws
/// BadInputFile if that cannot be read.
WikiSettings settings_of_dump(const std::string& path, const ImportFormat& dump);

}  // namespace wikicrawl
