#pragma once

#include "corpus/duplicates.h"

namespace wikicrawl {

/// Makes the records of pages, with the fields that depend on the rest of the corpus. Any thread may ask.
class PageRecords {
 public:
  explicit PageRecords(const Snapshot& snapshot) : duplicates(snapshot) {}

  [[nodiscard]] Page record_of(const PageHead& head, Article article) const {
    Page page = to_public(std::move(article));
    page.duplicate_of = duplicates.original_of(head.id);
    return page;
  }

  const Duplicates duplicates;
};

}  // namespace wikicrawl
