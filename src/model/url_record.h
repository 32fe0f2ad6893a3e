#pragma once

#include "model/depth.h"
#include "model/listing.h"
#include "model/missing_reason.h"
#include "model/skip_reason.h"

namespace wikicrawl {

/// Counts up from 1; 0 is no URL.
using UrlId = std::uint64_t;
/// The hash of a site's name.
using QueueId = std::uint64_t;

/// Returns a site's queue of listing URLs. They have their own, so that they and pages can take turns.
constexpr QueueId listing_queue(QueueId site) { return ~site; }

/// Read is the final state of a listing's URL and of a text request. A text request is Wanted until a crawl
/// with an open API queues it. A Held URL has a change that --min-edit-age holds back. A Failed, Missing or
/// Held URL keeps any page that it had. Stores hold the numbers.
enum class UrlState : std::uint8_t {
  Queued,
  Stored,
  Redirect,
  Skipped,
  Gone,
  Failed,
  Read,
  Missing,
  Wanted,
  Held
};

/// Ends the URL of a text request, which fetches a page's wikitext for templates to read. The page may also
/// have a record as an article.
inline constexpr std::string_view kTextSuffix = "#text";

/// Conditional requests wait behind all others.
inline constexpr std::uint32_t kRecheckRank = 1U << 31U;

/// Where a page stands in a series; see url/series.h.
struct SeriesPlace {
  std::uint64_t digest = 0;
  std::uint32_t length = 0;   ///< The pages of the series that led to it.
  std::uint32_t repeats = 0;  ///< The pages in a row, up to this one, that brought nothing new.

  bool operator==(const SeriesPlace&) const = default;
};

/// A change of a page that is not in the store yet, for --min-edit-age. Times are by the site's clock.
struct PendingChange {
  std::int64_t time = 0;        ///< Of the latest; 0 if unknown.
  std::int64_t first_time = 0;  ///< Of the first one that was held back.
  std::int64_t version = 0;     ///< The revision that `time` is for, or a hash of the text; 0 if unknown.
  bool is_new_page = false;
  /// Of the page's own latest edit, or of an earlier template's that it has yet to show; 0 if there is none.
  std::int64_t edit_time = 0;
  /// That edit is old enough, and waits only because the wiki would render it with a template that is not.
  bool is_overdue = false;

  bool operator==(const PendingChange&) const = default;
};

/// Where a URL stands in a listing, of which it is one batch.
struct ListingPlace {
  ListingKind kind = ListingKind::None;
  std::uint64_t run = 0;         ///< The number of the ListingRun that it belongs to.
  std::string named_category{};  ///< As in ListingUrl.
};

/// What the store knows of one URL, which is a page's or a listing's.
struct UrlRecord {
  UrlId id = 0;
  std::string url;
  UrlState state = UrlState::Queued;
  Depth depth;  ///< The lowest that is known so far.
  UrlId referrer = 0;
  QueueId queue = 0;

  // The queue's order: preferred first, then by rank, then by sequence.
  bool preferred = false;
  std::uint32_t rank = 0;  ///< Its depth, plus one for each time that it was put back.
  std::uint64_t sequence = 0;

  std::uint32_t attempts = 0;
  std::uint32_t hops = 0;  ///< Redirects in a row that led here.
  bool answered = false;   ///< Its state comes from a response, not from a rule.
  UrlId target = 0;        ///< Where it redirects to.
  SkipReason skip = SkipReason::None;
  std::string reason;            ///< Why it was skipped, is gone, or failed last.
  std::int64_t answered_at = 0;  ///< By the site's clock.
  /// Requests that a worker recorded before sending, and whose result it never committed.
  std::uint32_t unanswered_tries = 0;

  /// Set for a listing's URL. The fields below are a page's, and are not stored for a listing.
  std::optional<ListingPlace> listing{};

  bool expects_wiki = false;        ///< A wiki named it as one of its pages.
  std::int64_t revision = 0;        ///< That of its last response, or 0.
  bool conditional = false;         ///< It is queued only to see whether it has changed.
  std::uint64_t listed_in_run = 0;  ///< The number of the ListingRun that last named it.
  bool in_category = false;         ///< That run was of a --category.

  // accounting.h explains these.
  bool expected = false;
  std::int64_t expected_at = 0;  ///< The site's time of the evidence for or against `expected`.
  /// Set when the last response may have come from a proxy, and not from the wiki.
  MissingReason unconfirmed_reason = MissingReason::None;
  std::int64_t announced_revision = 0;

  SeriesPlace series;
  bool has_old_templates = false;  ///< It was queued because a template of its stored page has changed.
  /// When a template of its page changed, while the wiki has not rendered the page again; else 0.
  std::int64_t awaits_renewal_since = 0;
  UrlId last_target = 0;  ///< What it redirected to before it was queued again.
  PendingChange pending{};

  [[nodiscard]] bool is_listing_of(ListingKind kind) const { return listing && listing->kind == kind; }
  [[nodiscard]] bool is_text_request() const { return url.ends_with(kTextSuffix); }
  [[nodiscard]] bool is_outside() const { return depth.is_outside(); }
  /// Returns whether a wiki has named it as one of its pages, or has served a revision of it.
  [[nodiscard]] bool is_wiki_page() const { return expects_wiki || revision != 0; }
  [[nodiscard]] std::uint32_t times_put_back() const {
    return rank - std::min(rank, conditional ? kRecheckRank : depth.value);
  }
};

}  // namespace wikicrawl
