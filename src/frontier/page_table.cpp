#include "frontier/page_table.h"

namespace wikicrawl {

void PageTable::put(const UrlRecord& record, const PackedPage& page) {
  const std::optional<PageHead> old = store_.page_of(record.id);
  if (old) count(*old, old->outside, -1);
  count(page.head, record.is_outside(), 1);
  changes_.add(record.id);
  store_.put_page(old ? &*old : nullptr, record, page);
}

void PageTable::note_extraction(PageHead head, std::uint32_t version, const Rendering& rendering) {
  if (head.extractor_version == version && head.rendering == rendering) return;
  count(head, head.outside, -1);
  head.extractor_version = version;
  head.rendering = rendering;
  count(head, head.outside, 1);
  store_.put_page_head(head);
}

void PageTable::erase(UrlId id) {
  const std::optional<PageHead> old = store_.page_of(id);
  if (!old) return;
  count(*old, old->outside, -1);
  changes_.add(id);
  store_.erase_page(*old);
}

void PageTable::count(const PageHead& head, bool is_outside, int change) {
  if (is_outside) counters_.outside_pages += change;
  if (head.entry_count > 0 && !is_outside) counters_.dictionary_pages += change;
  if (is_from_wikitext(head.source)) {
    counters_.rendering.count(head.rendering, change);
  } else if (head.rendering.is_degraded && !is_outside) {
    counters_.degraded_html_pages += change;
  }
  if (head.extractor_version <= 1) return;
  std::vector<std::uint64_t>& pages = counters_.pages_by_extractor;
  pages.resize(std::max<std::size_t>(pages.size(), head.extractor_version + 1));
  pages[head.extractor_version] += change;
}

}  // namespace wikicrawl
