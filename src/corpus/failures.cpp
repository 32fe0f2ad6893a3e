#include "corpus/failures.h"

#include "model/accounting.h"

namespace wikicrawl {

Failure failure_of(const Snapshot& snapshot, const UrlRecord& record) {
  const char* state = record.state == UrlState::Failed ? "failed"
                      : record.state == UrlState::Gone ? "gone"
                                                       : "missing";
  return {record.url,      state,
          record.reason,   std::string(name_of(why_missing(record))),
          record.attempts, snapshot.linking_page(record)};
}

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
