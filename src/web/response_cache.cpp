#include "web/response_cache.h"

namespace wikicrawl::web {
namespace {

std::size_t bytes_of(const std::string& key, const Reply& reply) {
  return key.size() + reply.body.size() + (2 * sizeof(Reply));
}

}  // namespace

std::optional<Reply> ResponseCache::find(const std::string& version, const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(version_, version) != version) {
    by_key_.clear();
    entries_.clear();
    bytes_ = 0;
  }
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return std::nullopt;
  entries_.splice(entries_.begin(), entries_, found->second);
  return entries_.front().second;
}

void ResponseCache::keep(const std::string& version, const std::string& key, const Reply& reply) {
  const std::scoped_lock lock(mutex_);
  if (version != version_ || by_key_.contains(key) || bytes_of(key, reply) > most_bytes_) return;
  entries_.emplace_front(key, reply);
  by_key_.emplace(entries_.front().first, entries_.begin());
  for (bytes_ += bytes_of(key, reply); bytes_ > most_bytes_; entries_.pop_back()) {
    bytes_ -= bytes_of(entries_.back().first, entries_.back().second);
    by_key_.erase(entries_.back().first);
  }
}

}  // namespace wikicrawl::web
