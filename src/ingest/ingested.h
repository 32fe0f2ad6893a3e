#pragma once

#include "model/fetch_result.h"
#include "model/wiki.h"

namespace wikicrawl {

/// What the pipeline has made of a page.
struct Ingested {
  /// Fetched, Redirected, Gone or Failed. A failure is final if the page passes a limit, and a refusal if
  /// another page came in its place, such as a login page. Any other failure is a damaged page.
  FetchResult result;
  std::optional<Wiki> wiki{};   ///< What the page tells of its wiki.
  bool is_from_wiki = false;    ///< A wiki served it, and it is no special page.
  std::uint64_t signature = 0;  ///< Equal for pages that look alike; 0 for a wiki redirect.
  std::string advice{};         ///< What the user can do if every page is refused like this.
  LoginDemand login = LoginDemand::None;

  /// Returns the result if it has a page for the corpus, or else null.
  [[nodiscard]] Fetched* with_page() {
    auto* fetched = std::get_if<Fetched>(&result);
    return fetched != nullptr && fetched->page() != nullptr ? fetched : nullptr;
  }
};

}  // namespace wikicrawl
