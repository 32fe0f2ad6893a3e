#include "repair/page_recovery.h"

#include "base/error.h"
#include "base/sorter.h"
#include "model/rate_group.h"
#include "store/migrations.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

/// What is left of one URL. A part that is missing or damaged is empty.
struct Remains {
  std::optional<UrlRecord> record;
  std::optional<PageHead> head;
  std::optional<PackedPage> page;  ///< Set if its head, text and entries are all there.
  std::optional<Original> original;
  std::vector<UrlId> links;
};

bool is_whole(const PackedPage& page) {
  return unless_damaged([&] {
           const std::string text = unpack_text(page.head, page.text, Blocks::With).page.text;
           return page.head.text_digest == (text.empty() ? "" : digest(text)) &&
                  unpack_entries(page.head, page.entries).size() == page.head.entry_count;
         })
      .value_or(false);
}

/// Removes them from the tables, but for the original, which is large.
Remains take_remains(KeyValues& keys, UrlId id) {
  const std::string key = number_key(id);
  const auto take = [&](Table table) {
    std::string bytes(keys.get(table, key).value_or(""));
    if (!bytes.empty()) keys.erase(table, key);
    return bytes;
  };
  Remains remains{.record = unless_damaged([&] { return decode<UrlRecord>(take(Table::Urls)); }),
                  .head = unless_damaged([&] { return decode<PageHead>(take(Table::Pages)); })};
  if (remains.record && (remains.record->id != id || !Url::parse(remains.record->url)))
    remains.record.reset();
  if (remains.head && (remains.head->id != id || !Url::parse(remains.head->url) ||
                       (remains.record && remains.record->url != remains.head->url)))
    remains.head.reset();
  PackedPage page{remains.head.value_or(PageHead{}), take(Table::Texts), take(Table::Entries)};
  if (remains.head && is_whole(page)) remains.page = std::move(page);
  remains.links = unless_damaged([&] {
                    return decode<std::vector<UrlId>>(take(Table::Links));
                  }).value_or(std::vector<UrlId>{});
  if (const auto packed = keys.get(Table::Originals, key)) {
    remains.original = unless_damaged([&] { return unpack_original(*packed); });
    if (remains.original && (remains.original->is_lost() ||
                             decoded_bytes(remains.original->body).status == Inflated::Status::Damaged))
      remains.original.reset();
  }
  return remains;
}

class PageRecovery {
 public:
  explicit PageRecovery(Rebuild& rebuild) : rebuild_(rebuild) {}

  void recover(CrawlTransaction& txn, KeyValues& keys, UrlId id) {
    Remains remains = take_remains(keys, id);
    if (remains.head && !is_from_wikitext(remains.head->source)) html_source_ = remains.head->source;
    if (!remains.page && remains.original) extract_again(remains, id);

    UrlRecord record = remains.record ? *remains.record : record_for(remains, id);
    const QueueId site = hash64(site_of(require_url(record.url)));
    record.queue = record.listing ? listing_queue(site) : site;
    txn.counters.last_sequence = std::max(txn.counters.last_sequence, record.sequence);
    txn.counters.last_run =
        std::max(txn.counters.last_run, record.listing ? record.listing->run : record.listed_in_run);
    txn.urls.write(nullptr, record);
    // Until relink() has run, a link to a lost URL leads to its placeholder.
    if (std::erase_if(remains.links, [&](UrlId link) { return link == 0 || link > rebuild_.last_id; }) > 0)
      rebuild_.to_fetch_again.insert(id);
    txn.store.put_links(id, remains.links);
    if (!remains.links.empty()) txn.changes.add(id);

    if (!remains.page) {
      keys.erase(Table::Originals, number_key(id));
      if (remains.head || record.state == UrlState::Stored) rebuild_.lost_pages.insert(id);
      return;
    }
    if (!remains.original) {
      remains.page->original = pack_original({});
      rebuild_.lost_originals.insert(id);
    }
    PackedPage& page = *remains.page;
    page.head.rendering = upgraded_rendering(page.head, [&] { return unpack_text(page.head, page.text); });
    txn.pages.put(record, page);
  }

 private:
  void extract_again(Remains& remains, UrlId id) {
    PageHead old = remains.head.value_or(
        PageHead{.id = id, .source = is_wikitext(remains.original->body) ? Provenance::Dump : html_source_});
    if (!remains.head && remains.record) {
      old.url = remains.record->url;
      if (remains.record->revision != 0) old.revision = remains.record->revision;
      old.fetched_at = remains.record->answered_at - (old.source == Provenance::Crawl ? 0 : 1);
    }
    std::optional<Fetched> fetched = rebuild_.extract(*remains.original, old);
    if (!fetched) return;
    remains.page = std::get<PackedPage>(std::move(fetched->content));
    remains.head = remains.page->head;
    rebuild_.rebuilt_pages.insert(id);
  }

  /// Makes a URL record in the place of a lost one.
  UrlRecord record_for(const Remains& remains, UrlId id) {
    if (!remains.head) {
      rebuild_.lost_urls.insert(id);
      // Ids have no gaps. Nothing looks at a listing's URL that has been read.
      return {.id = id,
              .url = fmt::format("https://lost.invalid/{}", id),
              .state = UrlState::Read,
              .listing = ListingPlace{ListingKind::Api}};
    }
    const PageHead& head = *remains.head;
    rebuild_.rebuilt_urls.insert(id);
    rebuild_.rebuilt_pages.insert(id);
    return {.id = id,
            .url = head.url,
            .state = UrlState::Stored,
            .depth = Depth::unlinked().on_side(head.outside),
            .answered = true,
            .answered_at = head.fetched_at.value_or(0) + (head.source == Provenance::Crawl ? 0 : 1),
            .expects_wiki = head.revision.has_value() && !head.outside,
            .revision = head.revision.value_or(0)};
  }

  Rebuild& rebuild_;
  Provenance html_source_ =
      Provenance::Crawl;  ///< Only a head tells it, so a lost one takes its predecessor's.
};

}  // namespace

void recover_pages(Rebuild& rebuild) {
  PageRecovery recovery(rebuild);
  rebuild.for_each_id("rebuilding", [&](CrawlTransaction& txn, KeyValues& keys, UrlId id) {
    recovery.recover(txn, keys, id);
  });
}

}  // namespace wikicrawl
