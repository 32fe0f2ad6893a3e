#pragma once

#include "model/records.h"

// The records of earlier formats. Only the decoder and the migrations use them.
namespace wikicrawl::codec {

/// A Source up to format 4, in which all four types shared one list of fields.
struct FlatSource {
  std::string origin;
  SourceKind kind = SourceKind::Api;
  ListingRun run;
  std::string subject;
  bool is_complete = false;
  std::uint64_t listed = 0;
  std::int64_t since = 0;
  std::optional<std::uint64_t> announced;
  bool known_pages_only = false;
  bool is_whole_wiki = false;
  bool is_stale = false;
  RefreshStage refresh = RefreshStage::Done;
  std::uint64_t run_before_refresh = 0;
  bool covers_statistics = false;
  std::int64_t started_here_at = 0;
  std::string file_name{};
  std::string file_subject{};
  std::uint64_t bytes_read = 0;
  std::int64_t dump_date = 0;
  std::int64_t dump_time = 0;
  bool needs_comparison = false;
};

Source upgraded(const FlatSource& stored);

/// Converts an original up to format 4, which was a Response even if it held wikitext.
PageBody upgraded(Response stored);

/// A RateGroupRecord of format 1, which had one record of outages for all its sites.
struct Format1RateGroup {
  PacerState pacer;
  OutageRecord outages;
};

void fields(auto& f, FlatSource& r) {
  f(r.origin, r.kind, r.run.state, r.subject, r.is_complete, r.listed, r.since, r.announced, r.run.number,
    r.run.pending_urls, r.run.pages_found, r.run.began_at, r.run.compares, r.known_pages_only,
    r.is_whole_wiki, r.is_stale, r.run.is_closed, r.run.failure, r.refresh, r.run_before_refresh,
    r.run.pages_named, r.covers_statistics, r.started_here_at, r.run.is_refused, r.file_name, r.file_subject,
    r.bytes_read, r.dump_date, r.dump_time, r.needs_comparison);
}

/// Reads the rest of a URL's record up to format 4, in which listings and pages shared one list of fields.
void read_flat_url(auto& f, UrlId id, UrlRecord& r) {
  ListingPlace listing;
  r.id = id;
  f(r.url, r.state, r.depth.value, r.referrer, r.queue, r.preferred, r.rank, r.sequence, r.attempts, r.hops,
    r.expects_wiki, r.answered, r.target, r.skip, r.reason, r.answered_at, r.revision, r.conditional,
    listing.kind, listing.run, r.in_category, listing.named_category, r.unanswered_tries, r.expected,
    r.expected_at, r.unconfirmed_reason, r.announced_revision, r.series, r.has_old_templates,
    r.awaits_renewal_since, r.last_target, r.pending);
  if (listing.kind == ListingKind::None) {
    r.listed_in_run = listing.run;
  } else {
    r.listing = std::move(listing);
  }
}

}  // namespace wikicrawl::codec
