#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engines/page_facts.h"
#include "extract/links.h"
#include "model/article.h"

namespace wikicrawl {

struct ParsedPage {
  Article article;  ///< Has the page's own URL, which after a wiki redirect is not the requested one.
  PageFacts facts;
  std::vector<Link> links;
  std::optional<std::string> challenge;  ///< Set for a challenge or login page; says which.
};

/// Fills in the text, the blocks, the entries and any missing description. The page's other fields must be
/// set.
void read_content(const html::Node& content, const SiteEngine& engine, const Url& base, bool is_wiktionary,
                  Article& article);

/// What the source says of a page that may not say it itself.
struct KnownPage {
  const Wiki* wiki = nullptr;
  std::string_view title{};
};

/// A pure function of its arguments. `content_type` is the header, and may be empty. Throws Error if the page
/// exceeds a limit.
ParsedPage parse_page(std::string bytes, std::string_view content_type, const Url& url,
                      std::string_view agent, const KnownPage& known = {});

}  // namespace wikicrawl
