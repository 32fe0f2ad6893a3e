#pragma once

#include "store/store.h"

namespace wikicrawl {

struct PageChanges {
  std::uint64_t added = 0;
  std::uint64_t changed = 0;  ///< In their text.
  std::uint64_t removed = 0;

  /// "3 pages added, 10 changed, 2 removed".
  [[nodiscard]] std::string describe() const;
};

/// The corpus at one moment, in four bytes a URL, to tell later what has changed.
class CorpusMark {
 public:
  explicit CorpusMark(const Snapshot& snapshot);

  [[nodiscard]] PageChanges changes_in(const Snapshot& later) const;

 private:
  std::uint64_t last_change_;
  std::vector<std::uint32_t> texts_;  ///< A hash by id; 0 where there is no page.
};

}  // namespace wikicrawl
