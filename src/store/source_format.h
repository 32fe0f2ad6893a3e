#pragma once

#include "model/sources.h"

namespace wikicrawl {

/// How a Source is stored: all four types share one list of fields.
struct StoredSource {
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

StoredSource to_stored(const Source& source);
Source from_stored(const StoredSource& stored);

}  // namespace wikicrawl
