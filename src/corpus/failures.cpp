#include "corpus/failures.h"

#include "model/accounting.h"

namespace wikicrawl {

std::vector<UrlId> failed_urls(const Snapshot& snapshot, bool with_dead_links) {
  std::vector<UrlId> ids = snapshot.urls_in_state(UrlState::Failed);
  std::ranges::copy(snapshot.urls_in_state(UrlState::Missing), std::back_inserter(ids));
  // There can be millions of skipped URLs, and only robots.txt makes one missing.
  if (snapshot.counters().missing_for(MissingReason::Robots) > 0) {
    snapshot.for_each_in_state(UrlState::Skipped, [&](const UrlRecord& record) {
      if (why_missing(record) != MissingReason::None) ids.push_back(record.id);
    });
  }
  if (with_dead_links) std::ranges::copy(snapshot.urls_in_state(UrlState::Gone), std::back_inserter(ids));
  return ids;
}

}  // namespace wikicrawl
