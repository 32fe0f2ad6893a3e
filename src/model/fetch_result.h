#pragma once

#include <variant>

#include "model/stored_page.h"

// What became of a queued URL.
namespace wikicrawl {

struct PageLinks {
  Strings internal;
  Strings outside;  ///< To other sites than the page's.
  bool are_wiki_pages = false;

  [[nodiscard]] bool empty() const { return internal.empty() && outside.empty(); }
};

/// A page responded. It is either stored or skipped, and its links count in both cases.
struct Fetched {
  std::string
      url;  ///< The page's own, which a wiki redirect makes differ from the requested one. May be empty.
  std::variant<Skip, PackedPage> content;
  PageLinks links;
  std::int64_t revision = 0;

  [[nodiscard]] const PackedPage* page() const { return std::get_if<PackedPage>(&content); }
};

struct Redirected {
  std::string target;
  std::int64_t revision = 0;  ///< Only a dump gives it.
};

struct Gone {
  std::string reason;
};

/// A rule excluded the URL before any request.
struct Rejected {
  Skip skip;
};

/// It uses up an attempt.
struct Failed {
  std::string reason;
  bool is_final = false;  ///< Another attempt would not help.
};

/// The request failed through no fault of the page, so it is put back with its attempts intact.
struct Deferred {
  std::string reason;
};

/// The stored page is still current.
struct Unchanged {};

/// A listing's URL responded.
struct Listed {
  ListingBatch batch;
};

/// Its earlier result came from a broken site, so it is queued again.
struct Retracted {};

/// It is about to be requested, and is suspected of having killed a worker.
struct Attempting {};

using FetchResult = std::variant<Deferred, Fetched, Redirected, Gone, Rejected, Failed, Unchanged, Listed,
                                 Retracted, Attempting>;

struct UrlUpdate {
  UrlId id = 0;
  FetchResult result;
  std::int64_t answered_at = 0;  ///< By the site's clock; 0 without a response.
};

}  // namespace wikicrawl
