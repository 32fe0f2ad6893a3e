#include "frontier/url_table.h"

#include "model/accounting.h"
#include "model/rate_group.h"

namespace wikicrawl {

UrlRecord UrlTable::new_record(const std::string& url, Depth depth) {
  if (last_prefix_.empty() || !url.starts_with(last_prefix_)) {
    const Url parsed = require_url(url);
    last_prefix_ = parsed.origin() + "/";
    last_queue_ = hash64(site_of(parsed));
  }
  return {.id = ++counters_.last_id, .url = url, .depth = depth, .queue = last_queue_};
}

void UrlTable::write(const UrlRecord* before, const UrlRecord& after) {
  if (before != nullptr) count(*before, -1);
  count(after, 1);
  store_.put_url(before, after);
  if (after.state == UrlState::Queued || (before != nullptr && before->state == UrlState::Queued))
    changed_queues_.insert(after.queue);
  if ((before != nullptr ? before->target : 0) != after.target) changes_.add(after.id);
}

void UrlTable::count(const UrlRecord& record, int change) {
  if (std::uint64_t* counter = counter_of(record)) *counter += change;
  if (record.conditional) counters_.rechecks += change;
  if (is_stale(record)) counters_.stale_pages += change;
  if (is_behind(record)) counters_.behind += change;

  const MissingReason reason = why_missing(record);
  if (reason == MissingReason::None) return;
  auto found = std::ranges::lower_bound(counters_.missing, reason, {}, &MissingCount::reason);
  if (found == counters_.missing.end() || found->reason != reason)
    found = counters_.missing.insert(found, {reason});
  found->count += change;
  if (found->count == 0) counters_.missing.erase(found);
}

std::uint64_t* UrlTable::counter_of(const UrlRecord& record) {
  switch (record.state) {
    case UrlState::Queued:
      return &counters_.queued;
    case UrlState::Redirect:
      return &counters_.redirects;
    case UrlState::Gone:
      return &counters_.gone;
    case UrlState::Failed:
      return &counters_.failed;
    case UrlState::Held:
      return &counters_.held;
    case UrlState::Wanted:
      return &counters_.wanted_texts;
    case UrlState::Skipped: {
      auto found = std::ranges::lower_bound(counters_.skipped, name_of(record.skip), {},
                                            [](const SkipCount& count) { return name_of(count.skip); });
      if (found == counters_.skipped.end() || found->skip != record.skip)
        found = counters_.skipped.insert(found, {record.skip, 0});
      return &found->count;
    }
    case UrlState::Stored:
    case UrlState::Read:
    case UrlState::Missing:
      break;
  }
  return nullptr;
}

}  // namespace wikicrawl
