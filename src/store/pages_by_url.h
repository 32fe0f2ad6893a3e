#pragma once

#include "base/sorter.h"
#include "store/store.h"

namespace wikicrawl {

/// Reads a snapshot's pages in the byte order of their URLs, in bounded memory.
class PagesByUrl {
 public:
  explicit PagesByUrl(const Snapshot& snapshot);
  PagesByUrl(const PagesByUrl&) = delete;
  PagesByUrl& operator=(const PagesByUrl&) = delete;
  ~PagesByUrl() = default;

  /// Returns the next page, or nothing at the end.
  std::optional<PageHead> next();

 private:
  const Snapshot& snapshot_;
  const Sorter ids_;
  Sorter::Cursor cursor_{ids_};
};

}  // namespace wikicrawl
