#include "corpus/redirects.h"

#include "engines/wikis.h"

namespace wikicrawl {

std::string title_of_redirect(const Wikis& wikis, const UrlRecord& redirect, const std::string& target) {
  if (redirect.state != UrlState::Redirect || redirect.unconfirmed_reason != MissingReason::None) return "";
  const auto from = find_wiki(wikis, require_url(redirect.url));
  const auto to = from ? find_wiki(wikis, require_url(target)) : std::nullopt;
  if (!to || from->address.view != PageAddress::View::Page) return "";
  const std::string& title = from->address.title;
  const WikiEngine& engine = engine_of(*from->wiki);
  const bool is_special = engine.namespace_of(*from->wiki, title) < 0;
  // A wiki's own redirect has a revision.
  const bool is_spelling =
      title == to->address.title ||
      (redirect.revision == 0 && engine.is_same_title(*from->wiki, title, to->address.title));
  return is_special || is_spelling ? "" : printable(title);
}

Redirects::Redirects(const Snapshot& snapshot) {
  const Wikis wikis = snapshot.crawl().wikis;
  Sorter by_target(Sorter::kDefaultMemory / 2);
  snapshot.for_each_in_state(UrlState::Redirect, [&](const UrlRecord& redirect) {
    const UrlRecord target = snapshot.resolve_redirects(redirect.target);
    if (const std::string title = title_of_redirect(wikis, redirect, target.url); !title.empty())
      by_target.add(number_key(target.id), title + "\n");
  });
  titles_ = DiskMap(by_target);
}

Strings Redirects::titles_of(UrlId page) const {
  const std::vector<std::string_view> titles = without_repeats(tokens(titles_.find(number_key(page)), "\n"));
  return {titles.begin(), titles.end()};
}

}  // namespace wikicrawl
