// How records lie in a backend's tables. docs/contributing/format.md lists the keys and values.
#include "base/error.h"
#include "base/hash.h"
#include "base/sorter.h"
#include "store/backend.h"
#include "store/errors.h"
#include "store/record_format.h"
#include "store/versioned_keys.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kPageCount = "pages";
/// From here on, a reader is taken to read the text or the original of every page.
constexpr std::size_t kManyLargeReads = 32;

/// Turns a text into a key. Keys end at 511 bytes, so the tail of a long text is replaced by a digest.
std::string text_key(std::string_view text) {
  constexpr std::size_t kKeptBytes = 400;
  return text.size() <= kKeptBytes ? std::string(text)
                                   : std::string(text.substr(0, kKeptBytes)) + digest(text);
}

std::string queue_key(const UrlRecord& record) {
  return number_key(record.queue) + number_key(record.preferred ? 0 : 1, 1) + number_key(record.rank, 4) +
         number_key(record.sequence);
}

std::string state_key(const UrlRecord& record) {
  return number_key(static_cast<std::uint64_t>(record.state), 1) + number_key(record.id);
}

Table table_of(PagePart part) {
  constexpr std::array kPartTables{Table::Texts, Table::Entries, Table::Originals};
  return kPartTables.at(static_cast<std::size_t>(part));
}

void check_table(const KeyValues& keys, Table table) {
  std::uint64_t count = 0;
  std::string last;
  bool is_in_order = true;
  keys.scan(table, "", [&](std::string_view key, std::string_view /*value*/) {
    is_in_order = count++ == 0 || key > last;
    last = key;
    // A damaged branch of the tree hides a record from a lookup, but not from a scan.
    is_in_order = is_in_order && (keys.is_remote() || keys.get(table, last).has_value());
    return is_in_order;
  });
  if (!is_in_order || keys.recorded_count(table).value_or(count) != count)
    fail_damaged(fmt::format("the tree of the table '{}' is damaged", spec_of(table).name));
}

class Tables final : public Transaction {
 public:
  Tables(std::unique_ptr<KeyValues> stored, const std::string& location)
      : owned_(std::move(stored)), txn_(*owned_, location) {}
  Tables(KeyValues& stored, const std::string& location) : txn_(stored, location) {}

  [[nodiscard]] UrlId find_url(std::string_view url) const override {
    return read_number(txn_.get(Table::UrlIds, digest(url)).value_or(""));
  }

  [[nodiscard]] UrlRecord url(UrlId id) const override {
    return decode<UrlRecord>(required(Table::Urls, id));
  }

  [[nodiscard]] std::vector<UrlId> urls_in_state(UrlState state) const override {
    std::vector<UrlId> ids;
    const bool queued = state == UrlState::Queued;
    txn_.scan(queued ? Table::Queue : Table::ByState,
              queued ? "" : number_key(static_cast<std::uint64_t>(state), 1),
              [&](std::string_view key, std::string_view value) {
                ids.push_back(read_number(queued ? value : key.substr(1)));
                return true;
              });
    return ids;
  }

  [[nodiscard]] UrlId first_queued(QueueId site, const std::function<bool(UrlId)>& taken) const override {
    UrlId found = 0;
    txn_.scan(Table::Queue, number_key(site), [&](std::string_view /*key*/, std::string_view value) {
      if (!taken(read_number(value))) found = read_number(value);
      return found == 0;
    });
    return found;
  }

  [[nodiscard]] std::vector<std::pair<QueueId, UrlId>> queue_heads() const override {
    std::vector<std::pair<QueueId, UrlId>> heads;
    txn_.scan_firsts(Table::Queue, sizeof(QueueId), [&](std::string_view key, std::string_view value) {
      heads.emplace_back(read_number(key.substr(0, sizeof(QueueId))), read_number(value));
      return true;
    });
    return heads;
  }

  void for_each_change(std::uint64_t after,
                       const std::function<bool(std::uint64_t, UrlId)>& visit) const override {
    txn_.scan_from(Table::Changes, "", number_key(after + 1),
                   [&](std::string_view key, std::string_view value) {
                     return visit(read_number(key), read_number(value));
                   });
  }

  void put_change(std::uint64_t change, UrlId id) override {
    if (const auto earlier = txn_.get(Table::LastChanges, number_key(id)))
      txn_.erase(Table::Changes, std::string(*earlier));
    txn_.put(Table::LastChanges, number_key(id), number_key(change));
    txn_.put(Table::Changes, number_key(change), number_key(id));
  }

  [[nodiscard]] std::vector<UrlId> links(UrlId id) const override {
    return decode<std::vector<UrlId>>(txn_.get(Table::Links, number_key(id)).value_or(""));
  }

  [[nodiscard]] std::uint64_t page_count() const override {
    return read_number(txn_.get(Table::Values, kPageCount).value_or(""));
  }

  void prefetch_urls(const Strings& urls) const override {
    if (!txn_.is_remote()) return;
    Strings digests;
    for (const std::string& url : urls) digests.push_back(digest(url));
    txn_.prefetch(Table::UrlIds, digests);
    std::vector<UrlId> ids;
    for (const std::string& url : urls) ids.push_back(find_url(url));
    prefetch_records(ids, false);
  }

  void prefetch_records(std::span<const UrlId> ids, bool with_pages) const override {
    if (!txn_.is_remote()) return;
    Strings keys;
    for (const UrlId id : ids) keys.push_back(number_key(id));
    txn_.prefetch(Table::Urls, keys);
    if (!with_pages) return;
    for (const Table table : {Table::Pages, Table::Links, Table::LastChanges}) txn_.prefetch(table, keys);
  }

  [[nodiscard]] std::optional<PageHead> page_of(UrlId id) const override {
    const auto bytes = txn_.get(Table::Pages, number_key(id));
    return bytes ? std::optional(decode<PageHead>(*bytes)) : std::nullopt;
  }

  void scan_all_pages(const std::function<void(const PageHead&)>& visit) const override {
    if (owned_ && large_reads_ < kManyLargeReads) txn_.set_read_ahead(false);
    const std::uint64_t expected = page_count();
    std::uint64_t count = 0;
    txn_.scan(Table::Pages, "", [&](std::string_view /*key*/, std::string_view value) {
      visit(decode<PageHead>(value));
      ++count;
      return true;
    });
    if (count != expected)
      fail_damaged(fmt::format("the store is damaged: {} of its {} were found", with_commas(count),
                               counted(expected, "page")),
                   kRepairAdvice);
  }

  void scan_pages_after(UrlId id, const std::function<bool(const PageHead&)>& visit) const override {
    txn_.scan_from(
        Table::Pages, "", number_key(id + 1),
        [&](std::string_view /*key*/, std::string_view value) { return visit(decode<PageHead>(value)); });
  }

  [[nodiscard]] std::string raw_page(std::string_view key) const override {
    return std::string(txn_.get(Table::RawPages, text_key(key)).value_or(""));
  }

  void scan_raw_pages(std::string_view key_prefix,
                      const std::function<void(std::string_view, std::string_view)>& visit) const override {
    txn_.scan(Table::RawPages, key_prefix, [&](std::string_view key, std::string_view value) {
      visit(key, value);
      return true;
    });
  }

  void prefetch_raw_pages(const Strings& keys) const override { txn_.prefetch(Table::RawPages, keys); }

  void put_raw_page(std::string_view key, std::string_view packed) override {
    packed.empty() ? txn_.erase(Table::RawPages, text_key(key))
                   : txn_.put(Table::RawPages, text_key(key), packed);
  }

  [[nodiscard]] std::string page_part(UrlId id, PagePart part) const override {
    if (owned_ && part != PagePart::Entries && ++large_reads_ == kManyLargeReads) txn_.set_read_ahead(true);
    return std::string(required(table_of(part), id));
  }

  [[nodiscard]] std::string value(std::string_view name) const override {
    return std::string(txn_.get(Table::Values, text_key(name)).value_or(""));
  }

  [[nodiscard]] bool has_value(std::string_view name) const override {
    return txn_.get(Table::Values, text_key(name)).has_value();
  }

  [[nodiscard]] OutageRecord outages(std::string_view site) const override {
    return decode<OutageRecord>(txn_.get(Table::Outages, text_key(site)).value_or(""));
  }

  [[nodiscard]] bool is_indexed(const UrlRecord& record) const override {
    return record.state == UrlState::Queued
               ? txn_.get(Table::Queue, queue_key(record)) == number_key(record.id)
               : txn_.get(Table::ByState, state_key(record)).has_value();
  }

  void check_tables() const override {
    for (const TableSpec& table : kTables) check_table(txn_, table.table);
    txn_.check_free_space();
  }

  void check_index_sizes() const override {
    const auto walk = [&](Table table) {
      std::uint64_t count = 0;
      txn_.scan(table, "", [&](std::string_view, std::string_view) { return ++count > 0; });
      return count;
    };
    const std::uint64_t urls = walk(Table::Urls);
    if (walk(Table::UrlIds) != urls) fail_damaged("the visited set does not have one item for each URL");
    if (walk(Table::Queue) + walk(Table::ByState) != urls)
      fail_damaged("the queue and the states do not have one item for each URL");
    if (walk(Table::Changes) != walk(Table::LastChanges))
      fail_damaged("the list of changes does not match its index");
  }

  void put_url(const UrlRecord* before, const UrlRecord& after) override {
    const std::string id = number_key(after.id);
    if (before != nullptr) require_known_fields<UrlRecord>(Table::Urls, id);
    if (before == nullptr) {
      txn_.put(Table::UrlIds, digest(after.url), id);
    } else if (before->state == UrlState::Queued) {
      txn_.erase(Table::Queue, queue_key(*before));
    } else {
      txn_.erase(Table::ByState, state_key(*before));
    }
    if (after.state == UrlState::Queued) {
      txn_.put(Table::Queue, queue_key(after), id);
    } else {
      txn_.put(Table::ByState, state_key(after), "");
    }
    txn_.put(Table::Urls, id, encode(after));
  }

  void put_links(UrlId id, const std::vector<UrlId>& links) override {
    put_or_erase(Table::Links, id, links.empty() ? "" : encode(links));
  }

  void put_page(const PageHead* before, const UrlRecord& record, const PackedPage& page) override {
    const UrlId id = record.id;
    PageHead head = page.head;
    head.id = id;
    head.outside = record.is_outside();
    if (before != nullptr) require_known_fields<PageHead>(Table::Pages, number_key(id));
    if (before == nullptr) txn_.put(Table::Values, kPageCount, number_key(page_count() + 1));
    txn_.put(Table::Pages, number_key(id), encode(head));
    put_or_erase(Table::Texts, id, page.text);
    put_or_erase(Table::Entries, id, page.entries);
    if (!page.original.empty()) txn_.put(Table::Originals, number_key(id), page.original);
  }

  void put_page_head(const PageHead& head) override {
    require_known_fields<PageHead>(Table::Pages, number_key(head.id));
    txn_.put(Table::Pages, number_key(head.id), encode(head));
  }

  void erase_page(const PageHead& head) override {
    txn_.put(Table::Values, kPageCount, number_key(page_count() - 1));
    for (const Table table : {Table::Pages, Table::Texts, Table::Entries, Table::Originals})
      txn_.erase(table, number_key(head.id));
  }

  void put_outages(std::string_view site, const OutageRecord& record) override {
    const std::string bytes = encode(record);
    if (txn_.get(Table::Outages, text_key(site)) == bytes) return;
    require_known_fields<OutageRecord>(Table::Outages, text_key(site));
    txn_.put(Table::Outages, text_key(site), bytes);
  }

  void put_value(std::string_view name, std::string_view bytes) override {
    if (txn_.get(Table::Values, text_key(name)) != bytes) txn_.put(Table::Values, text_key(name), bytes);
  }

  void erase_value(std::string_view name) override { txn_.erase(Table::Values, text_key(name)); }

 private:
  [[nodiscard]] std::string_view required(Table table, UrlId id) const {
    const auto bytes = txn_.get(table, number_key(id));
    if (!bytes)
      fail_damaged(fmt::format("the store is damaged: a record of URL number {} is missing", id),
                   kRepairAdvice);
    return *bytes;
  }

  template <typename Record>
  void require_known_fields(Table table, std::string_view key) const {
    wikicrawl::require_known_fields<Record>(txn_.get(table, key).value_or(""));
  }

  void put_or_erase(Table table, UrlId id, std::string_view bytes) {
    if (bytes.empty()) {
      txn_.erase(table, number_key(id));
    } else {
      txn_.put(table, number_key(id), bytes);
    }
  }

  std::unique_ptr<KeyValues> owned_;
  VersionedKeys txn_;
  mutable std::size_t large_reads_ = 0;
};

}  // namespace

std::unique_ptr<Transaction> records_in(KeyValues& stored, const std::string& location) {
  return std::make_unique<Tables>(stored, location);
}

std::unique_ptr<Snapshot> Backend::snapshot() const {
  return std::make_unique<Tables>(read_keys(), location());
}

void Backend::write(const std::function<void(Transaction&)>& change) {
  write_keys([&](KeyValues& keys) {
    Tables tables(keys, location());
    change(tables);
  });
}

}  // namespace wikicrawl
