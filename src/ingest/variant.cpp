#include "ingest/variant.h"

#include "base/error.h"
#include "text/languages.h"

namespace wikicrawl {

std::string variant_code(const std::string& given) {
  std::string code = normalise_language_tag(given);
  if (code.empty() && !given.empty())
    fail_option("variant", fmt::format("'{}' is no language code", given), "Write it like zh-tw or sr-el.");
  return code;
}

void set_variant(CrawlRecord& crawl, const std::string& given, const std::string& store) {
  std::string& stored = crawl.settings.variant;
  if (variant_code(given) != stored && !crawl.wikis.empty()) {
    fail_usage(
        fmt::format("the store {} holds its pages {}, and a corpus is in one variant", store,
                    stored.empty() ? "as the wiki serves them by default" : "in the variant " + stored),
        "Use a new --store.");
  }
  stored = variant_code(given);
}

}  // namespace wikicrawl
