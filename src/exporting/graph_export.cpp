#include "exporting/graph_export.h"

#include <fmt/format.h>

#include "base/json_writer.h"
#include "base/sorter.h"
#include "corpus/link_graph.h"

namespace wikicrawl {
namespace {

std::string xml(std::string_view text) {
  std::string safe = printable(text);
  // XML cannot represent the last two.
  for (const auto& [from, to] : {std::pair("&", "&amp;"),
                                 {"<", "&lt;"},
                                 {">", "&gt;"},
                                 {"\"", "&quot;"},
                                 {"\uFFFE", "\uFFFD"},
                                 {"\uFFFF", "\uFFFD"}})
    safe = replace_all(safe, from, to);
  return safe;
}

/// Quotes text for a DOT file. In a label, Graphviz also reads backslashes and character references.
std::string dot(std::string_view text, bool is_label = false) {
  const std::string escaped = replace_all(replace_all(printable(text), "\\", "\\\\"), "\"", "\\\"");
  return '"' + (is_label ? replace_all(escaped, "&", "&amp;") : escaped) + '"';
}

/// Takes all nodes, then all edges.
class GraphWriter {
 public:
  GraphWriter(GraphOptions::Format format, Output& output) : format_(format), output_(output) {
    write("", R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="kind" for="node" attr.name="kind" attr.type="string"/>
<key id="weight" for="edge" attr.name="weight" attr.type="long"/>
<graph edgedefault="directed">
)",
          "digraph links {\n", R"({"nodes":[)");
  }

  void node(std::string_view id, std::string_view label, GraphNode::Kind kind) {
    constexpr std::array kColours{"steelblue", "gray", "darkorange"};
    const char* name = GraphNode{.kind = kind}.kind_name();
    if (format_ == GraphOptions::Format::Graphml)
      output_.write_line(
          fmt::format(R"(<node id="{}"><data key="label">{}</data><data key="kind">{}</data></node>)",
                      xml(id), xml(label), name));
    if (format_ == GraphOptions::Format::Dot)
      output_.write_line(fmt::format("  {} [label={}, kind={}, color={}];", dot(id), dot(label, true), name,
                                     kColours.at(static_cast<std::size_t>(kind))));
    if (format_ == GraphOptions::Format::Json)
      item(Json::object().set("id", id).set("label", label).set("kind", name));
  }

  void begin_edges() {
    write("", "", "", "\n],\"links\":[");
    is_first_item_ = true;
  }

  void edge(std::string_view source, std::string_view target, GraphNode::Kind kind, std::uint64_t weight) {
    if (format_ == GraphOptions::Format::Tsv)
      output_.write_line(
          fmt::format("{}\t{}\t{}\t{}", source, target, GraphNode{.kind = kind}.kind_name(), weight));
    if (format_ == GraphOptions::Format::Graphml)
      output_.write_line(fmt::format(R"(<edge source="{}" target="{}"><data key="weight">{}</data></edge>)",
                                     xml(source), xml(target), weight));
    if (format_ == GraphOptions::Format::Dot)
      output_.write_line(fmt::format("  {} -> {} [links={}];", dot(source), dot(target), weight));
    if (format_ == GraphOptions::Format::Json)
      item(Json::object().set("source", source).set("target", target).set("weight", weight));
  }

  void finish() { write("", "</graph>\n</graphml>\n", "}\n", "\n]}\n"); }

 private:
  template <typename... Texts>
  void write(Texts... by_format) {
    output_.write(std::array<const char*, 4>{by_format...}.at(static_cast<std::size_t>(format_)));
  }

  void item(const Json& json) {
    output_.write(std::exchange(is_first_item_, false) ? "\n" : ",\n");
    output_.write(json.compact());
  }

  GraphOptions::Format format_;
  Output& output_;
  bool is_first_item_ = true;
};

/// Visits each key once, with its first value and its number of records.
template <typename Visit>
void for_each_distinct(const Sorter& sorter, const Visit& visit) {
  std::string key;
  std::string first;
  std::uint64_t count = 0;
  sorter.for_each([&](std::string_view next, std::string_view value) {
    if (count > 0 && next != key) visit(key, first, std::exchange(count, 0));
    if (count++ == 0) std::tie(key, first) = std::pair(next, value);
  });
  if (count > 0) visit(key, first, count);
}

/// A host gets the first of these kinds that any of its pages has.
constexpr std::array kByRank{GraphNode::Kind::Internal, GraphNode::Kind::Followed, GraphNode::Kind::Fringe};

char rank_of(GraphNode::Kind kind) {
  return static_cast<char>(std::ranges::find(kByRank, kind) - kByRank.begin());
}

}  // namespace

std::uint64_t export_graph(const Snapshot& snapshot, GraphOptions::Format format, bool by_host,
                           Output& output) {
  const auto name_of = [&](const GraphNode& node) {
    return by_host ? require_url(node.url).authority() : node.url;
  };
  LinkGraph graph(snapshot);
  Sorter nodes;  // A name to its rank and label.
  Sorter edges;  // "source\ntarget" to the target's rank.
  StringMap<char> host_ranks;
  const auto add_node = [&](const GraphNode& node, const std::string& name) {
    if (by_host) {
      char& rank = host_ranks.try_emplace(name, rank_of(node.kind)).first->second;
      rank = std::min(rank, rank_of(node.kind));
    } else if (format != GraphOptions::Format::Tsv) {
      nodes.add(name, rank_of(node.kind) + (node.title.empty() ? name : node.title));
    }
  };
  snapshot.scan_all_pages([&](const PageHead& head) {
    if (!snapshot.filter().shows_url(head.url) || !snapshot.filter().shows_id(head.id)) return;
    const GraphNode page = graph.node(head.id);
    const std::string source = name_of(page);
    add_node(page, source);
    for (const GraphNode& node : graph.targets_of(head)) {
      const std::string target = name_of(node);
      if (node.kind == GraphNode::Kind::Fringe || !snapshot.filter().shows_url(node.url) ||
          !snapshot.filter().shows_id(node.id))
        add_node(node, target);
      edges.add(source + '\n' + target, std::string(1, rank_of(node.kind)));
    }
  });
  for (const auto& [host, rank] : host_ranks) nodes.add(host, rank + host);

  GraphWriter writer(format, output);
  const auto kind_of = [](char rank) { return kByRank.at(static_cast<std::size_t>(rank)); };
  for_each_distinct(nodes, [&](std::string_view name, std::string_view value, std::uint64_t) {
    writer.node(name, value.substr(1), kind_of(value[0]));
  });
  writer.begin_edges();
  std::uint64_t count = 0;
  for_each_distinct(edges, [&](std::string_view ends, std::string_view rank, std::uint64_t weight) {
    const std::string_view target = after(ends, "\n");
    writer.edge(before(ends, "\n"), target, kind_of(by_host ? host_ranks.find(target)->second : rank[0]),
                weight);
    ++count;
  });
  writer.finish();
  return count;
}

}  // namespace wikicrawl
