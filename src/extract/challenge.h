#pragma once

#include <optional>
#include <string>

#include "engines/page_facts.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

inline constexpr std::string_view kLoginPage = "a login page";

/// Returns "a browser check" or "a login page" if the page is one, by the signs in data/challenges.tsv.
std::optional<std::string> find_challenge(const html::Document& document, const PageFacts& facts,
                                          const PageContent& page);

/// Returns whether it is an error page in spite of its status: a short one that quotes its own path and says
/// that it was not found.
bool is_soft_404(const PageFacts& facts, const PageContent& page, const Url& url);

}  // namespace wikicrawl
