#include "crawl/site_directory.h"

#include "model/rate_group.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

SiteDirectory::Entry entry_for(const Url& url, bool is_outside) {
  return {site_of(url), rate_group_of(url), is_outside, is_loopback(url.host)};
}

}  // namespace

bool SiteDirectory::add_own(const Strings& authorities) {
  if (std::exchange(authorities_seen_, authorities.size()) == authorities.size()) return false;
  for (const std::string& authority : authorities) {
    Entry entry = entry_for(url_of_authority(authority), false);
    const QueueId queue = hash64(entry.site);
    outside_.erase(queue);
    own_.emplace(queue, std::move(entry));
  }
  return true;
}

RateGroupIds SiteDirectory::scan_queues(const Snapshot& store) {
  RateGroupIds groups;
  std::map<QueueId, Entry> known = std::exchange(outside_, {});
  std::vector<UrlId> unknown;
  for (const auto& [queue, first] : store.queue_heads()) {
    const auto own = own_.find(own_.contains(queue) ? queue : listing_queue(queue));
    if (own != own_.end()) {
      groups.insert(hash64(own->second.rate_group));
    } else if (auto node = known.extract(queue)) {
      outside_.insert(std::move(node));
    } else {
      unknown.push_back(first);
    }
  }
  store.prefetch_records(unknown, false);
  for (const UrlId id : unknown) {
    const UrlRecord record = store.url(id);
    Entry entry = entry_for(require_url(record.url), true);
    if (hash64(entry.site) == record.queue) outside_.emplace(record.queue, std::move(entry));
  }
  for (const auto& [queue, entry] : outside_) groups.insert(hash64(entry.rate_group));
  return groups;
}

RateGroupIds SiteDirectory::own_groups() const {
  RateGroupIds groups;
  for (const auto& [queue, entry] : own_) groups.insert(hash64(entry.rate_group));
  return groups;
}

void SiteDirectory::for_each(const std::function<void(const Entry&)>& visit) const {
  for (const auto& [queue, entry] : own_) visit(entry);
  for (const auto& [queue, entry] : outside_) visit(entry);
}

}  // namespace wikicrawl
