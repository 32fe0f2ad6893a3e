#pragma once

#include <vector>

#include "cli/command.h"
#include "crawl/request.h"

// What the commands that send requests have in common.
namespace wikicrawl::cli {

std::vector<Option> crawl_flags();
/// Those, and the ones of a refresh.
std::vector<Option> refresh_flags();
CrawlRequest read_crawl_flags(const Arguments& arguments);

/// Runs with a display of progress and clean stops, says how it ended, and returns the exit code.
int run_attended(CrawlRequest options, const Arguments& arguments);

}  // namespace wikicrawl::cli
