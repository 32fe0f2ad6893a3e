#pragma once

#include <functional>
#include <memory>

#include "extract/language_choice.h"
#include "ingest/ingested.h"
#include "ingest/source_page.h"
#include "ingest/wikitext_readers.h"
#include "model/crawl_record.h"

namespace wikicrawl {

/// The one way from bytes to a stored page, for a crawl, an import and reextract: decode, detect, extract,
/// filter, pack.
class PagePipeline {
 public:
  PagePipeline(CrawlSettings settings, WikitextReaders::MakeReader make_reader);
  /// Makes a pipeline that reads wikitext without its templates, and with the usual settings.
  explicit PagePipeline(const CrawlSettings& settings);

  /// Takes a page through all the steps. Safe on any thread.
  [[nodiscard]] Ingested process(SourcePage source) const;
  /// Returns whether the data that a page of this wiki has read is still the same. Safe on any thread.
  [[nodiscard]] bool are_unchanged(const Wiki& wiki, const DataReads& reads) const {
    return wikitext_readers_->use(wiki, [&](WikitextReader& reader) { return reader.are_unchanged(reads); });
  }

 private:
  [[nodiscard]] Ingested process_html(SourcePage& source) const;
  [[nodiscard]] Ingested process_wikitext(SourcePage& source) const;
  [[nodiscard]] Fetched filter_and_pack(SourcePage& source, Article& article, std::optional<Skip> skip) const;

  CrawlSettings settings_;
  LanguageChoice language_;
  std::shared_ptr<WikitextReaders> wikitext_readers_;
};

}  // namespace wikicrawl
