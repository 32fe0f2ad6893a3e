#pragma once

#include "repair/rebuild.h"

namespace wikicrawl {

/// Makes each URL's record and page whole from the parts that are left, and writes them with their indexes.
void recover_pages(Rebuild& rebuild);

}  // namespace wikicrawl
