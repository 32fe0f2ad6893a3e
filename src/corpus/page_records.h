#pragma once

#include "corpus/duplicates.h"
#include "corpus/redirects.h"

namespace wikicrawl {

/// Makes the records of pages, with the fields that depend on the rest of the corpus. Any thread may ask.
class PageRecords {
 public:
  explicit PageRecords(const Snapshot& snapshot) : duplicates(snapshot), redirects_(snapshot) {}

  [[nodiscard]] Page record_of(const PageHead& head, const Article& article) const {
    Page page = to_public(article);
    page.duplicate_of = duplicates.original_of(head.id);
    page.redirects = redirects_.titles_of(head.id);
    return page;
  }

  const Duplicates duplicates;

 private:
  const Redirects redirects_;
};

}  // namespace wikicrawl
