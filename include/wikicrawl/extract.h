#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wikicrawl/error.h"
#include "wikicrawl/page.h"

namespace wikicrawl {

/// What one page holds.
struct Extraction {
  Page page;
  std::vector<std::string> links;  ///< Absolute URLs, each once, in the page's order.
  std::vector<Entry> entries;
};

/// Reads the bytes of one HTML page that was served at `url`. Uses no store and no network, and is
/// safe to call from any number of threads. Throws Error if `url` is not an http or https URL.
WIKICRAWL_API Extraction extract(std::string_view html, std::string_view url);
/// Does the same for a saved page, which may be in gzip. "-" is standard input.
WIKICRAWL_API Extraction extract_file(const std::string& path, std::string_view url);

}  // namespace wikicrawl
