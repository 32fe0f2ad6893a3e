#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/strings.h"
#include "http/message.h"
#include "model/article.h"
#include "model/listing.h"
#include "model/sources.h"
#include "model/traffic.h"
#include "model/wiki.h"
#include "pacing/pacer.h"
#include "wikicrawl/crawl.h"

// What a store holds. record_format.cpp gives each record's bytes.
namespace wikicrawl {

/// Why a URL is not in the corpus. `status` counts by these names, and stores hold them.
namespace skip {
inline constexpr const char* kOtherSite = "other-site";
inline constexpr const char* kNotAnArticle = "not-an-article";
inline constexpr const char* kNamespace = "namespace";
inline constexpr const char* kExcluded = "excluded";
inline constexpr const char* kNotIncluded = "not-included";
inline constexpr const char* kDepth = "depth";
inline constexpr const char* kRobots = "robots";
inline constexpr const char* kLinksOnly = "read-for-links";
inline constexpr const char* kNoindex = "noindex";
inline constexpr const char* kNotHtml = "not-html";
inline constexpr const char* kRedirectAway = "redirect-off-site";
inline constexpr const char* kLanguage = "language";
inline constexpr const char* kNotInCategory = "not-in-category";
inline constexpr const char* kNotImported = "not-imported";
inline constexpr const char* kFringe = "fringe";
inline constexpr const char* kUnreachable = "outside-unreachable";
}  // namespace skip

/// The depth of a page that was listed, and to which no link is known.
inline constexpr std::uint32_t kUnlinkedDepth = 1U << 30U;
/// A URL of another site has this depth, plus its distance from the edge of the crawl's sites.
inline constexpr std::uint32_t kEdgeDepth = 3U << 29U;

/// The depth of a URL, from the one that it would have if no link crossed the edge.
constexpr std::uint32_t depth_across_edge(std::uint32_t depth, bool is_outside) {
  if (is_outside) return std::max(depth, kEdgeDepth + 1);
  return depth > kEdgeDepth ? kUnlinkedDepth : depth;
}

struct ScopeSettings {
  std::uint32_t max_depth = kNoDepthLimit;
  Strings include;
  Strings exclude;
  Strings prefer;
  std::vector<int> namespaces{0};
  LinkScope links = LinkScope::Internal;
  std::uint32_t external_depth = 1;

  bool operator==(const ScopeSettings&) const = default;
};

/// Counts up from 1; 0 is no URL.
using UrlId = std::uint64_t;
/// The hash of a request budget's name. Each has a queue of its own.
using SiteId = std::uint64_t;

/// Listing URLs have a queue of their own, so that they and pages can take turns.
constexpr SiteId listing_queue(SiteId site) { return ~site; }

/// Read is the end of a listing's URL.
enum class UrlState : std::uint8_t { Queued, Stored, Redirect, Skipped, Gone, Failed, Read };

/// Conditional requests wait behind all others.
inline constexpr std::uint32_t kRecheckRank = 2 * kUnlinkedDepth;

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
  std::uint64_t sequence = 0;
  std::uint32_t attempts = 0;
  std::uint32_t hops = 0;        ///< Redirects in a row that led here.
  bool expects_wiki = false;     ///< A wiki linked to it as one of its pages.
  bool answered = false;         ///< Its state comes from the site's answer, not from a rule.
  UrlId target = 0;              ///< Of a redirect.
  std::string skip;              ///< A name from `skip::`.
  std::string reason;            ///< Why it was skipped, is gone, or failed last.
  std::int64_t answered_at = 0;  ///< By the site's clock.
  std::int64_t revision = 0;     ///< Of its last answer, or 0.
  bool conditional = false;      ///< It is queued only to see whether it has changed.
  ListingKind listing = ListingKind::None;
  std::uint64_t run = 0;         ///< The run of a listing that it belongs to, or that last named it.
  bool in_category = false;      ///< That run was of --category.
  std::string named_category{};  ///< As in ListingUrl.
  std::uint32_t unanswered_tries =
      0;  ///< Requests that were noted beforehand, and whose worker committed no outcome.

  [[nodiscard]] bool is_outside() const { return depth > kEdgeDepth; }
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
  Provenance source = Provenance::Crawl;
  std::string text_digest;  ///< Empty for a page without text.
  std::uint32_t entry_count = 0;
  std::uint32_t extractor_version = 0;
  Strings validators;     ///< The headers that make a request for it conditional.
  std::string headwords;  ///< Packed, for for_each_headword().
  bool outside = false;   ///< Of another site, which --scope follow led to.
};

/// As much of an entry as most word lists need.
struct Headword {
  std::string_view word;
  std::string_view lang;
  std::string_view lang_code;
  std::string_view pos;
  bool lemma = true;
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
  Strings categories;
  bool allow_api = false;
};

struct CrawlRecord {
  Strings start_urls;
  Strings sites;  ///< The authorities of the start URLs, and of where they redirect.
  CrawlSettings settings;
  Wikis wikis;
  std::string blocked;  ///< Why the last run ended with a site's refusal; else empty.
  // Those of `sites` that have answered, by the kind of address that they first answered from.
  Strings public_sites;
  Strings private_sites;
};

struct SkipCount {
  std::string skip;
  std::uint64_t count = 0;
};

/// What a listing covers. If that changes, a finished listing is finished no more.
std::string listing_subject(const CrawlSettings& settings);
struct Counters {
  UrlId last_id = 0;
  std::uint64_t last_sequence = 0;
  std::uint64_t queued = 0;
  std::uint64_t redirects = 0;
  std::uint64_t gone = 0;
  std::uint64_t failed = 0;
  std::vector<SkipCount> skipped;
  std::uint64_t requests = 0;
  std::uint64_t rate_limited = 0;
  std::uint64_t dictionary_pages = 0;             ///< Stored pages with entries.
  std::vector<std::uint64_t> pages_by_extractor;  ///< By version. Pages of version 1 are the rest.
  std::uint64_t rechecks = 0;                     ///< The queued URLs that are conditional.
  std::uint64_t last_run = 0;
  Sources sources;
  std::uint64_t last_change = 0;
  std::uint64_t outside_pages = 0;
  Traffic traffic;
};

/// A page that has answered well, and can tell whether the site still does.
struct ProbePage {
  std::string url;
  bool is_wiki = false;
  std::uint64_t signature = 0;
};

struct OutageRecord {
  std::vector<ProbePage> probe_pages;
  std::uint64_t streak_signature = 0;  ///< Of the latest answers, which were all alike.
  std::vector<UrlId> streak;
  bool streak_is_of_dead_links = false;
  std::uint64_t challenge_signature = 0;  ///< Of an answer that the site once gave to every URL.
};

struct SiteRecord {
  PacerState pacer;
  OutageRecord health;
  Instant next_listing;
};

struct UnresponsiveHost {
  std::string host;
  std::string reason;
};

/// What the crawl was doing at its last commit.
struct ActivityRecord {
  std::string waiting;
  std::uint64_t unresponsive_count = 0;
  std::vector<UnresponsiveHost> unresponsive;  ///< The first few.
  std::int64_t noted_at = 0;                   ///< When `waiting` was true.
  std::int64_t waits_until = 0;                ///< The next request of the site that waits longest.
};

struct WorkerRecord {
  std::string name;
  Instant expires;  ///< By the store's clock.
  std::vector<SiteId> sites;
  ActivityRecord activity;
  bool refreshes = false;
};

/// Who has which site, in a store that workers share.
struct FleetRecord {
  struct Finished {
    SiteId site = 0;
    std::string refusal;  ///< Empty if it only had no work left.
  };

  std::vector<WorkerRecord> workers;
  std::vector<Finished> finished;
  std::uint64_t joins = 0;  ///< Each may have brought work that is not queued yet, such as a refresh.
};

struct RobotsRecord {
  std::string text;
};

}  // namespace wikicrawl
