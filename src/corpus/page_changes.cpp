#include "corpus/page_changes.h"

#include <fmt/format.h>

namespace wikicrawl {
namespace {

std::uint32_t hash_of(const PageHead& head) {
  return static_cast<std::uint32_t>(hash64(head.text_digest)) | 1U;
}

}  // namespace

std::string PageChanges::describe() const {
  return fmt::format("{} added, {} changed, {} removed", counted(added, "page"), with_commas(changed),
                     with_commas(removed));
}

CorpusMark::CorpusMark(const Snapshot& snapshot)
    : last_change_(snapshot.counters().last_change), texts_(snapshot.counters().last_id + 1) {
  snapshot.scan_all_pages([&](const PageHead& head) { texts_.at(head.id) = hash_of(head); });
}

PageChanges CorpusMark::changes_in(const Snapshot& later) const {
  PageChanges changes;
  later.for_each_change(last_change_, [&](std::uint64_t /*change*/, UrlId id) {
    const std::optional<PageHead> head = later.page_of(id);
    const std::uint32_t before = id < texts_.size() ? texts_[id] : 0;
    if (before != (head ? hash_of(*head) : 0))
      ++(before == 0 ? changes.added : head ? changes.changed : changes.removed);
    return true;
  });
  return changes;
}

}  // namespace wikicrawl
