#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/article.h"
#include "model/records.h"
#include "store/errors.h"
#include "wikicrawl/store.h"

// A store's records. The rules of the crawl lie above this, in frontier/, and the backends below it, so that
// every backend behaves alike. Every call throws Error when the backend fails.
namespace wikicrawl {

enum class PagePart : std::uint8_t { Text, Entries, Original };

/// The pages that a scan visits.
struct PageFilter {
  bool outside = false;  ///< Also those of other sites, which --scope follow led to.

  Strings sites;                                   ///< Their authorities; empty for all.
  std::optional<std::vector<bool>> in_category{};  ///< By id; nothing for all.

  [[nodiscard]] bool shows_url(std::string_view url) const {
    return sites.empty() || has(sites, before(after(url, "//"), "/"));
  }
  [[nodiscard]] bool shows_site(const PageHead& head) const {
    return (outside || !head.outside) && shows_url(head.url);
  }
  [[nodiscard]] bool shows_id(UrlId id) const {
    return !in_category || (id < in_category->size() && (*in_category)[id]);
  }
  [[nodiscard]] bool shows(const PageHead& head) const { return shows_site(head) && shows_id(head.id); }
};

/// The store at one moment. For one thread at a time.
class Snapshot {
 public:
  /// Hears now and then how many pages a scan has read. It may throw, to end the scan.
  using Watcher = std::function<void(std::uint64_t pages)>;

  virtual ~Snapshot() = default;

  /// Returns a URL's id, or 0 if it was never seen.
  [[nodiscard]] virtual UrlId find_url(std::string_view url) const = 0;
  [[nodiscard]] virtual UrlRecord url(UrlId id) const = 0;
  [[nodiscard]] virtual std::vector<UrlId> urls_in_state(UrlState state) const = 0;
  /// Returns the first in the site's queue that is not `taken`, or 0.
  [[nodiscard]] virtual UrlId first_queued(QueueId site, const std::function<bool(UrlId)>& taken) const = 0;
  /// Returns the first URL of each site's queue.
  [[nodiscard]] virtual std::vector<std::pair<QueueId, UrlId>> queue_heads() const = 0;
  [[nodiscard]] virtual std::vector<UrlId> links(UrlId id) const = 0;
  /// Visits the URLs whose page, links or redirect changed after that change, in order, until `visit` returns
  /// false.
  virtual void for_each_change(std::uint64_t after,
                               const std::function<bool(std::uint64_t change, UrlId id)>& visit) const = 0;

  [[nodiscard]] virtual std::uint64_t page_count() const = 0;
  [[nodiscard]] virtual std::optional<PageHead> page_of(UrlId id) const = 0;
  virtual void scan_all_pages(const std::function<void(const PageHead&)>& visit) const = 0;
  /// Visits the pages with higher ids, in order, until `visit` returns false.
  virtual void scan_pages_after(UrlId id, const std::function<bool(const PageHead&)>& visit) const = 0;
  /// Returns a part of a page, still packed.
  [[nodiscard]] virtual std::string page_part(UrlId id, PagePart part) const = 0;

  // Raw pages are packed. A key names the wiki and the page; see raw_page_key().
  /// Returns a packed raw page; empty if there is none.
  [[nodiscard]] virtual std::string raw_page(std::string_view key) const = 0;
  virtual void scan_raw_pages(
      std::string_view key_prefix,
      const std::function<void(std::string_view key, std::string_view packed)>& visit) const = 0;

  /// Returns a named value; empty if it was never set.
  [[nodiscard]] virtual std::string value(std::string_view name) const = 0;
  /// Returns whether a value was set, even to an empty one.
  [[nodiscard]] virtual bool has_value(std::string_view name) const = 0;

  [[nodiscard]] virtual OutageRecord outages(std::string_view site) const = 0;

  // Hints of what is read next, which save round trips to a server.
  virtual void prefetch_urls(const Strings& urls) const = 0;
  virtual void prefetch_records(std::span<const UrlId> ids, bool with_pages) const = 0;
  virtual void prefetch_raw_pages(const Strings& keys) const = 0;

  // For check_store().
  /// Returns whether urls_in_state() and first_queued() would find it.
  [[nodiscard]] virtual bool is_indexed(const UrlRecord& record) const = 0;
  /// Reads each record of each table. Throws Error if one is damaged, hidden or out of place.
  virtual void check_tables() const = 0;
  /// Throws Error if an index has more or fewer items than what it indexes.
  virtual void check_index_sizes() const = 0;

  [[nodiscard]] std::optional<PageHead> page(std::string_view url) const { return page_of(find_url(url)); }
  void set_filter(PageFilter filter) { filter_ = std::move(filter); }
  void set_watcher(Watcher watcher) { watcher_ = std::move(watcher); }
  [[nodiscard]] const Watcher& watcher() const { return watcher_; }
  void for_each_in_state(UrlState state, const std::function<void(const UrlRecord&)>& visit) const;
  [[nodiscard]] const PageFilter& filter() const { return filter_; }
  /// Visits the pages in the order of their ids, which is the fastest, but depends on the order of fetching.
  void scan_pages(const std::function<void(const PageHead&)>& visit) const;
  /// Does the same whatever their categories, for what one page says of another.
  void scan_sites(const std::function<void(const PageHead&)>& visit) const;
  /// Visits the pages in the byte order of their URLs.
  void for_each_page(const std::function<void(const PageHead&)>& visit) const;

  [[nodiscard]] CrawlRecord crawl() const;
  /// Returns whether a crawl with a login has ever filled it.
  [[nodiscard]] bool is_private() const;
  /// Returns the wiki's stored settings. They are empty unless the store renders its pages.
  [[nodiscard]] WikiSettings wiki_settings(const Wiki& wiki) const;
  [[nodiscard]] Counters counters() const;
  /// Returns `counters().rendering`. For an older format, computes it by scanning the pages.
  [[nodiscard]] RenderState render_state() const;
  /// Returns the activity of all workers together.
  [[nodiscard]] ActivityRecord activity() const;
  [[nodiscard]] FleetRecord fleet() const;
  /// Returns the latest ones, oldest first.
  [[nodiscard]] std::vector<TemplateEdit> template_edits() const;
  /// Returns the store's random identity. Numbers of changes mean the same only in stores of one identity.
  [[nodiscard]] std::string identity() const { return value("identity"); }
  [[nodiscard]] RateGroupRecord rate_group(std::string_view name) const;
  [[nodiscard]] std::optional<RobotsRecord> robots(std::string_view origin) const;
  /// Returns where the redirects from this URL end.
  [[nodiscard]] UrlRecord resolve_redirects(UrlId id) const;

  /// Returns the URL of a page that links to the record's, directly or through redirects; empty for a start
  /// URL.
  [[nodiscard]] std::string linking_page(const UrlRecord& record) const;

  /// Returns a page's article without its entries and its structure.
  [[nodiscard]] Article article(const PageHead& head) const;
  [[nodiscard]] Article structured_article(const PageHead& head) const;
  [[nodiscard]] std::vector<Entry> entries(const PageHead& head) const;
  /// Returns a page's entries as unpack_brief_entries() gives them.
  [[nodiscard]] std::vector<Entry> brief_entries(const PageHead& head) const;

 private:
  void count_page(std::uint64_t& count) const;

  PageFilter filter_;
  Watcher watcher_;
};

/// A write throws NewerStore rather than replace a record that has fields which this program does not know.
class Transaction : public Snapshot {
 public:
  /// Writes a URL's record. `before` is the stored record, or null for a new URL.
  virtual void put_url(const UrlRecord* before, const UrlRecord& after) = 0;
  virtual void put_links(UrlId id, const std::vector<UrlId>& links) = 0;
  /// Writes a page. `before` is the stored head, or null for a new page.
  virtual void put_page(const PageHead* before, const UrlRecord& record, const PackedPage& page) = 0;
  /// Replaces a page's head by one with the same URL and text.
  virtual void put_page_head(const PageHead& head) = 0;
  virtual void erase_page(const PageHead& head) = 0;
  /// Writes a raw page. An empty one erases it.
  virtual void put_raw_page(std::string_view key, std::string_view packed) = 0;
  virtual void put_outages(std::string_view site, const OutageRecord& record) = 0;
  virtual void put_value(std::string_view name, std::string_view bytes) = 0;
  virtual void erase_value(std::string_view name) = 0;
  /// Lists a URL as changed, in the place of its earlier change.
  virtual void put_change(std::uint64_t change, UrlId id) = 0;

  void put_crawl(const CrawlRecord& record);
  void put_counters(const Counters& counters);
  void put_activity(const ActivityRecord& record);
  void put_fleet(const FleetRecord& record);
  /// Numbers and stores the edits, and forgets the oldest.
  void add_template_edits(const std::vector<TemplateEdit>& edits);
  void put_wiki_settings(const Wiki& wiki, const WikiSettings& settings);
  void put_new_identity();
  void put_rate_group(std::string_view name, const RateGroupRecord& record);
  void put_robots(std::string_view origin, const RobotsRecord& record);
};

class Store {
 public:
  virtual ~Store() = default;

  /// Starts a read transaction. It must end before this thread writes.
  [[nodiscard]] virtual std::unique_ptr<Snapshot> snapshot() const = 0;
  /// Runs `change` in a transaction. All of it is durable on return, or none of it on an exception. It may be
  /// run more than once, so it must have no other effect that matters.
  virtual void write(const std::function<void(Transaction&)>& change) = 0;
  /// Returns the server's time, if several workers can share the store.
  [[nodiscard]] virtual std::optional<Instant> shared_time() const { return std::nullopt; }
  /// Returns the process that has the store to itself for writing, if any.
  [[nodiscard]] virtual std::optional<int> writer() const = 0;
  /// Returns whether its location has been emptied or given another store, so that it shows what is no longer
  /// there.
  [[nodiscard]] virtual bool is_replaced() const { return false; }
  /// Returns where this process may keep indexes that it derives from the store. It need not exist yet.
  [[nodiscard]] virtual std::string index_folder() const = 0;
};

enum class Access : std::uint8_t { Read, Write, Create };

enum class Sharing : std::uint8_t { Alone, WithWorkers };

/// Opens a store. It allows any number of readers, and one writer or, on PostgreSQL, any number of workers.
/// Only Create makes a store that does not exist.
std::unique_ptr<Store> open_store(const std::string& location, Access access,
                                  Sharing sharing = Sharing::Alone);

// Both copy one snapshot to where no store is yet, and return its bytes. A copy cannot be opened until it is
// whole and checked.
std::uint64_t copy_records(const std::string& from, const std::string& to,
                           const std::function<void(std::uint64_t bytes)>& on_progress);
std::uint64_t back_up_records(const std::string& location, const std::string& target);
/// Replaces the store by a copy without unused space. Nobody else may have it open.
Sizes compact_records(const std::string& location);

}  // namespace wikicrawl
