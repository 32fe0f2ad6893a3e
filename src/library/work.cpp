#include "library/work.h"

#include "rendering/reextract.h"

namespace wikicrawl {

Work work_in(const Snapshot& snapshot, const Status& status) {
  const Counters& counters = status.counters;
  const auto is_open = [](const ImportedFile& file) {
    return file.state == SourceState::Running && !file.identity.empty();
  };
  const ImportedFile* file = find_source<ImportedFile>(counters.sources, is_open);
  const auto is_refreshing = [](const ChangeFeed& feed) { return feed.refresh != RefreshStage::Done; };
  const bool refreshes =
      counters.rechecks > 0 || find_source<ChangeFeed>(counters.sources, is_refreshing) != nullptr;

  if (const auto last = unfinished_reextract(snapshot)) return {"reextract", *last, counters.last_id};
  if (file != nullptr && !refreshes) return {"import", file->bytes_read, file->size, file->name};
  if (const RenderState& rendering = counters.rendering; rendering.unrendered() > 0 && counters.queued == 0)
    return {"render", rendering.pages - rendering.unrendered(), rendering.pages};
  if (counters.queued == 0 && !refreshes) return {};
  // A stored page that is queued again is not done.
  const std::uint64_t known = snapshot.page_count() + counters.gone + counters.redirects + counters.failed;
  const std::uint64_t done = known - std::min(known, counters.rechecks);
  return {refreshes ? "refresh" : "crawl", done, done + counters.queued};
}

}  // namespace wikicrawl
