#include "store/source_format.h"

namespace wikicrawl {
namespace {

StoredSource flatten(const PageListing& listing) {
  return {.origin = listing.origin,
          .kind = listing.kind,
          .run = listing.run,
          .subject = listing.subject,
          .is_complete = listing.is_complete,
          .listed = listing.listed,
          .since = listing.since,
          .announced = listing.announced,
          .covers_statistics = listing.covers_statistics,
          .started_here_at = listing.started_here_at};
}

StoredSource flatten(const ChangeFeed& feed) {
  return {.origin = feed.origin,
          .kind = SourceKind::Changes,
          .run = feed.run,
          .since = feed.since,
          .known_pages_only = feed.known_pages_only,
          .is_stale = feed.is_stale,
          .refresh = feed.refresh,
          .run_before_refresh = feed.run_before_refresh,
          .started_here_at = feed.refresh_began_here_at,
          .dump_date = feed.dump_date,
          .dump_time = feed.dump_time,
          .needs_comparison = feed.needs_comparison};
}

StoredSource flatten(const TitleFile& file) {
  return {.origin = file.origin,
          .kind = SourceKind::Titles,
          .run = {.state = file.pieces_left > 0 ? SourceState::Running : SourceState::Done,
                  .number = UINT64_MAX,
                  .pending_urls = file.pieces_left,
                  .pages_found = file.pages_found},
          .subject = file.digest,
          .is_complete = file.is_complete,
          .listed = file.listed,
          .is_whole_wiki = file.is_whole_wiki};
}

StoredSource flatten(const ImportedFile& file) {
  return {.origin = file.origin,
          .kind = SourceKind::Dump,
          .run = {.state = file.state,
                  .pending_urls = file.records_done,
                  .began_at = file.newest_edit,
                  .failure = file.failure},
          .subject = file.identity,
          .is_complete = file.is_complete(),
          .listed = file.pages,
          .announced = file.size,
          .is_whole_wiki = file.is_whole_wiki,
          .file_name = file.name,
          .file_subject = file.subject,
          .bytes_read = file.bytes_read};
}

/// Format 3 began a file's failure with its path, which must not reach a published manifest.
std::string without_folder(const std::string& failure, const std::string& name) {
  const std::size_t slash = name.empty() ? std::string::npos : failure.find("/" + name + " ");
  return slash == std::string::npos ? failure : failure.substr(slash + 1);
}

}  // namespace

StoredSource to_stored(const Source& source) {
  return std::visit([](const auto& typed) { return flatten(typed); }, source);
}

Source from_stored(const StoredSource& stored) {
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

}  // namespace wikicrawl
