#pragma once

#include <string>
#include <vector>

#include "store/store.h"

namespace wikicrawl {

/// A stored page, or an outside URL that one links to.
struct GraphNode {
  enum class Kind : std::uint8_t { Internal, Fringe, Followed };

  UrlId id = 0;  ///< 0 for a URL that is neither.
  std::string url;
  std::string title;
  Kind kind = Kind::Internal;

  [[nodiscard]] const char* kind_name() const;
};

/// The links between a snapshot's pages, with redirects passed through.
class LinkGraph {
 public:
  explicit LinkGraph(const Snapshot& snapshot) : snapshot_(snapshot), wikis_(snapshot.crawl().wikis) {}

  /// Returns the node at which this URL's redirects end.
  GraphNode node(UrlId id);
  /// Returns the pages that this one links to, in the order of their URLs, each once, and without the page
  /// itself.
  std::vector<GraphNode> targets_of(const PageHead& head);
  /// Returns the page's links as they are written, which may be redirects or missing pages.
  [[nodiscard]] Strings urls_linked_from(const PageHead& head) const;

  /// Finds a page by a URL in any spelling, or by a title as people type it. Throws Error if the store does
  /// not know it.
  [[nodiscard]] UrlId find(std::string_view typed) const;

 private:
  [[nodiscard]] Strings unfollowed_links(const PageHead& head) const;

  const Snapshot& snapshot_;
  Wikis wikis_;
  std::unordered_map<UrlId, GraphNode> recent_;
};

}  // namespace wikicrawl
