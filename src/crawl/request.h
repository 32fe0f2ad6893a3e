#pragma once

#include "model/namespace_choice.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

/// The public options, and those that only the command line has. Adding these to CrawlOptions would break
/// programs that were linked against the released library.
struct CrawlRequest : CrawlOptions {
  CrawlRequest() = default;
  explicit CrawlRequest(CrawlOptions options) : CrawlOptions(std::move(options)) {}

  Strings namespace_names;  ///< Beside `namespaces`, and only if that is given.
  bool titles_are_whole_wiki = false;
  std::optional<bool> fetches_wikitext;
  std::optional<bool> includes_noindex;
  std::optional<double> max_degraded_percent;
  std::optional<double> min_edit_age;
  std::optional<std::string> variant;
  std::optional<std::string> user;
  std::optional<std::string> password_file;
  std::optional<std::string> header_file;
  std::optional<std::string> cookie_file;
  std::optional<bool> allows_plain_http;

  [[nodiscard]] std::optional<NamespaceChoice> namespace_choice() const {
    return namespaces ? std::optional(NamespaceChoice{*namespaces, namespace_names}) : std::nullopt;
  }
};

}  // namespace wikicrawl
