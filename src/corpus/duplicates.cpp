#include "corpus/duplicates.h"

namespace wikicrawl {

DiskMap find_repeats(const Snapshot& snapshot, const std::function<std::string(const PageHead&)>& key_of,
                     const std::function<bool(const PageHead&, const PageHead&)>& precedes) {
  Sorter by_key(Sorter::kDefaultMemory / 2);
  snapshot.scan_pages([&](const PageHead& head) {
    if (const std::string key = key_of(head); !key.empty()) by_key.add(key, number_key(head.id));
  });
  Sorter repeats(Sorter::kDefaultMemory / 2);
  by_key.for_each_group([&](std::string_view /*key*/, const std::vector<std::string_view>& ids) {
    if (ids.size() == 1) return;
    std::optional<PageHead> first;
    for (const std::string_view id : ids) {
      PageHead head = snapshot.page_of(read_number(id)).value();
      if (!first || precedes(head, *first)) first = std::move(head);
    }
    for (const std::string_view id : ids) {
      if (read_number(id) != first->id) repeats.add(id, first->url);
    }
  });
  return DiskMap(repeats);
}

std::optional<std::string> Duplicates::original_of(UrlId page) const {
  const std::string_view url = originals_.find(number_key(page));
  return url.empty() ? std::nullopt : std::optional<std::string>(url);
}

}  // namespace wikicrawl
