#include "search/backlinks.h"

#include <ranges>
#include <set>

#include "corpus/duplicates.h"
#include "corpus/redirects.h"
#include "text/collation.h"

namespace wikicrawl {
namespace {

// Keyed by URL, as a page from a dump can link to one that is not in the store yet.
std::string link_term(std::string_view url) { return "K" + number_key(hash64(url)); }
std::string redirect_term(UrlId target) { return "R" + std::to_string(target); }
std::string text_term(const PageHead& head) { return "T" + head.text_digest; }

constexpr Xapian::valueno kTitleOrder = 0;

DerivedIndex::Describe link_describer(const Snapshot& snapshot) {
  return [&snapshot, graph = LinkGraph(snapshot),
          collation = std::make_shared<Collation>("")](UrlId id) -> std::optional<Xapian::Document> {
    Xapian::Document document;
    if (const std::optional<PageHead> head = snapshot.page_of(id)) {
      for (const std::string& url : graph.urls_linked_from(*head)) document.add_boolean_term(link_term(url));
      if (!head->text_digest.empty()) document.add_boolean_term(text_term(*head));
      std::string order;
      collation->append_sort_key(head->title, order);
      document.add_value(kTitleOrder, order + number_key(hash64(head->url)));
    } else if (const UrlId target = snapshot.url(id).target) {
      document.add_boolean_term(redirect_term(target));
    }
    return document.termlist_count() > 0 ? std::optional(document) : std::nullopt;
  };
}

/// Returns the page, and the URLs that redirect to it.
std::vector<UrlId> names_of(const Xapian::Database& database, const Snapshot& snapshot, UrlId page) {
  std::vector<UrlId> names{page};
  std::set<UrlId> seen{page};
  const UrlId last_id = snapshot.counters().last_id;  // The index may be ahead of the snapshot.
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (auto alias = database.postlist_begin(redirect_term(names[i])); alias != database.postlist_end("");
         ++alias) {
      if (*alias <= last_id && seen.insert(*alias).second) names.push_back(*alias);
    }
  }
  return names;
}

std::vector<UrlId> sources_of(const Xapian::Database& database, const Snapshot& snapshot, UrlId page) {
  std::vector<UrlId> sources;
  const UrlId last_id = snapshot.counters().last_id;
  for (const UrlId name : names_of(database, snapshot, page)) {
    for (auto source = database.postlist_begin(link_term(snapshot.url(name).url));
         source != database.postlist_end(""); ++source) {
      if (*source <= last_id && *source != page) sources.push_back(*source);
    }
  }
  std::ranges::sort(sources);
  sources.erase(std::ranges::unique(sources).begin(), sources.end());
  return sources;
}

/// Puts the first `count` of the pages into the order of their titles. They must be in the order of their
/// ids.
std::vector<UrlId> by_title(const Xapian::Database& database, std::vector<UrlId> pages, std::uint64_t count) {
  std::vector<std::pair<std::string, UrlId>> titled;
  Xapian::ValueIterator order = database.valuestream_begin(kTitleOrder);
  for (const UrlId page : pages) {
    order.skip_to(static_cast<Xapian::docid>(page));
    titled.emplace_back(order != database.valuestream_end(kTitleOrder) ? *order : "", page);
  }
  std::ranges::partial_sort(
      titled, titled.begin() + static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(count, titled.size())));
  std::ranges::copy(titled | std::views::values, pages.begin());
  return pages;
}

}  // namespace

const DerivedIndex::Kind kLinkIndex{"links", 3, link_describer};

BacklinkNodes find_backlinks(const DerivedIndex& index, const Snapshot& snapshot, UrlId id,
                             std::uint64_t limit, std::uint64_t offset) {
  const UrlId page = snapshot.resolve_redirects(id).id;
  const std::vector<UrlId> sources = index.read([&](const Xapian::Database& database) {
    return by_title(database, sources_of(database, snapshot, page), std::max(limit, offset + limit));
  });
  BacklinkNodes found{sources.size()};
  LinkGraph graph(snapshot);
  for (std::size_t i = offset; i < sources.size() && i - offset < limit; ++i) {
    if (GraphNode node = graph.node(sources[i]); node.id == sources[i])
      found.pages.push_back(std::move(node));
  }
  return found;
}

std::optional<std::string> find_original(const DerivedIndex& index, const Snapshot& snapshot,
                                         const PageHead& head) {
  return index.read([&](const Xapian::Database& database) {
    PageHead first = head;
    for (auto id = database.postlist_begin(text_term(head)); id != database.postlist_end(""); ++id) {
      std::optional<PageHead> twin = snapshot.page_of(*id);
      if (twin && twin->text_digest == head.text_digest && snapshot.filter().shows(*twin) &&
          represents(*twin, first))
        first = std::move(*twin);
    }
    return first.id == head.id ? std::nullopt : std::optional(first.url);
  });
}

Strings find_redirects(const DerivedIndex& index, const Snapshot& snapshot, const PageHead& head) {
  const Wikis wikis = snapshot.crawl().wikis;
  Strings titles;
  for (const UrlId id :
       index.read([&](const Xapian::Database& database) { return names_of(database, snapshot, head.id); })) {
    if (std::string title = title_of_redirect(wikis, snapshot.url(id), head.url); !title.empty())
      titles.push_back(std::move(title));
  }
  return without_repeats(std::move(titles));
}

std::vector<LinkedPage> to_public(const std::vector<GraphNode>& nodes) {
  std::vector<LinkedPage> pages;
  for (const GraphNode& node : nodes) pages.push_back({node.url, node.title, node.kind_name()});
  return pages;
}

}  // namespace wikicrawl
