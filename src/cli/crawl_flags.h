#pragma once

#include <vector>

#include "cli/command.h"
#include "crawl/request.h"

// What the commands that send requests have in common.
namespace wikicrawl::cli {

std::vector<Option> crawl_flags();
/// The crawl flags plus those of `refresh`.
std::vector<Option> refresh_flags();
CrawlRequest read_crawl_flags(const Arguments& arguments);

/// Runs a crawl with a progress display and signal handling, logs how it ended, and returns the exit code.
int run_attended(CrawlRequest options, const Arguments& arguments);

}  // namespace wikicrawl::cli
