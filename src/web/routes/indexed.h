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

}  // namespace wikicrawl::web
