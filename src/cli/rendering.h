#pragma once

#include <string>

#include "rendering/reextract.h"

namespace wikicrawl::cli {

/// Runs `work` and shows "LABEL 1,204 of 9,000 pages, 80/s, 97 s left".
ReextractProgress with_progress(const char* label,
                                const std::function<ReextractProgress(const ShowReextractProgress&)>& work);

/// Renders the store's unrendered pages, if it has any, and says how that went. Returns the exit code.
int render_and_report(const std::string& location);

/// Throws Error if there were any.
void require_no_damaged_originals(const ReextractProgress& result);

}  // namespace wikicrawl::cli
