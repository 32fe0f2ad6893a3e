#pragma once

#include "base/error.h"
#include "corpus/link_graph.h"
#include "web/message.h"

// What the routes that read an index share.
namespace wikicrawl::web {

inline Reply reply_with(Json& json, std::uint64_t unindexed) {
  Reply reply = json_reply(json.set("unindexed", unindexed));
  reply.is_final = unindexed == 0;
  return reply;
}

inline GraphNode node_named(LinkGraph& graph, const std::string& typed) {
  UrlId id = 0;
  try {
    id = graph.find(typed);
  } catch (const Error& error) {
    throw NotFound(error.what());
  }
  GraphNode node = graph.node(id);
  if (node.id == 0)
    throw NotFound(fmt::format("'{}' is linked to, but not stored. 'wikicrawl explain' tells why.", typed));
  return node;
}

}  // namespace wikicrawl::web
