#include "search/graph_walk.h"

#include <set>

#include "search/backlinks.h"

namespace wikicrawl {
namespace {

/// Walks the links breadth first, until it has enough nodes. Every node keeps the link by which it was
/// reached.
class GraphWalk {
 public:
  GraphWalk(const Snapshot& snapshot, std::uint64_t most_nodes)
      : graph(snapshot), snapshot_(snapshot), most_nodes_(most_nodes) {}

  /// Returns the node's index, or nothing if the node limit is reached.
  std::optional<std::size_t> add(const GraphNode& node, std::uint64_t distance) {
    if (const auto known = places_.find(node.id); known != places_.end()) return known->second;
    is_cut_ |= nodes_.size() >= most_nodes_;
    if (node.id == 0 || nodes_.size() >= most_nodes_) return std::nullopt;
    nodes_.push_back(node);
    distances_.push_back(distance);
    return places_[node.id] = nodes_.size() - 1;
  }

  void spread(std::uint64_t most_distance, const DerivedIndex* backlinks) {
    for (; spread_ < nodes_.size(); ++spread_) {
      const std::uint64_t distance = distances_[spread_] + 1;
      const std::optional<PageHead> head = snapshot_.page_of(nodes_[spread_].id);
      const std::vector<GraphNode> targets = head ? graph.targets_of(*head) : std::vector<GraphNode>{};
      std::vector<GraphNode> sources;
      if (backlinks != nullptr && distance <= most_distance && !is_cut_)
        sources = find_backlinks(*backlinks, snapshot_, nodes_[spread_].id, most_nodes_).pages;
      // In turns, so that neither kind can take all the room.
      for (std::size_t i = 0; i < std::max(targets.size(), sources.size()); ++i) {
        if (i < targets.size()) add_target(targets[i], distance, most_distance);
        if (i < sources.size()) add_source(sources[i], distance);
      }
    }
  }

  [[nodiscard]] bool is_cut() const { return is_cut_; }

  [[nodiscard]] Graph result() const {
    constexpr std::size_t kMostLinks = 12'000;
    std::set<Link> links(first_links_.begin(), first_links_.end());
    const std::size_t room = kMostLinks - std::min(kMostLinks - 1, links.size());
    const std::size_t stride = further_links_.size() <= room ? 1 : (further_links_.size() / room) + 1;
    for (std::size_t i = 0; i < further_links_.size(); i += stride) links.insert(further_links_[i]);
    return {to_public(nodes_), {links.begin(), links.end()}, is_cut_, stride > 1};
  }

  LinkGraph graph;

 private:
  using Link = std::pair<std::size_t, std::size_t>;

  void add_target(const GraphNode& target, std::uint64_t distance, std::uint64_t most_distance) {
    const bool is_new = !places_.contains(target.id);
    const auto place = is_new && distance > most_distance ? std::nullopt : add(target, distance);
    if (place) (is_new || spread_ == 0 ? first_links_ : further_links_).emplace_back(spread_, *place);
  }

  void add_source(const GraphNode& source, std::uint64_t distance) {
    const bool is_new = !places_.contains(source.id);
    if (const auto place = add(source, distance); place && (is_new || spread_ == 0))
      first_links_.emplace_back(*place, spread_);
  }

  const Snapshot& snapshot_;
  std::uint64_t most_nodes_;
  std::vector<GraphNode> nodes_;
  std::vector<std::uint64_t> distances_;
  std::unordered_map<UrlId, std::size_t> places_;
  std::vector<Link> first_links_;
  std::vector<Link> further_links_;
  std::size_t spread_ = 0;
  bool is_cut_ = false;
};

}  // namespace

Graph walk_graph(const DerivedIndex& backlinks, const Snapshot& snapshot, const GraphQuery& query) {
  GraphWalk walk(snapshot, query.limit);
  if (query.centre.empty()) {
    // The change list begins with the start pages, and also covers pages that nothing links to.
    snapshot.for_each_change(0, [&](std::uint64_t /*change*/, UrlId id) {
      walk.add(walk.graph.node(id), 0);
      walk.spread(UINT32_MAX, nullptr);
      return !walk.is_cut();
    });
    return walk.result();
  }
  if (!walk.add(walk.graph.node(walk.graph.find(query.centre)), 0) && query.limit > 0)
    throw Error(Error::Kind::NotFound, fmt::format("'{}' is linked to, but not stored", query.centre),
                "'wikicrawl explain' tells why.");
  walk.spread(query.depth, &backlinks);
  return walk.result();
}

}  // namespace wikicrawl
