#pragma once

#include "repair/rebuild.h"

namespace wikicrawl {

/// Finds the lost URLs and links again in the pages that link to them, and gives rebuilt URLs their depths.
void relink(Rebuild& rebuild);

}  // namespace wikicrawl
