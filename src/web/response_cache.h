#pragma once

#include <list>
#include <mutex>
#include <optional>

#include "web/message.h"

namespace wikicrawl::web {

/// An LRU cache of replies, bounded in bytes, for one version of the store.
class ResponseCache {
 public:
  explicit ResponseCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// Looks a reply up. A different `version` from the last call's empties the cache.
  std::optional<Reply> find(const std::string& version, const std::string& key);
  void keep(const std::string& version, const std::string& key, const Reply& reply);

 private:
  using Item = std::pair<std::string, Reply>;

  std::size_t most_bytes_;
  std::mutex mutex_;
  std::string version_;
  std::list<Item> entries_;  ///< Most recently used first.
  std::unordered_map<std::string_view, std::list<Item>::iterator> by_key_;
  std::size_t bytes_ = 0;
};

}  // namespace wikicrawl::web
