#include "store/old_records.h"

namespace wikicrawl::codec {
namespace {

/// Removes the path with which format 3 began a file's failure, as it must not reach a published manifest.
std::string without_folder(const std::string& failure, const std::string& name) {
  const std::size_t slash = name.empty() ? std::string::npos : failure.find("/" + name + " ");
  return slash == std::string::npos ? failure : failure.substr(slash + 1);
}

}  // namespace

PageBody upgraded(Response stored) {
  if (stored.header("content-type") == kWikitextType) return Wikitext{std::move(stored.body)};
  return stored;
}

Source upgraded(const FlatSource& stored) {
  const ListingRun& run = stored.run;
  switch (stored.kind) {
    case SourceKind::Changes:
      return ChangeFeed{stored.origin,
                        stored.since,
                        run,
                        stored.known_pages_only,
                        stored.is_stale,
                        stored.refresh,
                        stored.run_before_refresh,
                        stored.started_here_at,
                        stored.dump_date,
                        stored.dump_time,
                        stored.needs_comparison};
    case SourceKind::Titles:
      return TitleFile{stored.subject,   stored.is_whole_wiki, stored.is_complete, stored.listed,
                       run.pending_urls, run.pages_found,      stored.origin};
    case SourceKind::Dump:
      return ImportedFile{stored.origin,
                          stored.subject,
                          run.state,
                          without_folder(run.failure, stored.file_name),
                          stored.is_whole_wiki,
                          stored.announced.value_or(0),
                          run.pending_urls,
                          run.began_at,
                          stored.listed,
                          stored.file_name,
                          stored.file_subject,
                          stored.bytes_read};
    default:
      return PageListing{stored.origin,         stored.kind,   stored.subject,
                         stored.is_complete,    stored.listed, stored.since,
                         stored.announced,      run,           stored.covers_statistics,
                         stored.started_here_at};
  }
}

}  // namespace wikicrawl::codec
