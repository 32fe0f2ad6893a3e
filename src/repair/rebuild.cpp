#include "repair/rebuild.h"

#include "extract/wikitext/reader.h"
#include "ingest/stored_original.h"
#include "store/versioned_keys.h"

namespace wikicrawl {

void Rebuild::write(const std::function<void(CrawlTransaction&, KeyValues&)>& change) {
  const Scope scope(crawl.settings.scope);
  const FrontierRules rules{
      [&](const Url& url, Depth depth) { return scope.decide(url, depth, crawl.sites, crawl.wikis); }};
  store.write_keys([&](KeyValues& stored) {
    VersionedKeys keys(stored, store.location());
    const std::unique_ptr<Transaction> records = records_in(stored, store.location());
    CrawlTransaction txn(*records, rules);
    change(txn, keys);
    txn.save();
  });
}

void Rebuild::for_each_id(const char* stage,
                          const std::function<void(CrawlTransaction&, KeyValues&, UrlId)>& visit) {
  constexpr UrlId kIdsInACommit = 4096;
  for (UrlId first = 1; first <= last_id; first += kIdsInACommit) {
    on_progress(stage, first - 1);
    write([&](CrawlTransaction& txn, KeyValues& keys) {
      for (UrlId id = first; id < first + kIdsInACommit && id <= last_id; ++id) visit(txn, keys, id);
    });
  }
}

std::optional<Fetched> Rebuild::extract(Original original, const PageHead& old) const {
  const PagePipeline pipeline(for_stored_pages(crawl.settings), [&](const Wiki& wiki) {
    return std::make_unique<WikitextReader>(wiki,
                                            RenderSource{.settings = wiki_settings.at(wiki.layout.base.str()),
                                                         .variant = crawl.settings.variant});
  });
  auto ingested =
      unless_damaged([&] { return process_original(std::move(original), old, pipeline, crawl.wikis); });
  Fetched* fetched = ingested ? ingested->with_page() : nullptr;
  return fetched != nullptr ? std::optional(std::move(*fetched)) : std::nullopt;
}

}  // namespace wikicrawl
