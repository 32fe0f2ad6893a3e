#include "frontier/url_table.h"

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
  if (std::uint64_t* counter = before != nullptr ? counter_of(*before) : nullptr) --*counter;
  if (std::uint64_t* counter = counter_of(after)) ++*counter;
  if (before != nullptr && before->conditional) --counters_.rechecks;
  if (after.conditional) ++counters_.rechecks;
  store_.put_url(before, after);
  if (after.state == UrlState::Queued || (before != nullptr && before->state == UrlState::Queued))
    changed_queues_.insert(after.queue);
  if ((before != nullptr ? before->target : 0) != after.target) changes_.add(after.id);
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
    case UrlState::Skipped: {
      auto found = std::ranges::lower_bound(counters_.skipped, name_of(record.skip), {},
                                            [](const SkipCount& count) { return name_of(count.skip); });
      if (found == counters_.skipped.end() || found->skip != record.skip)
        found = counters_.skipped.insert(found, {record.skip, 0});
      return &found->count;
    }
    case UrlState::Stored:
    case UrlState::Read:
      break;
  }
  return nullptr;
}

}  // namespace wikicrawl
