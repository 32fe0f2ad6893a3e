#pragma once

#include "crawl/answer.h"

namespace wikicrawl {

/// What a listing's answer is read with.
struct ListingContext {
  ListingKind kind = ListingKind::None;
  Wikis wikis;
  std::vector<int> namespaces;
  std::string agent;
  std::int64_t since = 0;  ///< The wiki's time up to which its changes are known.
};

/// A pure function, safe on any thread. An answer that a retry would not change is Settled and gives the
/// listing up, without counting against the site.
Answer read_listing_answer(const PageRequest& request, const Response& response,
                           const ListingContext& context);

}  // namespace wikicrawl
