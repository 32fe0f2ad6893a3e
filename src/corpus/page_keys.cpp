#include "corpus/page_keys.h"

#include <fmt/format.h>

#include "corpus/duplicates.h"
#include "engines/wikis.h"

namespace wikicrawl {

PageKeys::PageKeys(const Snapshot& snapshot) : wikis_(snapshot.crawl().wikis) {
  StringSet sites;
  for (const Wiki& wiki : wikis_) {
    if (!sites.insert(wiki.layout.base.authority()).second)
      shared_sites_.insert(wiki.layout.base.authority());
  }
  superseded_ = find_repeats(
      snapshot, [&](const PageHead& head) { return wiki_and_id(head); },
      [](const PageHead& page, const PageHead& other) {
        return page.revision != other.revision ? page.revision > other.revision : represents(page, other);
      });
}

std::string PageKeys::wiki_and_id(const PageHead& head) const {
  if (head.page_id == 0) return "";
  const std::string_view site = before(after(head.url, "//"), "/");
  const auto match = shared_sites_.contains(site) ? find_wiki(wikis_, require_url(head.url)) : std::nullopt;
  return fmt::format("{}{} {}", site, match ? match->wiki->layout.base.path : "", head.page_id);
}

std::string PageKeys::key_of(const PageHead& head) const {
  const bool has_own_id = head.page_id != 0 && !superseded_.place_of(number_key(head.id));
  return fmt::format("{:016x}", hash64(has_own_id ? wiki_and_id(head) : head.url));
}

}  // namespace wikicrawl
