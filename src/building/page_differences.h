#pragma once

#include "base/disk_map.h"
#include "building/build_folder.h"
#include "corpus/page_changes.h"
#include "store/store.h"

namespace wikicrawl {

/// How a build's pages differ from those of the latest published one.
struct PageDifferences {
  PageChanges counts;
  std::uint64_t pages = 0;
  std::uint64_t text_bytes = 0;
  // Samples, as URLs.
  Strings edited;    ///< Added, removed, or changed in a new revision.
  Strings unedited;  ///< Changed in the same revision, or degraded.
};

/// Returns the revision of each of a build's pages that has one, by its URL.
DiskMap revisions_of(const Build& build);

/// Notes the pages in the draft, and writes pages.added.txt, pages.changed.txt and pages.removed.txt.
PageDifferences compare_pages(const Snapshot& snapshot, const Build& draft,
                              const std::optional<Build>& latest);

}  // namespace wikicrawl
