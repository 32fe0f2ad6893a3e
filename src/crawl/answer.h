#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "frontier/ledger.h"
#include "http/message.h"
#include "model/wiki.h"

namespace wikicrawl {

/// A request for a page, with what is needed to judge its answer.
struct PageRequest {
  Url url;
  bool is_start = false;
  bool expects_wiki = false;
  std::int64_t unix_time = 0;
  std::uint32_t times_put_back = 0;
  Strings validators;  ///< Headers that make it conditional.
  bool follows_links = true;
};

/// What a response means.
struct Answer {
  enum class Kind : std::uint8_t {
    Page,         ///< The site works.
    Settled,      ///< A redirect, a dead link or a file: final, but no proof that the site works.
    RateLimited,  ///< The site asks for a pause.
    Trouble,      ///< An error of the page or of the site.
    Refusal,      ///< Like Trouble, but deliberate: 403, a browser check, a login page.
    Hopeless,     ///< The page passes a limit.
  };

  Kind kind = Kind::Trouble;
  Outcome outcome;              ///< Without its id. For an error, only `reason` is set.
  std::uint64_t signature = 0;  ///< Equal for answers that look alike; 0 where that would mean nothing.
  bool is_wiki = false;
  std::optional<Wiki> wiki;
  std::optional<Seconds> retry_after;  ///< Of a rate limit that only the body tells of.
  std::optional<Seconds> parse_time;
};

/// Whether read_answer() has a page to parse, and so belongs on a worker thread.
bool needs_parsing(const Response& response);

/// A pure function, safe on any thread.
Answer read_answer(const PageRequest& request, Response response, const CrawlSettings& settings);

/// Whether the response is a request to slow down.
bool is_rate_limit(const Response& response);

}  // namespace wikicrawl
