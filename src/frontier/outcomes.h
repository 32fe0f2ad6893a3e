#pragma once

#include "frontier/ledger.h"

// What the parts of Ledger share.
namespace wikicrawl {

inline Outcome because(std::string reason, SkipReason skip = SkipReason::None) {
  Outcome outcome;
  outcome.reason = std::move(reason);
  outcome.skip = std::move(skip);
  return outcome;
}

inline Outcome at_time_of(const Outcome& other) {
  Outcome outcome;
  outcome.answered_at = other.answered_at;
  return outcome;
}

inline UrlRecord as_stored(UrlRecord record, const Outcome& outcome) {
  record.state = UrlState::Stored;
  record.answered = true;
  record.answered_at = outcome.answered_at;
  record.conditional = false;
  record.target = 0;
  record.skip = SkipReason::None;
  record.reason.clear();
  if (outcome.page) record.revision = outcome.revision;
  return record;
}

}  // namespace wikicrawl
