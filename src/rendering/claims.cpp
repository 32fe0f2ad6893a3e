#include "rendering/claims.h"

#include "extract/version.h"

namespace wikicrawl {

void Claims::claim_next(CrawlTransaction& txn, std::size_t most_pages) {
  constexpr std::size_t kMostHeadsRead = 20'000;
  RenderState& state = txn.counters.rendering;
  ids.clear();
  left = state.unrendered();
  std::size_t heads = 0;
  bool is_at_end = true;
  txn.store.scan_pages_after(state.last_claimed, [&](const PageHead& head) {
    if (is_from_wikitext(head.source) && !state.is_current(head.rendering) &&
        head.extractor_version <= kExtractorVersion && !damaged.contains(head.id))
      ids.push_back(head.id);
    state.last_claimed = head.id;
    ++heads;
    const bool goes_on = left > 0 && ids.size() < most_pages && heads < kMostHeadsRead;
    if (!goes_on) is_at_end = false;
    return goes_on;
  });
  if (is_at_end || left == 0) state.last_claimed = 0;
  txn.render_inputs.on_rendering();
  ends_without_work_ = ids.empty() ? ends_without_work_ + (is_at_end ? 1 : 0) : 0;
}

}  // namespace wikicrawl
