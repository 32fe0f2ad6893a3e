#pragma once

#include "base/log.h"
#include "frontier/link_table.h"
#include "frontier/listing_state.h"
#include "frontier/page_table.h"
#include "frontier/render_input_table.h"

namespace wikicrawl {

/// How a URL leaves the queue without a page.
struct FinalState {
  UrlState state = UrlState::Skipped;
  SkipReason skip = SkipReason::None;
  std::string reason;
  UrlId target = 0;
  std::int64_t answered_at = 0;
  std::int64_t revision = 0;
  MissingReason unconfirmed_reason = MissingReason::None;
  bool answered = true;  ///< False if a rule decided, with no request.
};

/// The crawl's view of one store transaction. It owns the parts that write, and what they share.
class CrawlTransaction {
 public:
  CrawlTransaction(Transaction& transaction, const FrontierRules& frontier_rules);
  CrawlTransaction(const CrawlTransaction&) = delete;
  CrawlTransaction& operator=(const CrawlTransaction&) = delete;

  /// Marks the URL as stored, with `fetched`'s page. `before` is null if `record` is new.
  void store_page(const UrlRecord* before, UrlRecord record, const Fetched& fetched,
                  std::int64_t answered_at);
  /// Marks the URL as stored, with the page that it already has.
  void keep_page(const UrlRecord& before, std::int64_t answered_at);
  /// Also removes the URL's page and links, unless the state is Failed or Missing.
  void set_final_state(const UrlRecord& before, FinalState final);

  /// Returns whether this is a crawl's transaction, in a store that renders pages.
  [[nodiscard]] bool keeps_templates() const {
    return rules.crawl != nullptr && wikicrawl::keeps_templates(rules.crawl->settings, counters);
  }
  /// Writes the counters and the state that have changed. Call it last.
  void save() {
    render_inputs.save();
    store.put_counters(counters);
  }

  Transaction& store;
  const FrontierRules& rules;
  Counters counters;
  ChangeLog changes{store, counters};
  UrlTable urls{store, counters, changes};
  UrlQueue queue{store, counters, urls, rules};
  PageTable pages{store, counters, changes};
  LinkTable links{store, queue, changes};
  RenderInputTable render_inputs{store, counters.rendering};
  ListingState listings{*this};

  std::uint64_t pages_stored = 0;
  /// To be logged after the commit, as a transaction may be run again.
  std::vector<std::pair<log::Level, std::string>> log_lines;

 private:
  /// Outdates the renderings that may have read the article.
  void note_article_change(const UrlRecord& record);
};

}  // namespace wikicrawl
