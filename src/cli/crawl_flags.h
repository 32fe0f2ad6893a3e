#pragma once

#include <vector>

#include "cli/command.h"
#include "wikicrawl/crawl.h"

// What the commands that send requests have in common.
namespace wikicrawl::cli {

std::vector<Option> crawl_flags();
/// The crawl flags plus those of `refresh`.
std::vector<Option> refresh_flags();
CrawlOptions read_crawl_flags(const Arguments& arguments);

/// Runs a crawl with a progress display and signal handling, logs how it ended, and returns the exit code.
int run_attended(CrawlOptions options, const Arguments& arguments);

}  // namespace wikicrawl::cli
