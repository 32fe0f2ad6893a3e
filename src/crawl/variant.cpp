#include "crawl/variant.h"

#include "base/error.h"
#include "text/languages.h"

namespace wikicrawl {
namespace {

/// Other sites use the parameter for other things, such as "dark" or a product's number.
bool looks_like_a_variant(std::string_view value) {
  const std::size_t letters = before(normalise_language_tag(value), "-").size();
  return (letters == 2 || letters == 3) && contains(value, "-");
}

}  // namespace

std::string choose_variant(const CrawlRecord& remembered, const CrawlRequest& options) {
  std::optional<std::string> chosen;
  const auto choose = [&](const std::string& given) {
    const std::string code = normalise_language_tag(given);
    if (code.empty() && !given.empty())
      fail_usage("--variant '{}' is no language code. Write it like zh-tw or sr-el.", given);
    if (chosen && code != *chosen)
      fail_usage("a start URL asks for the variant '{}', and --variant or another URL for '{}'. Give one.",
                 code, *chosen);
    chosen = code;
  };
  if (options.variant) choose(*options.variant);
  for (const std::string& text : options.urls) {
    // Release 0.1.0 ignored the parameter, and its crawls go on as they began.
    const Url url = require_url(text);
    if (has(remembered.start_urls, url.str())) continue;
    for (const auto& [name, value] : url.parameters()) {
      if (name == "variant" && looks_like_a_variant(value)) choose(value);
    }
  }

  const std::string& stored = remembered.settings.variant;
  if (chosen && *chosen != stored && !remembered.wikis.empty()) {
    fail_usage("the store {} holds its pages {}, and a corpus is in one variant. Use a new --store.",
               options.store,
               stored.empty() ? "as the wiki serves them by default" : "in the variant " + stored);
  }
  return chosen.value_or(stored);
}

}  // namespace wikicrawl
