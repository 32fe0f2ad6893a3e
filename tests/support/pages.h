#pragma once

#include <string>
#include <string_view>

#include "base/strings.h"
#include "extract/extractor.h"

namespace wikicrawl::testing {

/// A page as a MediaWiki at /wiki/ serves it.
struct WikiPage {
  std::string title;
  std::string content;
  int namespace_id = 0;
  std::string lang = "en";
  std::string redirected_from;
  std::string head;
  int revision = 7;

  [[nodiscard]] std::string html() const;
};

std::string wiki_path(std::string_view title);
/// Links to these titles, with no text of their own.
std::string wiki_links(const Strings& titles);

ParsedPage parse(const std::string& html, std::string_view url = "https://wiki.test/wiki/Sample");

}  // namespace wikicrawl::testing
