#include "corpus/link_graph.h"

#include "base/error.h"
#include "engines/wikis.h"
#include "text/unicode.h"

namespace wikicrawl {

const char* GraphNode::kind_name() const {
  constexpr std::array kNames{"internal", "fringe", "followed"};
  return kNames.at(static_cast<std::size_t>(kind));
}

GraphNode LinkGraph::node(UrlId id) {
  if (const auto known = recent_.find(id); known != recent_.end()) return known->second;
  if (constexpr std::size_t kMostKept = 100'000; recent_.size() == kMostKept) recent_.clear();
  UrlRecord record = snapshot_.resolve_redirects(id);
  GraphNode node;
  if (std::optional<PageHead> head = snapshot_.page_of(record.id)) {
    node = {record.id, std::move(record.url), std::move(head->title),
            head->outside ? GraphNode::Kind::Followed : GraphNode::Kind::Internal};
  } else if (record.is_outside()) {
    node = {record.id, std::move(record.url), "", GraphNode::Kind::Fringe};
  }
  return recent_[id] = node;
}

Strings LinkGraph::unfollowed_links(const PageHead& head) const {
  Strings urls;
  const Strings titles = snapshot_.article(head).linked_titles;
  const auto match = titles.empty() ? std::nullopt : find_wiki(wikis_, require_url(head.url));
  if (!match) return urls;
  for (const std::string& title : titles)
    urls.push_back(engine_of(*match->wiki).page_url(*match->wiki, title));
  return urls;
}

Strings LinkGraph::urls_linked_from(const PageHead& head) const {
  Strings urls = unfollowed_links(head);
  for (const UrlId id : snapshot_.links(head.id)) urls.push_back(snapshot_.url(id).url);
  return urls;
}

std::vector<GraphNode> LinkGraph::targets_of(const PageHead& head) {
  std::vector<UrlId> ids = snapshot_.links(head.id);
  for (const std::string& url : unfollowed_links(head)) ids.push_back(snapshot_.find_url(url));
  std::vector<GraphNode> targets;
  for (const UrlId id : ids) {
    if (GraphNode target = id == 0 ? GraphNode{} : node(id); target.id != 0 && target.id != head.id)
      targets.push_back(std::move(target));
  }
  std::ranges::sort(targets, {}, &GraphNode::url);
  targets.erase(std::ranges::unique(targets, {}, &GraphNode::id).begin(), targets.end());
  return targets;
}

UrlId LinkGraph::find(std::string_view typed) const {
  Strings spellings;
  if (const auto url = Url::parse(typed); url && contains(typed, "://"))
    spellings = {url->normalised().str(), canonical_url(wikis_, *url)};
  for (const Wiki& wiki : wikis_) {
    // Only the API tells whether a wiki capitalises its titles.
    const std::string title = engine_of(wiki).canonical_title(wiki, typed);
    for (const std::string& spelling : {title, capitalised(title)})
      spellings.push_back(engine_of(wiki).page_url(wiki, spelling));
  }
  for (const std::string& spelling : spellings) {
    if (const UrlId id = snapshot_.find_url(spelling)) return id;
  }
  // The titles of other sites are not in their URLs.
  std::optional<PageHead> titled;
  snapshot_.scan_all_pages([&](const PageHead& head) {
    if (head.title == trim(typed) && (!titled || head.url < titled->url)) titled = head;
  });
  if (!titled)
    throw Error(Error::Kind::NotFound, fmt::format("the store has no page or link '{}'", typed),
                "Check its spelling and letter case, or find it with 'wikicrawl search'.");
  return titled->id;
}

}  // namespace wikicrawl
