#include "corpus/listing_failure.h"

#include <fmt/format.h>

namespace wikicrawl {

std::string describe_failure(SourceKind kind, const ListingRun& run, bool has_api) {
  // Only robots.txt closes the other kinds.
  const bool api_would_help = run.is_closed && kind != SourceKind::Sitemap && has_api;
  return fmt::format("{} {} ({}).{}", source_name(kind), run.is_closed ? "is closed" : "failed", run.failure,
                     api_would_help ? " With --allow-api, the wiki's API is asked all the same." : "");
}

}  // namespace wikicrawl
