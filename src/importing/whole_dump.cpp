#include "importing/whole_dump.h"

#include <filesystem>

#include "engines/engines.h"
#include "engines/wikis.h"
#include "frontier/imported_pages.h"
#include "frontier/seen_pages.h"
#include "model/dump_name.h"
#include "model/raw_page_key.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

SeenPages pages_of(CrawlTransaction& txn, const std::string& file) { return {txn.store, "dump " + file}; }

/// Reads the files for the time of their newest edit. Returns 0 if one is a pipe, which can be read only
/// once.
std::int64_t newest_edit_in(const Strings& paths, const std::function<bool()>& should_stop) {
  std::int64_t newest = 0;
  for (const std::string& path : paths) {
    if (std::error_code ignored; path == "-" || std::filesystem::is_other(path, ignored)) return 0;
    try {
      BatchReader file(path, should_stop);
      // All pages of a ZIM file have its date.
      for (PageBatch batch = file.read_first_page(); !should_stop(); batch = file.read_batch()) {
        for (const ImportedPage& page : batch.pages) newest = std::max(newest, page.time);
        if (batch.end.ended || file.format().source() == Provenance::Zim) break;
      }
    } catch (const Error&) {
      continue;  // Its own import reports that.
    }
  }
  return newest;
}

/// Returns whether a file of this name and size is imported already, or other parts of its dump were imported
/// apart from it.
bool adds_to_earlier_import(const Sources& sources, const OpenDump& dump, const std::string& name,
                            std::uint64_t size) {
  const auto own = part_of_dump(name);
  return find_source<ImportedFile>(sources, [&](const ImportedFile& file) {
           if (file.origin != dump.origin || file.state != SourceState::Done) return false;
           const auto part = own ? part_of_dump(file.name) : std::nullopt;
           if (part && part->dump == own->dump && !has(dump.files, file.name)) return true;
           return dump.files.size() == 1 && file.name == name && file.size == size && size != 0 &&
                  !file.is_whole_wiki;
         }) != nullptr;
}

/// Finds and removes the stored pages that a dump lacks.
class Sweep {
 public:
  Sweep(CrawlTransaction& txn, const Wiki& wiki, const OpenDump& dump, std::vector<std::uint64_t> seen,
        bool is_xml)
      : txn_(txn), wiki_(wiki), dump_(dump), seen_(std::move(seen)), is_xml_(is_xml) {
    for (const UrlState state : {UrlState::Stored, UrlState::Redirect, UrlState::Skipped, UrlState::Queued,
                                 UrlState::Failed, UrlState::Missing, UrlState::Held}) {
      if (is_xml || state == UrlState::Stored)
        txn.store.for_each_in_state(state, [&](const UrlRecord& record) { consider(record); });
    }
  }

  /// Returns whether the dump has so few of the stored pages that it must be an addition to them.
  [[nodiscard]] bool is_disjoint() const { return 10 * kept_pages_ < lacking_pages_; }

  /// Returns the number of articles.
  std::uint64_t remove() {
    for (const UrlId id : lacking_) remove_imported_page(txn_, txn_.store.url(id), dump_.time);
    if (!is_xml_) return lacking_pages_;
    std::vector<PackedRawPage> raw_pages;
    const std::string prefix = raw_page_prefix(wiki_);
    txn_.store.scan_raw_pages(prefix, [&](std::string_view key, std::string_view packed) {
      if (is_seen(key)) return;
      const auto namespace_id =
          static_cast<int>(parse_integer(before(key.substr(prefix.size()), ":")).value_or(0));
      const RawPage page = unpack_raw_page(packed);
      if (covers(namespace_id) && page.time <= dump_.time) {
        raw_pages.push_back(raw_page_place(wiki_, namespace_id, page.title));
        raw_pages.back().key = key;
      }
    });
    for (const PackedRawPage& page : raw_pages) {
      // An article that is stored as HTML can have its wikitext there too.
      if (page.namespace_id != 0 || !is_seen(engine_of(wiki_).page_url(wiki_, page.title)))
        txn_.render_inputs.put(page);
    }
    return lacking_pages_;
  }

 private:
  [[nodiscard]] bool is_seen(std::string_view key) const {
    return std::ranges::binary_search(seen_, hash64(key));
  }

  [[nodiscard]] bool covers(int namespace_id) const {
    return is_xml_ ? dump_.has_talk || !is_user_or_talk(namespace_id) : namespace_id == 0;
  }

  void consider(const UrlRecord& record) {
    const bool is_stored = record.state == UrlState::Stored;
    if (is_seen(record.url)) {
      kept_pages_ += is_stored && record.id <= dump_.last_id ? 1 : 0;
      return;
    }
    const bool has_content = record.state == UrlState::Skipped ? record.skip == SkipReason::Language
                                                               : record.answered_at != 0 || record.expected;
    if (!has_content || std::max(record.answered_at, record.expected_at) > dump_.time + 1) return;
    const WikiEngine& engine = engine_of(wiki_);
    const auto address = engine.address_of(wiki_, require_url(record.url));
    if (!address || engine.page_url(wiki_, address->title) != record.url ||
        !covers(engine.namespace_of(wiki_, address->title)))
      return;
    lacking_.push_back(record.id);
    lacking_pages_ += is_stored ? 1 : 0;
  }

  CrawlTransaction& txn_;
  const Wiki& wiki_;
  const OpenDump& dump_;
  const std::vector<std::uint64_t> seen_;
  const bool is_xml_;
  std::vector<UrlId> lacking_;
  std::uint64_t lacking_pages_ = 0;
  std::uint64_t kept_pages_ = 0;
};

}  // namespace

WholeDump::WholeDump(const Snapshot& store, const BatchReader& file, const FileSet& files,
                     const std::string& origin, const std::string& subject, bool is_whole,
                     const std::function<bool()>& should_stop)
    : name_(files.name()),
      is_vouched_for_(files.is_vouched_for()),
      is_xml_(file.format().source() == Provenance::Dump) {
  const Counters counters = store.counters();
  const Sources& sources = counters.sources;
  dump_ = counters.open_dump;
  is_begun_ = dump_.origin == origin && has(dump_.files, name_);
  is_whole_ = (is_whole || is_begun_) && file.format().source() != Provenance::Warc &&
              file.format().why_not_whole.empty();
  if (!is_whole_) return;
  has_templates_ = counters.rendering.has_templates;
  may_resume_ = is_begun_ && !has(dump_.done, name_);
  if (!is_begun_) {
    dump_ = {
        .origin = origin, .files = files.names(), .date = date_of_dump(name_), .last_id = counters.last_id};
    dump_.has_talk = names_whole_dump(name_, {kUserNamespace});
    dump_.removes_pages = counters.last_id > 0 && !adds_to_earlier_import(sources, dump_, name_, file.size());
  }
  dump_.time = std::max(dump_.time, dump_.date);
  const ChangeFeed* feed =
      find_source<ChangeFeed>(sources, [&](const ChangeFeed& one) { return one.origin == origin; });
  if (feed == nullptr) {
    if (dump_.removes_pages) age_ = Age::Newer;
    return;
  }
  const PageListing* listing = find_source<PageListing>(sources, [&](const PageListing& one) {
    return one.origin == origin && is_live_list(one.kind) && one.is_complete;
  });
  refreshed_at_ = std::max(listing != nullptr ? listing->since : 0,
                           feed->run.state == SourceState::Done ? feed->run.began_at : 0);
  store_time_ = std::max(refreshed_at_, feed->dump_time);
  // Without a date in its name, it may be another dump than the one that was begun.
  const bool has_known_time = is_begun_ && (dump_.date != 0 || name_ != dump_.files.front());
  if (compare(*feed) != Age::Newer && !has_known_time) {
    log::info("reading {} for its newest edit, to tell whether it is newer than the store", name_);
    dump_.time = std::max(dump_.time, newest_edit_in(files.paths(), should_stop));
  }
  age_ = compare(*feed);
  const auto is_whole_file = [&](const ImportedFile& one) {
    return one.origin == origin && one.is_complete() && one.subject == subject;
  };
  // The store may lack pages that even an older dump can give.
  if (age_ == Age::Older && (listing == nullptr || listing->subject != subject) &&
      find_source<ImportedFile>(sources, is_whole_file) == nullptr)
    age_ = Age::Unknown;
  if (age_ == Age::Newer) dump_.time = std::max(dump_.time, store_time_);
}

WholeDump::Age WholeDump::compare(const ChangeFeed& feed) const {
  if (dump_.date != 0 && feed.dump_date != 0 && dump_.date != feed.dump_date)
    return dump_.date > feed.dump_date && dump_.time >= refreshed_at_ ? Age::Newer : Age::Older;
  if (dump_.time >= store_time_) return Age::Newer;
  return dump_.time == 0 ? Age::Unknown : Age::Older;
}

std::int64_t WholeDump::overrules_until(std::int64_t newest_edit) const {
  return age_ == Age::Newer && dump_.removes_pages ? std::max(dump_.time, newest_edit) : 0;
}

bool WholeDump::is_outdated(const Snapshot& store, const ConvertedPage& page) const {
  if (age_ != Age::Older || page.current_until > store_time_ + 1) return false;
  const UrlId id = store.find_url(page.url);
  if (id == 0) return true;
  const UrlRecord record = store.url(id);
  const auto* fetched = std::get_if<Fetched>(&page.result);
  if (record.answered_at == 0 && record.state != UrlState::Skipped)  // The store awaits the page.
    return fetched == nullptr || fetched->revision != record.announced_revision;
  return fetched == nullptr || fetched->revision != record.revision;
}

bool WholeDump::is_outdated(const CrawlTransaction& txn, const PackedRawPage& page) const {
  return age_ == Age::Older && has_templates_ && page.time <= store_time_ &&
         txn.render_inputs.revision_of(page) != page.revision;
}

void WholeDump::note_pages(CrawlTransaction& txn, const std::deque<ConvertedPage>& pages,
                           bool is_first) const {
  if (!is_whole_) return;
  OpenDump& open = txn.counters.open_dump;
  if (is_first) {
    for (const std::string& file : is_begun_ ? Strings{name_} : open.files) pages_of(txn, file).clear();
    open = dump_;
    // What an earlier attempt has stored may be of another dump of the same name.
    open.removes_pages |= is_begun_ && dump_.date == 0 && dump_.files.size() == 1;
    std::erase(open.done, name_);
  }
  if (!open.removes_pages) return;
  std::vector<std::uint64_t> seen;
  for (const ConvertedPage& page : pages) {
    seen.push_back(hash64(page.url));
    for (const std::string& url : page.alias_urls) seen.push_back(hash64(url));
    if (page.raw) seen.push_back(hash64(page.raw->key));
    open.has_talk |= page.raw && is_user_or_talk(page.raw->namespace_id);
  }
  pages_of(txn, name_).add(seen);
}

std::uint64_t WholeDump::finish_file(CrawlTransaction& txn, const Wikis& wikis,
                                     std::int64_t newest_edit) const {
  if (!is_whole_) return 0;
  OpenDump& open = txn.counters.open_dump;
  add_once(open.done, name_);
  open.time = std::max({open.time, dump_.time, newest_edit});
  if (open.done.size() < open.files.size()) return 0;

  const OpenDump dump = std::exchange(open, {});
  std::vector<std::uint64_t> seen;
  bool has_seen_all = true;
  for (const std::string& file : dump.files) {
    const auto pages = pages_of(txn, file).read();
    has_seen_all &= pages.has_value();
    if (pages) seen.insert(seen.end(), pages->begin(), pages->end());
    pages_of(txn, file).clear();
  }
  if (age_ == Age::Older || dump.time < store_time_) return 0;
  ChangeFeed& feed = txn.listings.feed(dump.origin);
  feed.dump_date = dump.date;
  feed.dump_time = dump.time;
  const Wiki* wiki = wiki_at_origin(wikis, dump.origin);
  if (!dump.removes_pages || !has_seen_all || wiki == nullptr) return 0;
  Sweep sweep(txn, *wiki, dump, without_repeats(std::move(seen)), is_xml_);
  if (is_vouched_for_ && sweep.is_disjoint()) {
    txn.log_lines.emplace_back(log::Level::Warning,
                               "the files have hardly any of the stored pages, so they were added to those. "
                               "To replace them, use a new --store.");
    return 0;
  }
  txn.counters.sources.remove_if([&](const Source& source) {
    const auto* file = std::get_if<ImportedFile>(&source);
    return file != nullptr && file->origin == dump.origin && !has(dump.files, file->name) &&
           !is_part_of_newer_dump(*file, dump.date, dump.time);
  });
  return sweep.remove();
}

}  // namespace wikicrawl
