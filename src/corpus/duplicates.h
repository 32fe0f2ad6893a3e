#pragma once

#include "base/disk_map.h"
#include "store/store.h"

namespace wikicrawl {

/// Returns whether `page` stands for `other` if they have the same text: the shorter URL does, and then the
/// earlier.
inline bool represents(const PageHead& page, const PageHead& other) {
  return page.url.size() != other.url.size() ? page.url.size() < other.url.size() : page.url < other.url;
}

/// Finds the pages that share a key. Maps the number_key() of each one's id to the URL of the first by
/// `precedes`, which is itself left out. So is a page with an empty key.
DiskMap find_repeats(const Snapshot& snapshot, const std::function<std::string(const PageHead&)>& key_of,
                     const std::function<bool(const PageHead&, const PageHead&)>& precedes);

/// The pages that have another's text. They are found by reading every head, because an index of texts would
/// cost each write a random page of the disk. Any thread may ask.
class Duplicates {
 public:
  explicit Duplicates(const Snapshot& snapshot)
      : originals_(find_repeats(snapshot, &PageHead::text_digest, represents)) {}

  /// Returns the URL that stands for the page's text, unless that is its own.
  [[nodiscard]] std::optional<std::string> original_of(UrlId page) const;

 private:
  DiskMap originals_;
};

}  // namespace wikicrawl
