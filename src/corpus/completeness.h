#pragma once

#include "corpus/status.h"

namespace wikicrawl {

/// Sets the status's `coverage`, `caveat`, `why_incomplete`, `notes`, `site_pages` and `found_by` from its
/// other fields.
void judge_completeness(Status& status);

}  // namespace wikicrawl
