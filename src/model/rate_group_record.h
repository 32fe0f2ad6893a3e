#pragma once

#include "model/url_record.h"
#include "pacing/pacer.h"

namespace wikicrawl {

/// The hash of a rate group's name.
using RateGroupId = std::uint64_t;

/// A page that has responded well. Requesting it again shows whether its site still works.
struct ProbePage {
  std::string url;
  bool is_wiki = false;
  std::uint64_t signature = 0;
};

struct OutageRecord {
  std::vector<ProbePage> probe_pages;
  // A streak is the latest run of responses that all had one signature.
  std::uint64_t streak_signature = 0;
  std::vector<UrlId> streak;
  bool streak_is_of_dead_links = false;
  std::uint64_t challenge_signature = 0;  ///< Of a response that the site once gave to every URL.
};

struct RateGroupRecord {
  PacerState pacer;
  Instant next_listing;
};

}  // namespace wikicrawl
