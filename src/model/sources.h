#pragma once

#include <list>
#include <variant>

#include "model/listing.h"
#include "model/url_record.h"

// A source is one way of learning which pages a wiki has. These records say how far each has come.
namespace wikicrawl {

enum class SourceState : std::uint8_t { Idle, Running, Done, Failed };

/// One reading of a listing, from its first URL to its last.
struct ListingRun {
  SourceState state = SourceState::Idle;
  std::uint64_t number = 0;  ///< Unique in the store.
  std::uint64_t pending_urls = 0;
  std::uint64_t pages_found = 0;
  std::int64_t began_at = 0;      ///< By the site's clock.
  bool compares = false;          ///< It also queues the stored pages that it shows to have changed.
  std::string failure;            ///< Empty unless it is known to be incomplete.
  bool is_closed = false;         ///< A rule caused the failure, so a retry would not help.
  std::uint64_t pages_named = 0;  ///< Including those that the crawl's filters exclude.
  bool is_refused = false;        ///< The site denied access from the first request on.
};

/// The API's list of all pages, the index, the sitemaps, or the members of the --category flags.
struct PageListing {
  std::string origin;
  SourceKind kind = SourceKind::Api;
  std::string subject;                     ///< See listing_subject().
  bool is_complete = false;                ///< Some run has listed the whole subject.
  std::uint64_t listed = 0;                ///< The pages of that run.
  std::int64_t since = 0;                  ///< When that run began.
  std::optional<std::uint64_t> announced;  ///< The wiki's own count of its articles.
  ListingRun run;                          ///< The latest.
  bool covers_statistics = false;          ///< Its subject includes every namespace that `announced` counts.
  std::int64_t started_here_at = 0;  ///< When the latest run began, by this machine's clock; 0 in format 1.
};

enum class RefreshStage : std::uint8_t { Done, Begun, ChangesRequested };

/// How current the copy of a site is. Every site that has responded or was imported has one.
struct ChangeFeed {
  std::string origin;
  std::int64_t since = 0;  ///< Changes are known up to this time of the site.
  ListingRun run;          ///< The latest reading of the wiki's change list.
  bool known_pages_only = false;
  bool is_stale = false;  ///< Changes were lost, and no revalidation has made up for them yet.
  RefreshStage refresh = RefreshStage::Done;
  std::uint64_t run_before_refresh = 0;    ///< Listing runs with higher numbers belong to this refresh.
  std::int64_t refresh_began_here_at = 0;  ///< By this machine's clock.
  // Of the newest whole dump that is imported.
  std::int64_t dump_date = 0;     ///< The day in its name, or 0.
  std::int64_t dump_time = 0;     ///< That, or else its newest edit if that is later.
  bool needs_comparison = false;  ///< An import has changed the store since all pages were last compared.
};

/// The latest --titles file, which is kept in the store in pieces until they are queued.
struct TitleFile {
  std::string digest;
  bool is_whole_wiki = false;
  bool is_complete = false;  ///< A file of the whole wiki has been queued to its end.
  std::uint64_t listed = 0;  ///< The pages of the last file that was queued to its end.
  std::uint64_t pieces_left = 0;
  std::uint64_t pages_found = 0;
  std::string origin;  ///< Of the wiki that its titles were queued on; empty in format 1.
};

struct ImportedFile {
  std::string origin;
  /// A digest of its first page, so a cut copy and a whole one are the same file. Empty for a file that was
  /// named, but has not been read.
  std::string identity;
  SourceState state = SourceState::Running;
  std::string failure;  ///< Empty once it is imported to its end.
  bool is_whole_wiki = false;
  std::uint64_t size = 0;  ///< In bytes; 0 for a pipe.
  std::uint64_t records_done = 0;
  std::int64_t newest_edit = 0;
  std::uint64_t pages = 0;       ///< In the store, after its last commit.
  std::string name{};            ///< Without its folder. Empty in format 1, as is the next.
  std::string subject{};         ///< See listing_subject().
  std::uint64_t bytes_read = 0;  ///< At its last commit, while it is unfinished.

  [[nodiscard]] bool is_complete() const { return state == SourceState::Done && is_whole_wiki; }
};

/// A whole dump of which not every file is imported yet.
struct OpenDump {
  std::string origin;
  Strings files;
  Strings done;
  std::int64_t date = 0;  ///< As in ChangeFeed, and so is the next.
  std::int64_t time = 0;
  UrlId last_id = 0;           ///< Of the store, when the dump was begun.
  bool removes_pages = false;  ///< The stored pages that it lacks go when it ends.
  bool has_talk = false;       ///< It has pages of users or talk, or its name says that it would.

  bool operator==(const OpenDump&) const = default;
};

using Source = std::variant<PageListing, ChangeFeed, TitleFile, ImportedFile>;
/// In the order of their creation. References stay valid when one is added.
using Sources = std::list<Source>;

/// Returns pointers to the sources of one type.
template <typename Type, typename List>
auto all_of_type(List& sources) {
  std::vector<decltype(std::get_if<Type>(&sources.front()))> found;
  for (auto& source : sources) {
    if (auto* typed = std::get_if<Type>(&source)) found.push_back(typed);
  }
  return found;
}

/// Returns the first source of one type that `matches`, or null.
template <typename Type, typename List, typename Predicate>
auto find_source(List& sources, const Predicate& matches) -> decltype(std::get_if<Type>(&sources.front())) {
  for (auto& source : sources) {
    if (auto* typed = std::get_if<Type>(&source); typed != nullptr && matches(*typed)) return typed;
  }
  return nullptr;
}

/// Returns the feed of the URL's site, if a refresh of it is under way; else null.
const ChangeFeed* unfinished_refresh(const Sources& sources, std::string_view url);

/// Returns whether the wiki's API has answered, and has not been closed since.
bool has_open_api(const Sources& sources, const ChangeFeed& feed);

/// Returns the name for people, such as "the API".
const char* source_name(SourceKind kind);
/// Returns the name for programs, such as "api".
const char* source_key(SourceKind kind);

}  // namespace wikicrawl
