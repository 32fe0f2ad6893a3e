#pragma once

#include "model/url_record.h"

// Completeness is decided by accounting. A page is expected when a listing, a dump or the change list names
// it, or when the store has it from a wiki. It is accounted for when it is stored, when the user's own filter
// excludes it, or when the wiki itself says what it is. Every other expected page is missing.
namespace wikicrawl {

/// Returns why a URL's page is missing. None if it is accounted for, is not expected, or is still queued.
inline MissingReason why_missing(const UrlRecord& record) {
  if (!record.expected) return MissingReason::None;
  if (record.state == UrlState::Missing) return record.unconfirmed_reason;
  if (record.state == UrlState::Failed) return MissingReason::Failed;
  return record.skip == SkipReason::Robots ? MissingReason::Robots : MissingReason::None;
}

/// Returns whether the stored page is older than a revision that the wiki has announced, as a cache can
/// cause.
inline bool is_behind(const UrlRecord& record) {
  return record.state == UrlState::Stored && record.revision != 0 &&
         record.revision < record.announced_revision;
}

/// Returns whether the wiki has rendered the stored page with a template that has changed since, or such a
/// change keeps back an edit that is due.
inline bool is_stale(const UrlRecord& record) {
  if (record.state == UrlState::Held) return record.pending.is_overdue;
  return record.state == UrlState::Queued
             ? record.has_old_templates
             : record.state == UrlState::Stored && record.awaits_renewal_since != 0;
}

/// Notes that the wiki had the page, or did not, at `time`. The latest word counts, in whichever order they
/// arrive. Within one second, a deletion is taken to come last.
inline void note_existence(UrlRecord& record, bool exists, std::int64_t time) {
  if (exists ? time <= record.expected_at && record.expected_at != 0 : time < record.expected_at) return;
  record.expected = exists;
  record.expected_at = time;
}

}  // namespace wikicrawl
