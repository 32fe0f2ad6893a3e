#include "crawl/variant.h"

#include "base/error.h"
#include "ingest/variant.h"
#include "text/languages.h"

namespace wikicrawl {
namespace {

/// Returns whether a URL's `variant` parameter names a language variant. Other sites use the parameter for
/// other things, such as "dark" or a product's number.
bool looks_like_a_variant(std::string_view value) {
  const std::size_t letters = before(normalise_language_tag(value), "-").size();
  return (letters == 2 || letters == 3) && contains(value, "-");
}

}  // namespace

void choose_variant(CrawlRecord& crawl, const CrawlOptions& options) {
  std::optional<std::string> chosen;
  const auto choose = [&](const std::string& given) {
    const std::string code = variant_code(given);
    if (chosen && code != *chosen)
      fail_usage(fmt::format("a start URL asks for the variant '{}', and --variant or another URL for '{}'",
                             code, *chosen),
                 "Give one.");
    chosen = code;
  };
  if (options.variant) choose(*options.variant);
  for (const std::string& text : options.urls) {
    // A start URL that the store already has keeps the variant that it was crawled in.
    const Url url = require_url(text, "urls");
    if (has(crawl.start_urls, url.str())) continue;
    for (const auto& [name, value] : url.parameters()) {
      if (name == "variant" && looks_like_a_variant(value)) choose(value);
    }
  }

  if (chosen) set_variant(crawl, *chosen, options.store);
}

}  // namespace wikicrawl
