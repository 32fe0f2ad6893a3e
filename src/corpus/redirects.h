#pragma once

#include "base/disk_map.h"
#include "store/store.h"

namespace wikicrawl {

/// Returns the title by which a redirect leads to the page at `target`. Empty for a URL that is no wiki's
/// redirect, such as another spelling of the same title.
std::string title_of_redirect(const Wikis& wikis, const UrlRecord& redirect, const std::string& target);

/// The titles that lead to each page. Any thread may ask.
class Redirects {
 public:
  explicit Redirects(const Snapshot& snapshot);

  /// Returns them sorted.
  [[nodiscard]] Strings titles_of(UrlId page) const;

 private:
  DiskMap titles_;
};

}  // namespace wikicrawl
