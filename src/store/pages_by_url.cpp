#include "store/pages_by_url.h"

#include "base/error.h"

namespace wikicrawl {
namespace {

// An index by URL would cost every import a page of the disk for each of its records.
Sorter ids_by_url(const Snapshot& snapshot) {
  Sorter ids;
  snapshot.scan_pages([&](const PageHead& head) { ids.add(head.url, number_key(head.id)); });
  return ids;
}

}  // namespace

PagesByUrl::PagesByUrl(const Snapshot& snapshot) : snapshot_(snapshot), ids_(ids_by_url(snapshot)) {}

std::optional<PageHead> PagesByUrl::next() {
  if (!cursor_.next()) return std::nullopt;
  std::optional<PageHead> head = snapshot_.page_of(read_number(cursor_.value));
  if (!head)
    fail_damaged(fmt::format("the store is damaged: the page {} cannot be found", printable(cursor_.key)),
                 kRepairAdvice);
  return head;
}

}  // namespace wikicrawl
