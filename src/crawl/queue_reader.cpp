#include "crawl/queue_reader.h"

namespace wikicrawl {

std::optional<UrlRecord> QueueReader::peek(QueueId queue) {
  if (const auto known = heads_.find(queue); known != heads_.end()) return known->second;
  const auto snapshot = store_.snapshot();
  const UrlId id = snapshot->first_queued(queue, [this](UrlId queued) { return claims_.contains(queued); });
  return heads_[queue] = id == 0 ? std::nullopt : std::optional(snapshot->url(id));
}

std::vector<UrlRecord> QueueReader::peek(QueueId queue, std::size_t count) const {
  const auto snapshot = store_.snapshot();
  std::vector<UrlId> ids;
  static_cast<void>(snapshot->first_queued(queue, [&](UrlId queued) {
    if (ids.size() == count) return false;
    if (!claims_.contains(queued)) ids.push_back(queued);
    return true;
  }));
  snapshot->prefetch_records(ids, false);
  std::vector<UrlRecord> records;
  for (const UrlId id : ids) records.push_back(snapshot->url(id));
  return records;
}

void QueueReader::claim(UrlId id, QueueId site) {
  claims_.emplace(id, site);
  for (const QueueId queue : {site, listing_queue(site)}) {
    const auto head = heads_.find(queue);
    if (head != heads_.end() && head->second && head->second->id == id) heads_.erase(head);
  }
}

void QueueReader::release_site(QueueId site) {
  std::erase_if(claims_, [&](const auto& claim) { return claim.second == site; });
  invalidate(site);
  invalidate(listing_queue(site));
}

}  // namespace wikicrawl
