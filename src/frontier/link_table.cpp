#include "frontier/link_table.h"

namespace wikicrawl {

void LinkTable::put(const UrlRecord& page, const PageLinks& links) {
  std::vector<UrlId> targets;
  const auto add_all = [&](const Strings& urls, bool expects_wiki) {
    queue_.prefetch(urls, page.depth.next());
    for (const std::string& url : urls) {
      if (const UrlId id = queue_.discover(url, {page.depth.next(), page.id, expects_wiki}))
        targets.push_back(id);
    }
  };
  add_all(links.internal, links.are_wiki_pages);
  add_all(links.outside, false);
  replace(page.id, targets);
}

void LinkTable::replace(UrlId page, const std::vector<UrlId>& targets) {
  if (targets == store_.links(page)) return;
  store_.put_links(page, targets);
  changes_.add(page);
}

}  // namespace wikicrawl
