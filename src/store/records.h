#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/strings.h"
#include "http/message.h"
#include "pacing/pacer.h"
#include "wiki/profile.h"
#include "wiki/scope.h"
#include "wikicrawl/page.h"

// What a store holds. record_format.cpp gives each record's bytes.
namespace wikicrawl {

/// Counts up from 1; 0 is no URL.
using UrlId = std::uint64_t;
/// The hash of a request budget's name. Each has a queue of its own.
using SiteId = std::uint64_t;

enum class UrlState : std::uint8_t { Queued, Stored, Redirect, Skipped, Gone, Failed };

struct UrlRecord {
  UrlId id = 0;
  std::string url;
  UrlState state = UrlState::Queued;
  std::uint32_t depth = 0;  ///< The shortest distance from a start URL that is known so far.
  UrlId referrer = 0;
  SiteId site = 0;
  // The queue's order: preferred first, then by rank (the depth, unless it was put back), then by turn.
  bool preferred = false;
  std::uint32_t rank = 0;
  std::uint64_t turn = 0;
  std::uint32_t attempts = 0;
  std::uint32_t hops = 0;     ///< Redirects in a row that led here.
  bool expects_wiki = false;  ///< A wiki linked to it as one of its pages.
  bool answered = false;      ///< Its state comes from the site's answer, not from a rule.
  UrlId target = 0;           ///< Of a redirect.
  std::string skip;           ///< A name from `skip::`.
  std::string reason;         ///< Why it was skipped, is gone, or failed last.
};

/// The small part of a page, which every scan reads.
struct PageHead {
  UrlId id = 0;
  std::string url;
  std::string title;
  std::string lang;
  int namespace_id = 0;
  std::optional<std::int64_t> revision;
  std::optional<std::int64_t> fetched_at;
  std::string source;
  std::string text_digest;  ///< Empty for a page without text.
  std::uint32_t entry_count = 0;
  std::uint32_t extractor_version = 0;
};

/// A page ready to be written. The parts are encoded on worker threads, outside the transaction.
struct PackedPage {
  PageHead head;
  std::string text;
  std::string entries;
  std::string original;  ///< Empty keeps the one that is stored.
};

/// The answer that a page was extracted from.
struct Original {
  std::string url;  ///< The one that was asked for.
  Response response;
};

/// What `--resume` remembers.
struct CrawlSettings {
  std::string contact;
  std::string agent = "wikicrawl";
  std::string ca_file;
  Seconds min_interval{0.2};
  Seconds max_interval{60};
  std::uint32_t concurrency = 4;
  Seconds timeout{30};
  std::uint32_t max_attempts = 5;
  Seconds give_up_after{kNever};
  ScopeSettings scope;
  std::string only_lang;
};

struct CrawlRecord {
  Strings start_urls;
  Strings sites;  ///< The authorities of the start URLs, and of where they redirect.
  CrawlSettings settings;
  KnownWikis wikis;
  std::string blocked;  ///< Why the last run ended with a site's refusal; else empty.
};

struct SkipCount {
  std::string skip;
  std::uint64_t count = 0;
};

struct Counters {
  UrlId last_id = 0;
  std::uint64_t last_turn = 0;
  std::uint64_t queued = 0;
  std::uint64_t redirects = 0;
  std::uint64_t gone = 0;
  std::uint64_t failed = 0;
  std::vector<SkipCount> skipped;
  std::uint64_t requests = 0;
  std::uint64_t rate_limited = 0;
  std::uint64_t dictionary_pages = 0;             ///< Stored pages with entries.
  std::vector<std::uint64_t> pages_by_extractor;  ///< By version. Pages of version 1 are the rest.
};

/// A page that has answered well, and can tell whether the site still does.
struct Witness {
  std::string url;
  bool is_wiki = false;
  std::uint64_t signature = 0;
};

struct HealthRecord {
  std::vector<Witness> witnesses;
  std::uint64_t streak_signature = 0;  ///< Of the latest answers, which were all alike.
  std::vector<UrlId> streak;
  bool streak_is_of_dead_links = false;
  std::uint64_t gate_signature = 0;  ///< Of an answer that the site once gave to every URL.
};

struct SiteRecord {
  PacerState pacer;
  HealthRecord health;
};

struct RobotsRecord {
  std::string text;
};

}  // namespace wikicrawl
