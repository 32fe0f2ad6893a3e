#pragma once

#include "base/disk_map.h"
#include "store/store.h"

namespace wikicrawl {

/// Gives each page a key that is unique in the corpus. It is a hash of the wiki and the page's id, so it
/// lasts through a rename. A page without an id, or whose id a later revision has under another title, has a
/// hash of its URL.
class PageKeys {
 public:
  explicit PageKeys(const Snapshot& snapshot);

  /// Safe on any thread.
  [[nodiscard]] std::string key_of(const PageHead& head) const;

 private:
  [[nodiscard]] std::string wiki_and_id(const PageHead& head) const;

  const Wikis wikis_;
  StringSet shared_sites_;  ///< Those with several wikis.
  DiskMap superseded_;
};

}  // namespace wikicrawl
